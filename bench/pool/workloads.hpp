#pragma once

#include "harness.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// The work that every entrant does. An entrant is a `Store<T>`, built from a prototype and a capacity, with
//   Handle add()                        a copy of the prototype
//   T& at(Handle), void remove(Handle)
// and, for particles,
//   Handle spawn(std::uint32_t frames)  one that expires after so many steps
//   void kill(Handle)                   ends a spawned one early
//   void step()                         expires those that are due and moves the others
//   void each(visit)
namespace larder::bench {

struct Particle {
    std::array<float, 4> position{};
    std::array<float, 4> velocity{1, 2, 3, 0};
    std::array<float, 7> look{};
    std::uint32_t frames_left = 0;  // For the peers, which have no timers.

    void move() {
        for (std::size_t axis = 0; axis < 4; ++axis) position[axis] += velocity[axis];
    }
    /// False once it has expired.
    bool age_and_move() {
        if (--frames_left == 0) return false;
        move();
        return true;
    }
    std::uint64_t digest() const { return 1 + static_cast<std::uint64_t>(position[0]); }
};
static_assert(sizeof(Particle) == 64);

struct Prefab {
    std::string name = std::string(40, 'n');
    std::vector<float> weights = std::vector<float>(16, 1.0F);

    void move() { weights[0] += 1; }
    std::uint64_t digest() const { return name.size() + static_cast<std::uint64_t>(weights[0]); }
};

/// Cheap, and the same for every entrant.
class Dice {
public:
    std::uint32_t below(std::size_t bound) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((state_ >> 32) * bound >> 32);
    }

private:
    std::uint64_t state_ = 1;
};

/// A workload in its steady state.
struct Running {
    std::function<double()> round;          ///< Does some more, and gives the seconds for one unit of it.
    std::function<std::uint64_t()> digest;  ///< Equal for entrants that have done the same work.
};

enum class Workload { frame, churn, prefab_churn };

struct Entrant {
    std::string name;
    Running (*start)(Workload, std::size_t slots);
};

Entrant larder_entrant();
std::vector<Entrant> allocator_entrants();
Entrant boost_entrant();
Entrant colony_entrant();
std::vector<Entrant> entt_entrants();

template <class Frame>
double seconds_a_frame(std::size_t slots, Frame frame) {
    const std::size_t frames = 6 + 4'000'000 / slots;
    const double all = seconds([&] {
        for (std::size_t count = 0; count < frames; ++count) frame();
    });
    return all / static_cast<double>(frames);
}

/// Each frame spawns a 120th of `slots` with a life of 60 to 180 frames, kills a fifth of those by handle before
/// their time, lets the rest expire, and moves every live one.
template <class Store>
class Frames {
public:
    explicit Frames(std::size_t slots) : store_(Particle{}, slots), slots_(slots) {
        for (std::size_t count = 0; count < longest_life + 20; ++count) frame();
    }

    double round() {
        return seconds_a_frame(slots_, [this] { frame(); });
    }

    std::uint64_t digest() {
        std::uint64_t sum = 0;
        store_.each([&](const Particle& particle) { sum += particle.digest(); });
        return sum;
    }

private:
    static constexpr std::size_t longest_life = 180;

    void frame() {
        auto& victims = doomed_[now_ % doomed_.size()];
        for (const auto& handle : victims) store_.kill(handle);
        victims.clear();
        for (std::size_t count = 0; count < slots_ / 120; ++count) {
            const std::uint32_t life = 60 + dice_.below(121);
            const auto handle = store_.spawn(life);
            if (dice_.below(5) == 0) doomed_[(now_ + 1 + dice_.below(life - 1)) % doomed_.size()].push_back(handle);
        }
        store_.step();
        ++now_;
    }

    Store store_;
    std::size_t slots_;
    std::size_t now_ = 0;
    Dice dice_;
    std::array<std::vector<typename Store::Handle>, longest_life> doomed_;
};

/// With `slots` objects live, removes a hundredth of them at random, then adds and touches as many.
template <class Store, class T>
class Churn {
public:
    explicit Churn(std::size_t slots) : store_(T{}, slots), handles_(slots) {
        for (auto& handle : handles_) handle = store_.add();
        for (int count = 0; count < 100; ++count) batch();
    }
    Churn(const Churn&) = delete;
    Churn& operator=(const Churn&) = delete;
    ~Churn() {
        for (const auto& handle : handles_) store_.remove(handle);
    }

    double round() {
        constexpr std::size_t pairs = 200'000;
        return seconds([&] {
                   for (std::size_t done = 0; done < pairs; done += handles_.size() / 100) batch();
               }) /
               pairs;
    }

    std::uint64_t digest() {
        std::uint64_t sum = 0;
        for (const auto& handle : handles_) sum += store_.at(handle).digest();
        return sum;
    }

private:
    void batch() {
        const std::size_t kept = handles_.size() - handles_.size() / 100;
        for (std::size_t live = handles_.size(); live > kept; --live) {
            store_.remove(std::exchange(handles_[dice_.below(live)], handles_[live - 1]));
        }
        for (std::size_t index = kept; index < handles_.size(); ++index) {
            handles_[index] = store_.add();
            store_.at(handles_[index]).move();
        }
    }

    Store store_;
    std::vector<typename Store::Handle> handles_;
    Dice dice_;
};

template <class Work>
Running start_work(std::size_t slots) {
    const auto work = std::make_shared<Work>(slots);
    return {[work] { return work->round(); }, [work] { return work->digest(); }};
}

template <template <class> class Store>
Running start(Workload workload, std::size_t slots) {
    if (workload == Workload::frame) return start_work<Frames<Store<Particle>>>(slots);
    if (workload == Workload::churn) return start_work<Churn<Store<Particle>, Particle>>(slots);
    return start_work<Churn<Store<Prefab>, Prefab>>(slots);
}

}  // namespace larder::bench

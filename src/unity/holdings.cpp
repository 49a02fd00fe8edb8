#include "unity/holdings.hpp"

#include "unity/failure.hpp"

#include <algorithm>
#include <ranges>
#include <span>
#include <unordered_map>

namespace larder::internal::unity {

struct Holdings::Holding {
    Holding() = default;
    Holding(const Holding&) = delete;
    Holding& operator=(const Holding&) = delete;

    // A chain of holdings can be deeper than the stack, so the outermost destructor lets go for all the others.
    ~Holding() {
        thread_local Holding* outermost = nullptr;
        if (outermost != nullptr) {
            std::ranges::move(held, std::back_inserter(outermost->held));
            return;
        }
        outermost = this;
        while (!held.empty()) {
            const Storage last = std::move(held.back());
            held.pop_back();
        }
        outermost = nullptr;
    }

    std::vector<Storage> held;
};

/// Tarjan's search for cycles, without recursion. It finishes a bundle's dependencies before the bundle.
class Holdings::Walk {
public:
    Walk(Holdings& holdings, const Open& open, const Name& name) : holdings_(holdings), open_(open), name_(name) {}

    Storage from(std::size_t root) {
        for (enter(root); !path_.empty();) {
            Visit& visit = unfinished_[path_.back()];
            if (visit.followed == visit.opened.dependencies.size()) {
                leave();
            } else if (const std::size_t next = visit.opened.dependencies[visit.followed++];
                       !finished_.contains(next)) {
                const auto entered = places_.find(next);
                if (entered == places_.end()) {
                    enter(next);
                } else {
                    visit.earliest = std::min(visit.earliest, entered->second);
                }
            }
        }
        return finished_[root];
    }

private:
    struct Visit {
        std::size_t bundle = 0;
        Opened opened;
        std::size_t followed = 0;  ///< How many of its dependencies.
        std::size_t earliest = 0;  ///< The first place in `unfinished_` that it leads back to.
    };

    void enter(std::size_t bundle) {
        if (Storage earlier = holdings_.live(bundle)) {
            finished_.emplace(bundle, std::move(earlier));
            return;
        }
        Result<Opened> opened = attempt([&] { return open_(bundle); });
        if (!opened) {
            Error error = opened.error();
            for (const std::size_t step : std::views::reverse(path_))
                error = error.within(name_(unfinished_[step].bundle));
            fail(error);
        }
        if (!opened->bundle) {
            finished_.emplace(bundle, nullptr);
            return;
        }
        const std::size_t place = unfinished_.size();
        places_.emplace(bundle, place);
        path_.push_back(place);
        unfinished_.push_back({bundle, *std::move(opened), 0, place});
    }

    void leave() {
        const std::size_t place = path_.back();
        path_.pop_back();
        if (const std::size_t earliest = unfinished_[place].earliest; earliest < place) {
            Visit& dependant = unfinished_[path_.back()];
            dependant.earliest = std::min(dependant.earliest, earliest);
            return;
        }
        finish(std::span{unfinished_}.subspan(place));
        unfinished_.resize(place);
    }

    void finish(std::span<const Visit> cycle) {
        const auto made = std::make_shared<Holding>();
        for (const Visit& member : cycle) {
            made->held.push_back(member.opened.bundle);
            for (const std::size_t dependency : member.opened.dependencies) {
                if (const auto done = finished_.find(dependency); done != finished_.end()) {
                    made->held.push_back(done->second);
                }
            }
        }
        // Another thread may have come the same way meanwhile. Sharing its holding keeps one for each bundle.
        Storage holding;
        {
            const std::lock_guard lock{holdings_.mutex_};
            holding = holdings_.live_[cycle[0].bundle].lock();
            if (!holding) {
                holding = made;
                for (const Visit& member : cycle) holdings_.live_[member.bundle] = holding;
            }
        }
        for (const Visit& member : cycle) finished_.emplace(member.bundle, holding);
    }

    Holdings& holdings_;
    const Open& open_;
    const Name& name_;
    std::vector<Visit> unfinished_;
    std::vector<std::size_t> path_;                        ///< Places in `unfinished_`, from the root down.
    std::unordered_map<std::size_t, std::size_t> places_;  ///< Where each bundle was put in `unfinished_`.
    std::unordered_map<std::size_t, Storage> finished_;
};

Storage Holdings::live(std::size_t bundle) {
    const std::lock_guard lock{mutex_};
    return live_[bundle].lock();
}

Storage Holdings::hold(std::size_t root, const Open& open, const Name& name) {
    if (Storage held = live(root)) return held;
    return Walk{*this, open, name}.from(root);
}

}  // namespace larder::internal::unity

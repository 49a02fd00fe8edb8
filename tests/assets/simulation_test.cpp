// Random operations on a random graph, checked against a model after each one. LARDER_SIMULATION_STEPS lengthens it.
#include "assets/rig.hpp"

#include <array>
#include <bitset>
#include <cstdlib>
#include <random>

namespace larder::test::simulation {

constexpr std::size_t file_count = 16;
using Files = std::bitset<file_count>;

std::string name_of(std::size_t file) {
    return {static_cast<char>('a' + file)};
}

std::size_t file_of(std::string_view address) {
    return static_cast<std::size_t>(address.back() - 'a');
}

/// One loaded version of a file, as the model knows it. It remembers the versions of its needs that it was made from.
struct Version {
    std::size_t file = 0;
    std::string text;
    std::vector<Need<std::shared_ptr<Version>>> needs;
    std::vector<std::weak_ptr<Version>> made_from;
};
using Asset = std::shared_ptr<Version>;

struct FileModel {
    std::string text = "v0";
    Files needs;
    bool unreadable = false;

    bool faulty() const { return unreadable || text == "bad" || text == "unfinishable"; }
};

class Simulation : public Rig {
protected:
    void run(std::uint32_t seed, std::uint64_t steps) {
        random_.seed(seed);
        begin();
        for (std::uint64_t step = 0; step < steps && !HasFailure(); ++step) {
            act();
            check_counts();
            check_handles();
            if (HasFailure()) ADD_FAILURE() << "seed " << seed << ", step " << step;
        }
        // Half of the runs end in mid-flight.
        if (seed % 2 == 0) come_to_rest();
        assets.reset();
        source->answer_all();
        requests_.clear();
        pins_.clear();
        EXPECT_EQ(alive_, 0U) << "seed " << seed;
    }

private:
    struct Request {
        AnyHandle handle;
        std::optional<Group> group{};
        State seen = State::pending;
    };

    std::size_t below(std::size_t limit) { return random_() % limit; }

    void begin() {
        cap_ = 1 + below(4);
        source->count_reads = false;
        start({.max_in_flight = static_cast<int>(cap_),
               .grace = below(3) == 0 ? 0s : 5s,
               .memory_budget = below(2) == 0 ? 20U : 1000U,
               .max_unused = 1 + below(8),
               .max_decoded_bytes = below(2) == 0 ? 4U : 1000U});
        assets->add_loader<Asset>("**", decode, [this](Version& version, FinishContext&) { return finish(version); });
        mounted_ = true;
        untold_ = 0;
        files_ = {};
        for (std::size_t file = 0; file < file_count; ++file) edit(file, false);
        source->take_changes();
        source->delay_reads("*");
    }

    static Result<Version> decode(DecodeContext& file) {
        if (file.text() == "bad") return Error{ErrorCode::invalid_content};
        Version version{file_of(file.address()), std::string{file.text()}, {}, {}};
        for (const Edge& edge : file.edges()) version.needs.push_back(file.need<Asset>(edge.reference));
        return version;
    }

    Step<Asset> finish(Version& version) {
        if (version.text == "unfinishable") return Error{ErrorCode::loader_failed};
        for (const auto& need : version.needs) version.made_from.emplace_back(*need);
        if (below(4) == 0) return again;
        ++alive_;
        return Asset{new Version{std::move(version)}, [this](const Version* gone) {
                         for (const auto& need : gone->made_from) EXPECT_FALSE(need.expired()) << "a need went first";
                         --alive_;
                         delete gone;
                     }};
    }

    // Needs point to later files, but for a rare one that may close a cycle.
    void edit(std::size_t file, bool may_break) {
        FileModel& model = files_[file];
        const std::size_t fate = may_break ? below(24) : 23;
        model = {fate == 0 ? "bad" : fate == 1 ? "unfinishable" : "v" + std::to_string(below(100)), {}, fate == 2};
        for (std::size_t count = below(4); count > 0 && file + 1 < file_count; --count) {
            model.needs.set(file + 1 + below(file_count - file - 1));
        }
        if (fate == 3) model.needs.set(below(file_count));
        Strings needs;
        for (std::size_t need = 0; need < file_count; ++need) {
            if (model.needs[need]) needs.push_back((below(8) == 0 ? "~" : "") + name_of(need));
        }
        source->put(name_of(file), model.text, needs);
        source->fail_reads(name_of(file), model.unreadable);
        source->touch(name_of(file));
        was_faulty_[file] = was_faulty_[file] || model.faulty();
    }

    void request() {
        const std::string address = (below(8) == 0 ? "~" : "") + name_of(below(file_count));
        const int priority = static_cast<int>(below(3));
        if (below(8) == 0) {
            GroupOptions members{.addresses = {address, name_of(below(file_count))}, .priority = priority};
            const Group group = assets->load_group<Asset>(std::move(members));
            requests_.push_back({group, group});
        } else {
            requests_.push_back({assets->load<Asset>(address, {priority})});
        }
        if (below(4) != 0) return;
        ++untold_;
        requests_.back().handle.on_done([this](const AnyHandle& done) {
            EXPECT_FALSE(done.pending());
            --untold_;
            if (below(4) == 0) drop();
        });
    }

    void drop() {
        if (requests_.empty()) return;
        std::swap(requests_[below(requests_.size())], requests_.back());
        requests_.back().group.reset();
        if (below(2) == 0) requests_.back().handle.release_now();
        requests_.pop_back();
    }

    void use_a_handle(const AnyHandle& handle) {
        switch (below(3)) {
            case 0:
                return handle.set_priority(static_cast<int>(below(5)) - 2);
            case 1:
                return static_cast<void>(assets->wait(handle, {.timeout = 0s}));
            default:
                if (pins_.size() > 2) pins_.erase(pins_.begin());
                if (auto pin = handle.as<Asset>().pin()) pins_.emplace_back(pin, *pin);
        }
    }

    void toggle_mount() {
        if (mounted_) {
            EXPECT_TRUE(succeeded(assets->unmount(mount)));
            was_faulty_.set();
        } else {
            mount = *assets->mount(source);
        }
        mounted_ = !mounted_;
    }

    void act() {
        const std::size_t choice = below(100);
        if (choice < 16) return requests_.size() < 10 ? request() : drop();
        if (choice < 30) return drop();
        if (choice < 55) return static_cast<void>(assets->update({.max_steps = 1 + below(8)}));
        if (choice < 80) return source->delayed() > 0 ? source->answer(below(source->delayed())) : void();
        if (choice < 87) return requests_.empty() ? void() : use_a_handle(requests_[below(requests_.size())].handle);
        if (choice < 91) return edit(below(file_count), true);
        if (choice < 93) return assets->reload(name_of(below(file_count)));
        if (choice < 96) return pass(2s);
        if (choice < 97) return static_cast<void>(assets->collect());
        if (choice < 98) return mounted_ && below(4) != 0 ? void() : toggle_mount();
        come_to_rest();
    }

    void check_counts() {
        logged.clear();
        const AssetStats stats = assets->stats();
        EXPECT_EQ(stats.resident, alive_);
        EXPECT_LE(stats.peak_in_flight, cap_);

        // A pending handle to another spelling has not been traced to its asset yet.
        std::array<std::size_t, file_count> least{};
        std::array<std::size_t, file_count> most{};
        for (const Request& request : requests_) {
            if (request.group || request.handle.failed()) continue;
            const std::string_view address = request.handle.address();
            ++most[file_of(address)];
            if (address[0] != '~') ++least[file_of(address)];
        }
        for (const auto& [pin, version] : pins_) ++most[version.lock()->file];
        std::array<std::size_t, file_count> counted{};
        for (const AssetSnapshot& asset : assets->snapshot().assets) {
            if (asset.address[0] != '~') counted[file_of(asset.address)] += asset.handles;
        }
        for (std::size_t file = 0; file < file_count; ++file) {
            EXPECT_TRUE(least[file] <= counted[file] && counted[file] <= most[file]) << name_of(file);
        }
    }

    void check_handles() {
        for (Request& request : requests_) {
            const State state = request.handle.state();
            EXPECT_TRUE(state != State::cancelled && (state == request.seen || request.seen == State::pending));
            if (state == State::failed && request.seen == State::pending) {
                const Error error = request.handle.error();
                EXPECT_TRUE(error.code() == ErrorCode::cycle || was_faulty_[file_of(error.chain().back())])
                    << error.message();
            }
            request.seen = state;
            const Asset* asset = request.handle.as<Asset>().get();
            EXPECT_EQ(asset != nullptr, state == State::ready && !request.group);
            if (asset == nullptr) continue;
            EXPECT_EQ((*asset)->file, file_of(request.handle.address()));
            for (const auto& need : (*asset)->needs) EXPECT_TRUE(need);
        }
        for (const auto& [pin, version] : pins_) EXPECT_EQ(*pin, version.lock());
    }

    /// Every version that the game can still reach.
    std::set<const Version*> reachable() const {
        std::vector<const Version*> to_visit;
        for (const Request& request : requests_) {
            const auto members = request.group ? request.group->members() : std::vector{request.handle};
            for (const AnyHandle& member : members) {
                if (member.ready()) to_visit.push_back(member.as<Asset>()->get());
            }
        }
        std::set<const Version*> reached;
        while (!to_visit.empty()) {
            const Version* version = to_visit.back();
            to_visit.pop_back();
            if (!reached.insert(version).second) continue;
            for (const auto& need : version->needs) to_visit.push_back(need->get());
            for (const auto& seen : version->made_from) to_visit.push_back(seen.lock().get());
        }
        return reached;
    }

    /// Whether a fresh request must succeed, given the files that are resident.
    bool loadable(std::size_t file, Files resident, Files dependants) const {
        if (resident[file]) return true;
        if (dependants[file] || files_[file].faulty()) return false;
        dependants.set(file);
        for (std::size_t need = 0; need < file_count; ++need) {
            if (files_[file].needs[need] && !loadable(need, resident, dependants)) return false;
        }
        return true;
    }

    // With nothing in flight, the model says exactly what is resident and how a new request ends.
    void come_to_rest() {
        if (!mounted_) toggle_mount();
        pins_.clear();
        source->answer_all();
        update_until([&] {
            const bool idle = assets->update().steps == 0;
            const AssetStats stats = assets->stats();
            return idle && stats.pending == 0 && untold_ == 0;
        });
        assets->collect();
        check_handles();
        const std::set<const Version*> reached = reachable();
        EXPECT_EQ(alive_, reached.size());
        EXPECT_EQ(assets->stats().decoded_bytes, 0U);
        EXPECT_EQ(source->open_bundles(), reached.empty() ? 0U : 1U);

        Files resident;
        for (const Version* version : reached) resident.set(version->file);
        const std::size_t file = below(file_count);
        const Handle<Asset> probe = assets->load<Asset>(name_of(file));
        EXPECT_EQ(static_cast<bool>(assets->wait(probe)), loadable(file, resident, {})) << name_of(file);
        if (probe.ready() && !resident[file]) {
            EXPECT_EQ((*probe)->text, files_[file].text);
        }
        for (std::size_t index = 0; index < file_count; ++index) was_faulty_[index] = files_[index].faulty();
        source->delay_reads("*");
    }

    std::mt19937 random_;
    std::size_t cap_ = 0;
    std::array<FileModel, file_count> files_;
    Files was_faulty_;  ///< At any time since the last rest.
    bool mounted_ = true;
    std::size_t alive_ = 0;
    std::size_t untold_ = 0;
    std::vector<Request> requests_;
    std::vector<std::pair<std::shared_ptr<const Asset>, std::weak_ptr<Version>>> pins_;
};

INSTANTIATE_TEST_SUITE_P(Workers, Simulation, ::testing::Values(0, 2));

TEST_P(Simulation, AgreesWithTheModel) {
    constexpr std::uint64_t steps_in_a_run = 1000;
    const char* wanted = std::getenv("LARDER_SIMULATION_STEPS");
    const std::uint64_t steps = wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : 10'000;
    for (std::uint32_t seed = 0; seed < steps / steps_in_a_run && !HasFailure(); ++seed) run(seed, steps_in_a_run);
}

}  // namespace larder::test::simulation

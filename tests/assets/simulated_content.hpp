#pragma once

#include "assets/live_source.hpp"

#include <larder/assets.hpp>

#include <array>
#include <optional>
#include <random>

namespace larder::test::live_simulation {

constexpr std::size_t file_count = 20;

/// One loaded version of a file.
struct Version {
    std::string text;
    std::uint64_t digest = 0;  ///< Of all that it was made from: its file, the files that it read, and its needs.
    std::vector<Need<std::shared_ptr<Version>>> needs;
    std::vector<std::weak_ptr<Version>> made_from;
    int slices = 0;
};
using Asset = std::shared_ptr<Version>;

/// A file's text is words: `?x` is an optional need, `<x` a file to read, `sliced` an upload in three slices, and
/// `bad`, `unfinishable` and `picky` are faults. The last refuses about half of the values that its needs can have.
void add_simulated_loader(Assets& assets, const std::shared_ptr<std::size_t>& alive);

/// Random files in two layers, which the calling thread polls.
class SimulatedContent {
public:
    /// With `finds_changes`, a change of mounts is followed by `reload_changed`, and not by a `reload` of each file.
    SimulatedContent(std::mt19937& random, bool finds_changes);

    void mount_in(Assets& assets);
    void toggle_overlay(Assets& assets);

    std::string any_spelling();
    void save_some(std::size_t count);

    /// Puts a file behind a fetch, or delays its reads.
    void slow_one_down();
    void answer_one();
    void answer_everything();

    /// False if it leads to a cycle with an optional need in it. Among several such, the order of requests decides.
    bool has_one_outcome(std::string_view address) const;

    std::string describe() const;

private:
    friend class FreshLoads;

    struct File {
        std::string text;
        std::vector<std::size_t> needs;
        std::vector<std::size_t> optional_needs;
    };

    std::size_t below(std::size_t limit) { return random_() % limit; }
    void save(std::size_t layer, std::size_t file, bool may_break);
    const File* visible(std::size_t file) const;
    std::array<bool, file_count> reached_from(std::size_t file) const;

    std::mt19937& random_;
    bool finds_changes_;
    std::array<std::shared_ptr<LiveSource>, 2> layers_;
    std::array<std::array<std::optional<File>, file_count>, 2> files_;
    std::optional<MountId> overlay_;
};

/// What a new `Assets` makes of the files as they are now.
class FreshLoads {
public:
    explicit FreshLoads(const SimulatedContent& content);
    Result<std::uint64_t> digest_of(std::string_view address);

private:
    Assets assets_{{.workers = 0, .log = [](LogLevel, std::string_view) {}}};
    std::map<std::string, Result<std::uint64_t>, std::less<>> known_;
};

}  // namespace larder::test::live_simulation

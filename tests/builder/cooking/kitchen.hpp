#pragma once

#include "content/folder_source.hpp"
#include "pack/sample.hpp"

#include <atomic>
#include <mutex>
#include <string>
#include <vector>

namespace larder::test {

using Lines = std::vector<std::string>;

/// A team's cache in memory, which can be made to fail.
struct MemoryCookCache final : TeamCache {
    std::string name() const override { return "team"; }
    Result<Bytes> get(std::string_view key) override;
    Result<void> put(std::string_view key, const Bytes& entry) override;

    std::mutex mutex;
    Files entries;
    bool down = false;
    bool full = false;
    int calls = 0;
};

/// A project with cookers and a scanner of its own:
///
/// - "shout" puts the source in capitals, `times` times, followed by `end`, the platform and any version. It fails on
///   "bad" and warns of "odd".
/// - "sheet" takes words. "NAME=PATH" makes a part of that file, "*PATTERN" one of each match, "?PATH" adds whether it
///   exists, and ">PATH" is a need.
/// - The scanner reads "*.map", whose words are the numbers of lines in "/tiles.list", which name its needs.
struct Kitchen : Project {
    explicit Kitchen(const Files& files = {}) : Project(files) {}

    CookOptions cook_options();
    std::vector<Scanner> scanners();

    /// These go by a clock that is far enough ahead for every file's time to be trusted.
    Result<BuildReport> cook(BuildOptions options = {});
    /// Gives each save a time of its own, as it would have if that clock were true.
    void save(const std::string& address, std::string_view bytes);
    /// Saves a copy of the tests' tool as "../tool.exe". What it expands ends with `mark`.
    void install_tool(char mark);
    void remove(const std::string& address) const;

    /// Starts no thread: the test calls `poll`.
    Result<std::shared_ptr<internal::FolderSource>> open_loose(FolderOptions options = {});

    /// The names in the cache's folder, but for its two markers.
    Lines cache_files() const;

    std::string cache = root / "cache";
    std::string platform;
    std::uint32_t version = 0;
    std::uint64_t max_cache_bytes = std::uint64_t{1} << 30;
    std::shared_ptr<MemoryCookCache> team;
    std::atomic<int> cooks = 0;
    std::atomic<int> scans = 0;
    int saves = 0;
};

/// A `[[cook]]` table that runs the tests' tool. `arguments` are TOML strings with commas between.
std::string tool_table(std::string_view files, std::string_view arguments);

/// Each asset's address, bundle, version, format, cooker, sizes, bytes and edges.
Lines all_about(Source& source);

/// "need a.png", or "link ? b.png" for a stale reference.
Lines edge_lines(Source& source, std::string_view address);

/// Looks until what has changed counts, and takes it.
Lines settle(internal::FolderSource& source);

}  // namespace larder::test

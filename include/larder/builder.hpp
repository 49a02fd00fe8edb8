#pragma once

#include <larder/content/codec.hpp>
#include <larder/content/cooker.hpp>
#include <larder/content/scanner.hpp>
#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>
#include <larder/core/stop.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace larder {

/// Whether a pack records the scanners and cookers that made it. A scanner is known by its pattern.
enum class PackTools : std::uint8_t {
    unrecorded,
    required,  ///< They are recorded, and the build fails if the earlier pack records one that the options lack.
    replaced,  ///< They are recorded, whatever the earlier pack was made with.
};

/// The callbacks run on the thread that calls `build_pack`. If one throws, the build stops and the exception passes on.
struct BuildOptions {
    /// For the bundles that name no codec of their own.
    Codec codec = Codec::zstd;

    /// Zero is one a core. The pack's bytes do not depend on it.
    unsigned threads = 0;

    /// A file to read in place of the folder's own `larder.toml`.
    Path config{};

    /// Any warning fails the build, once all have been told and before anything is written.
    bool strict = false;

    std::vector<Scanner> scanners{};

    /// Told once of each warning, before packing starts. If empty, warnings go to standard error.
    std::function<void(const Error&)> on_warning{};

    /// Counts the content bytes of the bundles that have to be written.
    std::function<void(std::uint64_t done, std::uint64_t total)> on_progress{};

    /// Ends the build with `cancelled`, and leaves the earlier pack as it was.
    StopToken stop{};

    /// Runs the work that would otherwise get threads of its own. The calling thread still takes part.
    Executor executor{};

    /// Trouble with its `team_cache` is told to `on_warning`, but does not fail a strict build.
    CookOptions cook{};

    PackTools tools = PackTools::unrecorded;

    /// What this content is a mod of, lowest first. References may lead to their files, and a file that is the same
    /// there is left out. The game must mount them below the pack.
    std::vector<std::shared_ptr<Source>> bases{};

    /// Makes `output` one file and not a folder. What rebuilds need is kept in the folder `.larder` beside it.
    bool one_file = false;
};

struct BuiltBundle {
    std::string name{};
    std::string file{};  ///< In the output folder.
    std::size_t assets = 0;
    std::uint64_t content_size = 0;  ///< The sum of its assets' sizes.
    std::uint64_t size = 0;          ///< On disk.
    bool written = false;            ///< False if the earlier build's file was still right.

    /// For a shared bundle, the bundles that share it, and the content bytes that a copy in each would have added.
    std::vector<std::string> shared_by{};
    std::uint64_t saved_by_sharing = 0;

    /// Assets with the same bytes as another in this bundle, and the content bytes that storing them once saved.
    std::size_t duplicates = 0;
    std::uint64_t saved_by_duplicates = 0;

    /// How many bundles share it. If the `shared_by` of all bundles would hold over 500,000 names, each has only its
    /// first ones.
    std::size_t sharers = 0;

    bool on_demand = false;  ///< Its table says `delivery = "on_demand"`, or those of all who share it do.
};

struct BuildReport {
    std::size_t assets = 0;
    std::uint64_t content_size = 0;     ///< The sum of the assets' sizes.
    std::uint64_t size = 0;             ///< Of the catalog and the bundles on disk, or of the one file.
    std::size_t assets_compressed = 0;  ///< The others were duplicates, or were taken over from the earlier pack.
    std::size_t warnings = 0;
    bool changed = false;  ///< False if the pack was already up to date.

    std::vector<BuiltBundle> bundles{};  ///< Sorted by name.

    /// The addresses that no `[[bundle]]` names or refers to, and whether `unused = "omit"` left them out.
    std::vector<std::string> unused{};
    bool unused_omitted = false;

    std::size_t cooked_files = 0;  ///< That a `[[cook]]` table applies to.
    std::size_t cooks_run = 0;     ///< Of those, the ones whose products no cache had.

    std::size_t same_as_base = 0;  ///< The assets that were left out, since the base has them.
};

/// Packs the folder `content` into the folder `output`, which is created if need be and may lie inside `content`.
///
/// Only what changed since the last build is done again, and the bytes are those of a clean build. A build that fails
/// or is killed leaves the earlier pack whole. Blocks, also while another build holds `output`. Any thread.
Result<BuildReport> build_pack(const Path& content, const Path& output, const BuildOptions& options = {});

}  // namespace larder

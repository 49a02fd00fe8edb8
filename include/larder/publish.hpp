#pragma once

#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/stop.hpp>
#include <larder/http.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Turns packs into the signed releases of a site: a folder to put on any static host, from which `open_live` updates.
namespace larder {

/// Writes `larder.key`, `spare.key` and `public.txt` into `folder`, and gives the two public keys in that order. Only
/// their owner can read the first two. If any of the three exists, it fails and writes nothing. Blocks; any thread.
Result<std::vector<std::string>> generate_keys(const Path& folder);

/// Told how many bytes of a step are done. The calls never overlap, but come on any thread, and must not throw.
using StepProgress = std::function<void(std::string_view step, std::uint64_t done, std::uint64_t total)>;

struct PublishOptions {
    std::string key{};  ///< What a private key's file holds, and not its path.
    std::string channel = "stable";

    /// The release is in players' hands for good, so every later one gets a patch from it.
    bool shipped = false;
    /// How many of the latest earlier releases get a patch, beside the shipped ones.
    unsigned keep = 3;
    /// The number of an earlier release to keep no longer, even a shipped one. Zero is none.
    std::uint64_t forget = 0;
    /// The lowest number to give the release. It is for a site that was lost, whose numbers players remember.
    std::uint64_t min_release = 1;

    /// Zero is one a core. The site's bytes do not depend on it.
    unsigned threads = 0;
    /// Runs the work that would otherwise get threads of its own. The calling thread still takes part.
    Executor executor{};
    /// Ends publishing with `cancelled`, and leaves the earlier release in place.
    StopToken stop{};
    StepProgress on_progress{};
};

/// What a player who has an earlier release will download.
struct PublishedPatch {
    std::uint64_t from = 0;  ///< That release's number.
    bool shipped = false;
    std::uint64_t download_bytes = 0;   ///< The head and the patch, without on-demand content.
    std::uint64_t on_demand_bytes = 0;  ///< The most that is added by on-demand content that the player holds.
};

struct PublishReport {
    std::uint64_t release = 0;  ///< Its number.
    bool changed = false;       ///< False if the channel already had this release, with these options and this key.
    bool shipped = false;

    std::uint64_t full_bytes = 0;           ///< What a player with nothing will download, without on-demand content.
    std::uint64_t on_demand_bytes = 0;      ///< Of the on-demand bundles.
    std::vector<PublishedPatch> patches{};  ///< The latest first.

    std::vector<std::string> written{};  ///< Paths in the site, in an order that is safe to upload: the head is last.
    std::uint64_t written_bytes = 0;
    std::vector<std::string> removed{};  ///< Files that no kept release needs any more.

    std::vector<Error> warnings{};
};

/// Makes `pack` the newest release of a channel in the folder `site`, which is created if need be.
///
/// It checks the pack first, and applies each patch before naming it. If it fails or is killed, the earlier release
/// stays whole. Blocks, also while another holds `site`. Any thread.
Result<PublishReport> publish(const Path& pack, const Path& site, const PublishOptions& options);

struct FetchReleaseOptions {
    std::vector<std::string> keys{};  ///< The public keys to trust: the text of `public.txt`, or its lines.
    std::string channel = "stable";
    std::shared_ptr<Http> http{};  ///< Needed for a URL. It must answer with no help from the calling thread.

    bool all = false;           ///< Takes the on-demand bundles too.
    bool stable_names = false;  ///< Names the bundles without their hashes, for stores that patch files by name.

    Executor executor{};  ///< Runs up to three downloads beside the caller's, in place of threads.
    StopToken stop{};     ///< Ends it with `cancelled`. The next fetch keeps the bundles that were finished.
    StepProgress on_progress{};
};

struct FetchReleaseReport {
    std::uint64_t release = 0;
    bool shipped = false;  ///< Whether the site promises a patch from it for good.
    std::size_t bundles = 0;
    std::size_t bundles_left_out = 0;  ///< They are on demand.
    std::uint64_t size = 0;            ///< Of the pack on disk.
    std::uint64_t received_bytes = 0;
};

/// Writes a channel's newest release into the folder `output`, as the pack to ship with a game. `site` is a folder or
/// a URL. Every byte is checked against the signature. `output` must be empty or hold a pack that was fetched, whose
/// unchanged bundles are kept. Blocks; any thread.
Result<FetchReleaseReport> fetch_release(std::string_view site, const Path& output, const FetchReleaseOptions& options);

}  // namespace larder

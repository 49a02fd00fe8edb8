#pragma once

#include <larder/content/codec.hpp>
#include <larder/content/cooker.hpp>
#include <larder/content/scanner.hpp>

#include "content/config.hpp"
#include "core/parallel.hpp"
#include "core/platform/files.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Everything that can be known of a content folder short of packing it. The same content gives the same survey.
namespace larder::internal {

namespace cook {
struct Staged;
class Staging;
}  // namespace cook

struct Listing;
class ScannerSet;

struct BaseAsset;

/// The named sets that a file is in, each list sorted.
struct FileSets {
    std::vector<std::string> labels{};
    std::vector<std::string> included_by{};
};

struct ContentFile {
    std::string address;
    std::string path;  ///< On disk.
    FileStatus status;
    /// Each once. One that is stale or recovered is a problem, and is among the warnings unless it is `allowed`.
    std::vector<Edge> edges{};
    std::uint32_t bundle = 0;  ///< An index into `Survey::bundles`.
    /// Opaque bytes that hold what was learned by opening the file (its references, its hash); empty if it was not
    /// opened. A cache stores them, and gives them back through `SurveyOptions::recall`.
    std::string memo{};
    ScanAs scan_as = ScanAs::by_name;
    /// Null unless it is cooked, or scanned with a context. `path` and `status` are always the source's.
    std::shared_ptr<cook::Staged> staged{};
    /// If set, the file is read from this source by its address, and `path` is only for messages.
    Source* holder = nullptr;
    /// The asset that the base has at this address, if any.
    std::shared_ptr<const BaseAsset> base{};
    /// The content has no such file. It is listed so that references find it, and the base is its `holder`.
    bool only_in_base = false;
    std::shared_ptr<const FileSets> sets{};  ///< Only in a survey. Null if it is in none.

    /// Of the asset: the product's once it has been cooked.
    std::uint64_t size() const;
};

struct PlannedBundle {
    std::string name;
    std::optional<Codec> codec{};               ///< Unset where the build's own choice applies.
    std::vector<std::uint32_t> files{};         ///< Indices into `Survey::files`, ascending. Never empty.
    std::vector<std::uint32_t> dependencies{};  ///< The other bundles that its needs and links lead to, ascending.
    std::vector<std::string> shared_by{};       ///< For a shared bundle, the names of those that share it.
    std::uint64_t saved_bytes = 0;              ///< What a copy in each of `shared_by` would have added, uncompressed.
    std::size_t sharers = 0;                    ///< How many share it. In a huge plan `shared_by` has only the first.
    bool on_demand = false;
};

/// The files with one extension that could hold references, and that no scanner understood.
struct UnreadFormat {
    std::string extension;  ///< In lower case, with its dot. Empty for files that have none.
    std::size_t files = 0;
};

struct UnusedFile {
    std::string address;
    std::uint64_t size = 0;
};

struct Survey {
    ContentConfig config;
    std::vector<ContentFile> files;      ///< What is packed, sorted by address.
    std::vector<PlannedBundle> bundles;  ///< Sorted by name.
    /// What is left to the base, sorted by address: files that are the same there, and the base's own that are needed.
    std::vector<ContentFile> in_base;
    /// What no `[[bundle]]` names or refers to. With `config.omit_unused` these are not among `files`.
    std::vector<UnusedFile> unused;
    std::vector<Error> warnings;  ///< Print `printable(warning.message())`. A strict build fails on any.
    /// A cycle of needs, shown whole. A build must fail with it; a listing may go on.
    std::optional<Error> cycle;
    /// A shipped asset needs one that is delivered on demand. This too fails a build.
    std::optional<Error> unshippable;
    std::vector<UnreadFormat> unread;  ///< Of `files`, the commonest first.
};

struct SurveyOptions {
    std::string config{};  ///< A file to read in place of the folder's own `larder.toml`.
    std::vector<Scanner> scanners{};
    Parallelism threads{};

    /// The `memo` that an earlier survey gave for this file, if the file has not changed since; else empty. Called
    /// from several threads at once. A memo that is damaged, or was made by other scanners, is ignored.
    std::function<std::string(std::string_view address, const FileStatus& status)> recall{};

    /// With this, every file that is packed gets cooked, and one that cannot be fails the survey. Without it, `cook`
    /// serves to cook only what edges and addresses depend on.
    cook::Staging* staging = nullptr;
    CookOptions cook{};
    std::vector<std::shared_ptr<Source>> bases{};
};

/// Walks, scans and plans. Leaves out the files of any pack inside the folder, so an output folder may lie there.
/// Fails on a mistake in the config, on names that collide, and on a folder or file that cannot be read. Blocks.
Result<Survey> survey_content(const std::string& folder, const SurveyOptions& options = {});

/// The same, for files that have been listed already.
Result<Survey> survey_listing(ContentConfig config, Listing listing, const ScannerSet& scanners,
                              const SurveyOptions& options);

}  // namespace larder::internal

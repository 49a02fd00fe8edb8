#pragma once

#include <larder/content/scanner.hpp>
#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace larder {

/// Each of these is as in `FolderOptions`.
struct ScanOptions {
    /// A file on disk to read in place of the source's own `larder.toml`.
    Path config{};

    std::vector<Scanner> scanners{};

    /// Told once of each warning, from any thread, one call at a time. If empty, warnings go to standard error.
    std::function<void(const Error&)> on_warning{};

    /// Scans files on the game's threads, and not on threads of the source's own.
    Executor executor{};

    /// What the source is a mod of, lowest first. The game must mount them too.
    std::vector<std::shared_ptr<Source>> bases{};
};

/// The files of any source, such as a zip, with the edges, bundles and labels that they would have in a content folder.
/// It shares ownership of `files`, and passes on the error of one that failed to open.
///
/// The source's `larder.toml` is read once, and need not be trusted: nothing is cooked, no command runs, and nothing
/// outside the source is read. Fails if that file has a mistake. Blocks while it lists the source; files are scanned
/// only when an answer depends on them. Any thread.
Result<std::shared_ptr<Source>> scan_source(Result<std::shared_ptr<Source>> files, ScanOptions options = {});

}  // namespace larder

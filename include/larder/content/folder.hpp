#pragma once

#include <larder/content/cooker.hpp>
#include <larder/content/scanner.hpp>
#include <larder/core/executor.hpp>
#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <memory_resource>
#include <vector>

namespace larder {

struct FolderOptions {
    /// Watches the folder on a thread of its own, so that saved files reload during `Assets::update`. Where no thread
    /// can start, `update` itself looks at the folder, and waits for the disk.
    bool hot_reload = false;

    /// How long a file must stay unchanged before it counts as saved. A folder that has to be polled is listed this
    /// often, or less often if that would take over a fifth of one core.
    std::chrono::milliseconds settle_time{100};

    /// A file to read in place of the folder's own `larder.toml`.
    Path config{};

    std::vector<Scanner> scanners{};

    /// Told once of each warning that packing would give, as the source comes across it, and again if the file is saved
    /// with it. A mistake in a prefab or scene is left to its loader. Called from any thread, one call at a time, and
    /// must not call the source. If empty, warnings go to standard error.
    std::function<void(const Error&)> on_warning{};

    /// For the bytes that are read. Null is the default resource. It must outlive them.
    std::pmr::memory_resource* memory = nullptr;

    /// Watches by listing the whole folder again and again, even where the system can tell of changes. It is for
    /// changes that the system misses, such as a write through a hard link in another folder.
    bool always_poll = false;

    /// Scans files on the game's threads, and not on threads of the source's own. Watching does not use it.
    Executor executor{};

    CookOptions cook{};

    /// Cooks every file while the folder opens, on all cores. Otherwise a command or a `bytes_only` cooker runs when
    /// its file is first looked up, and until then `Source::list` gives the source's size and no format or version.
    bool cook_all = false;

    /// What this folder is a mod of, lowest first. References may lead to their files, and a file that is the same
    /// there is left out, so mount them too. They are listed once, while the folder opens, and are kept.
    std::vector<std::shared_ptr<Source>> bases{};

    /// No file will be added while the folder is open, so an address that it lacks costs no look at the disk. Set it
    /// for installed mods. `hot_reload` overrides it.
    bool fixed = false;
};

/// A content folder as a source, with the addresses, bundles and edges that its pack would have.
///
/// Blocks while it lists the folder; files are scanned and cooked only when an answer depends on them. Fails if the
/// folder cannot be listed, it holds only a pack, `larder.toml` has a mistake, or two names collide. Any thread.
Result<std::shared_ptr<Source>> open_folder(const Path& folder, FolderOptions options = {});

}  // namespace larder

#pragma once

// Any source in PhysicsFS's search path. Link PhysicsFS 3, and the module that opens the source.

#include <larder/core/result.hpp>
#include <larder/core/source.hpp>
#include <larder/integrations/detail/physfs_archiver.hpp>

#include <physfs.h>

#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace larder::physfs {

struct MountOptions {
    /// The folder of PhysicsFS's tree in which the files appear.
    std::string mount_point = "/";

    /// As in `PHYSFS_mount`: true puts the source last in the search path, and false first.
    bool append = true;

    /// What PhysicsFS calls it, in `PHYSFS_unmount` and `PHYSFS_getRealDir`. If empty, the source's own name.
    std::string name{};

    /// Told why a file could not be opened or read, where PhysicsFS gives only a code; not of one that is absent or yet
    /// to arrive. Called on the thread that asked, and must not throw. If empty, errors go to standard error.
    std::function<void(const Error&)> on_error{};
};

/// Adds `source` to the search path, read-only, or passes on the error of one that failed to open. PhysicsFS shares
/// ownership of it until `PHYSFS_unmount` or `PHYSFS_deinit`. Blocks while it lists the source. Any thread.
///
/// The bridge takes the source's changes from now on. So it gives back a stand-in for the source, with the mount's
/// name, that tells of them too: ask its `take_changes` what to reload, or mount it in `Assets`.
inline Result<std::shared_ptr<Source>> mount(Result<std::shared_ptr<Source>> source, MountOptions options = {}) {
    if (!source) return source;
    if (*source == nullptr) return Error{ErrorCode::invalid_argument, "the source to mount is null"};
    const std::string name = options.name.empty() ? (*source)->name() : options.name;
    if (PHYSFS_isInit() == 0) return Error{ErrorCode::invalid_argument, "call PHYSFS_init before mounting", name};

    auto tree = std::make_shared<detail::Tree>(*std::move(source), name);
    tree->folders();
    detail::Carrier carrier{std::make_unique<detail::Archive>(tree, std::move(options.on_error))};
    if (!detail::register_archiver() ||
        PHYSFS_mountIo(carrier.io(), name.c_str(), options.mount_point.c_str(), options.append ? 1 : 0) == 0) {
        const char* why = PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
        return Error{ErrorCode::invalid_argument,
                     "PhysicsFS cannot mount it at \"" + options.mount_point + "\": " + (why != nullptr ? why : "?"),
                     name};
    }
    // PhysicsFS reports success, and does nothing, for a name that it has.
    if (!carrier.delivered()) {
        return Error{ErrorCode::already_exists, "PhysicsFS has a mount of this name; give this one another", name};
    }
    return tree;
}

}  // namespace larder::physfs

#pragma once

#include <larder/core/result.hpp>

#include "core/platform/files.hpp"

#include <memory>
#include <string>
#include <vector>

namespace larder::internal {

struct Notifications {
    /// Files and folders that may have come, gone or changed. A folder stands for all that is in it. No part of a path
    /// but its last is a symlink. Paths may repeat.
    std::vector<std::string> paths;

    /// Anything may have changed: events overflowed, or the root was replaced. The notifier is of no further use.
    bool lost = false;
};

/// The system's notifications of changes under one root folder. One thread at a time.
class Notifier {
public:
    Notifier() = default;
    Notifier(const Notifier&) = delete;
    Notifier& operator=(const Notifier&) = delete;
    virtual ~Notifier() = default;

    /// Makes sure that changes to the entries of a folder are told from now on. Its path is canonical, and is the root
    /// or lies under it. Fails with `limit_exceeded` when the system has no more watches, and with `unsupported` on a
    /// file system that other machines can change unseen.
    virtual Result<void> watch(const std::string& folder) = 0;

    /// What has happened since the last call. Does not wait for anything to happen.
    virtual Notifications take() = 0;
};

/// What is at a path that a notification named. For a symlink, which is not followed, it gives only the kind.
Result<FileStatus> entry_status(const std::string& path);

/// Fails with `unsupported` on a system that has no notifications.
Result<std::unique_ptr<Notifier>> open_notifier(const std::string& root);

}  // namespace larder::internal

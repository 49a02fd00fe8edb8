#pragma once

#include <larder/pack.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::live {

/// `size` is as it was when the file was opened, and `map` gives nothing.
class WritableFile : public PackFile {
public:
    virtual Result<void> write(std::uint64_t offset, std::span<const std::byte> bytes) = 0;
    virtual Result<void> resize(std::uint64_t size) = 0;
    virtual Result<void> sync() = 0;
};

struct DiskEntry {
    std::string name;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< Only its order matters.
};

/// The player's folder, which is flat. The client writes through nothing else. Any thread; every call may block.
/// Errors name their file, and are `disk_full` where there is no room.
class Disk {
public:
    Disk() = default;
    Disk(const Disk&) = delete;
    Disk& operator=(const Disk&) = delete;
    virtual ~Disk() = default;

    /// For messages.
    virtual std::string path(const std::string& name) const = 0;

    /// The regular files. Empty if there is no folder.
    virtual Result<std::vector<DiskEntry>> list() = 0;
    virtual Result<std::unique_ptr<PackFile>> open(const std::string& name) = 0;

    /// Creates the file, and the folder, if need be. It keeps what the file holds.
    virtual Result<std::unique_ptr<WritableFile>> open_to_write(const std::string& name) = 0;
    virtual Result<void> rename(const std::string& from, const std::string& to) = 0;
    /// Succeeds if nothing is there.
    virtual Result<void> remove(const std::string& name) = 0;
    /// Makes the renames so far durable.
    virtual Result<void> sync() = 0;
    virtual void touch(const std::string& name) = 0;

    /// Creates the file if need be, waits until no process holds it, and holds it until the result is dropped.
    virtual Result<Storage> lock(const std::string& name) = 0;
    virtual bool is_locked(const std::string& name) = 0;

    virtual std::optional<std::uint64_t> free_space() = 0;
};

std::shared_ptr<Disk> system_disk(const std::string& folder, PackAccess access);

}  // namespace larder::internal::live

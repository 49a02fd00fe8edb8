#pragma once

#include "live/disk.hpp"
#include "live/state.hpp"
#include "site/release_catalog.hpp"

#include <functional>

namespace larder::internal::live {

inline constexpr const char* state_name = "larder.state";

enum class FolderFile : std::uint8_t { other, lease, part, segment, temporary, catalog };

/// The player's folder, as running copies of the game share it: the names of its files, the state, and the catalogs.
///
/// Each copy holds a lock on a *lease* file of its own, and starts the names of what it writes with that lease's. So
/// any copy can tell whether it is alone, and whether a file's writer is still running. For steps.
class Folder {
public:
    /// Held for a moment, to change the state or to take or judge a lease.
    static constexpr const char* lock_name = "larder.lock";

    Folder(std::shared_ptr<Disk> disk, std::pmr::memory_resource* memory);
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    Disk& disk() const noexcept { return *disk_; }

    /// What a name says that its file is. Anything that Larder would not have written is `other`.
    static FolderFile kind_of(std::string_view name);
    static std::string catalog_name(const site::Digest& id);
    /// A name that no file has had.
    std::string new_name(FolderFile kind);

    /// Takes the lease, unless it is held. It comes before any write.
    Result<void> join();
    /// Also takes the lease again if the system has purged it.
    Result<std::vector<DiskEntry>> list();

    /// Whether no other copy is running. It deletes the leases of those that have died.
    bool is_alone();
    bool is_abandoned(const std::string& name);

    /// Empty if there is no file, or none that can be understood.
    Result<State> read_state();
    /// Reads, changes and replaces the state, while no other copy can. It writes nothing if nothing changed.
    Result<void> change_state(const std::function<void(State&)>& change);
    /// Rises whenever this copy replaces the state.
    std::uint64_t state_changes() const noexcept { return state_changes_; }

    Result<site::ReleaseCatalog> load_catalog(const site::Digest& id);
    /// Does nothing if it is there and sound.
    Result<void> save_catalog(const site::Digest& id, const site::ReleaseCatalog& catalog);

private:
    std::string lease_name() const;
    Result<Bytes> read_whole(const std::string& name, std::uint64_t size_limit);
    Result<void> replace(const std::string& name, std::span<const std::byte> bytes);

    std::shared_ptr<Disk> disk_;
    std::pmr::memory_resource* memory_;
    std::string owner_;
    std::uint64_t names_ = 0;
    std::uint64_t state_changes_ = 0;
    Storage lease_;
};

}  // namespace larder::internal::live

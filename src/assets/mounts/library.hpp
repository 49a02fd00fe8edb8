#pragma once

#include "assets/mounts/mount_list.hpp"
#include "assets/mounts/setup.hpp"
#include "assets/mounts/suggestions.hpp"

#include <memory>
#include <mutex>

namespace larder::internal::assets {

/// The mounts and loaders. The owner changes them, and any thread takes a `Setup` that stays as they were.
class Library : public std::enable_shared_from_this<Library> {
public:
    /// Starts with the loaders for `Bytes` and text.
    explicit Library(std::pmr::memory_resource* memory);

    /// Any thread. The first call after a change makes the copy, so a run of changes makes only one.
    std::shared_ptr<const Setup> share() const;

    /// Any thread.
    Suggestions& suggestions() const noexcept { return suggestions_; }

    const MountList& mounts() const noexcept { return mounts_; }
    const std::vector<LoaderEntry>& loaders() const noexcept { return loaders_; }

    /// That of the next `MountStack`.
    std::uint64_t generation() const noexcept { return generation_; }

    std::shared_ptr<Mount> make_mount(const MountOptions& options, std::function<Mount::Opened()> open);
    void add(const std::shared_ptr<Mount>& mount);
    bool remove(MountId id);
    void add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options);

    /// Files have come or gone in the mount.
    void forget_addresses(Mount& mount);

    /// Its `larder.remove` has changed.
    void forget_removal_list(Mount& mount);

private:
    template <class Change>
    void change_mounts(Change apply);

    std::pmr::memory_resource* memory_;
    std::uint32_t mounts_made_ = 0;
    mutable Suggestions suggestions_;

    mutable std::mutex mutex_;  ///< Held to change the members below, or to read them from another thread.
    MountList mounts_;
    std::uint64_t generation_ = 0;
    std::vector<LoaderEntry> loaders_;
    mutable std::shared_ptr<const MountStack> stack_;
    mutable std::shared_ptr<const Setup> setup_;
};

}  // namespace larder::internal::assets

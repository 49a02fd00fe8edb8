#pragma once

#include "assets/mounts/setup.hpp"
#include "assets/mounts/suggestions.hpp"

#include <map>
#include <memory>
#include <mutex>

namespace larder::internal::assets {

/// The mounts and loaders. The owner changes them, and any thread takes a `Setup` that stays as they were.
class Library : public std::enable_shared_from_this<Library> {
public:
    using Mounts = std::map<MountId, std::shared_ptr<Mount>>;

    /// Starts with the loaders for `Bytes` and text.
    explicit Library(std::pmr::memory_resource* memory);

    /// Any thread. The first call after a change makes the copy, so a run of changes makes only one.
    std::shared_ptr<const Setup> share() const;

    /// Any thread.
    Suggestions& suggestions() const noexcept { return suggestions_; }

    const Mounts& mounts() const noexcept { return mounts_; }
    const std::vector<LoaderEntry>& loaders() const noexcept { return loaders_; }

    std::shared_ptr<Mount> make_mount(std::function<Mount::Opened()> open);
    void add(const std::shared_ptr<Mount>& mount);
    bool remove(MountId id);
    void add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options);

private:
    template <class Change>
    void change(Change apply);

    std::pmr::memory_resource* memory_;
    std::uint32_t mounts_made_ = 0;
    mutable Suggestions suggestions_;

    mutable std::mutex mutex_;  ///< Held to change the members below, or to read them from another thread.
    Mounts mounts_;
    std::vector<LoaderEntry> loaders_;
    mutable std::shared_ptr<const Setup> setup_;
};

}  // namespace larder::internal::assets

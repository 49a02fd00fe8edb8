#pragma once

#include "assets/mounts/mount.hpp"

#include <span>

namespace larder::internal::assets {

/// Lets a search among many mounts start at the highest one that has anything to say. It covers the sources that
/// promise `lists_everything`, but for the lowest mount, which is usually the largest. Any thread.
///
/// A mount's *height* is its place in the stack, from zero.
class MountIndex {
public:
    /// Whether it is complete. If not, the call lists a few more mounts, unless another thread is doing so. So the
    /// searches pay for it a little at a time, and a stack that is soon replaced costs little. May block.
    bool prepare(std::span<const std::shared_ptr<Mount>> mounts);

    /// No covered mount at this height or above has or removes the address.
    std::size_t ceiling(std::string_view address) const;

    /// The heights of the mounts that it does not cover, highest first.
    const std::vector<std::size_t>& uncovered() const noexcept { return uncovered_; }

private:
    struct Entry {
        std::uint32_t hash = 0;
        std::uint32_t ceiling = 0;  ///< Zero if the entry is free.
    };

    std::size_t cover(Mount& mount, std::size_t height);
    std::size_t place_of(std::uint32_t hash) const noexcept;
    void grow();

    std::atomic<bool> complete_{false};
    std::mutex mutex_;
    std::size_t mounts_seen_ = 0;
    std::vector<Entry> entries_;  ///< Open addressing. Addresses with one hash share an entry, at the higher ceiling.
    std::size_t size_ = 0;
    std::vector<std::size_t> uncovered_;
    std::vector<std::shared_ptr<const RemovalList>> removal_lists_;
    std::vector<Removals::Layer> removal_layers_;
    Removals removals_;
};

}  // namespace larder::internal::assets

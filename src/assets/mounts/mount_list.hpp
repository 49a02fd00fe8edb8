#pragma once

#include "assets/mounts/mount.hpp"

#include <algorithm>
#include <vector>

namespace larder::internal::assets {

/// The mounts by id, in one block. One that is removed leaves a gap, and the gaps go when they outnumber the rest.
class MountList {
public:
    struct Entry {
        MountId id{};
        std::shared_ptr<Mount> mount;  ///< Null in a gap.
    };

    const std::vector<Entry>& entries() const noexcept { return entries_; }

    /// Its id must be the highest so far.
    void add(const std::shared_ptr<Mount>& mount) { entries_.push_back({mount->id(), mount}); }

    /// Null if there is none.
    Mount* find(MountId id) const noexcept {
        const std::size_t place = place_of(id);
        return place < entries_.size() && entries_[place].id == id ? entries_[place].mount.get() : nullptr;
    }

    /// Null if there is none.
    std::shared_ptr<Mount> take(MountId id) {
        if (find(id) == nullptr) return nullptr;
        std::shared_ptr<Mount> taken = std::move(entries_[place_of(id)].mount);
        if (2 * ++gaps_ > entries_.size())
            gaps_ -= std::erase_if(entries_, [](const Entry& one) { return !one.mount; });
        return taken;
    }

    /// Oldest first.
    std::vector<std::shared_ptr<Mount>> all() const {
        std::vector<std::shared_ptr<Mount>> mounts;
        mounts.reserve(entries_.size() - gaps_);
        for (const Entry& entry : entries_) {
            if (entry.mount) mounts.push_back(entry.mount);
        }
        return mounts;
    }

private:
    std::size_t place_of(MountId id) const noexcept {
        return static_cast<std::size_t>(std::ranges::lower_bound(entries_, id, {}, &Entry::id) - entries_.begin());
    }

    std::vector<Entry> entries_;
    std::size_t gaps_ = 0;
};

}  // namespace larder::internal::assets

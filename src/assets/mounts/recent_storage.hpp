#pragma once

#include <larder/assets/loader.hpp>

#include "assets/support/time.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

namespace larder::internal::assets {

/// Keeps the bundles that plain reads opened for a grace period, since opening one costs ten times a small read.
class RecentStorage {
public:
    /// Any thread.
    void keep(Storage storage, Time until) {
        if (!storage) return;
        Storage evicted;  // Closed after the lock is released, since the owner takes that in each update.
        const std::lock_guard lock{mutex_};
        auto known = std::find_if(entries_.rbegin(), entries_.rend(),
                                  [&](const Entry& entry) { return entry.storage == storage; });
        if (known != entries_.rend()) {
            entries_.erase(std::next(known).base());
        } else if (entries_.size() == most) {
            evicted = std::move(entries_.front().storage);
            entries_.erase(entries_.begin());
        }
        entries_.push_back({std::move(storage), until});
    }

    /// Lets go of those whose time has come by `now`.
    void expire(Time now) {
        const std::lock_guard lock{mutex_};
        const auto kept = std::ranges::find_if(entries_, [now](const Entry& entry) { return entry.until > now; });
        for (auto entry = entries_.begin(); entry != kept; ++entry) detail::free_on_worker(std::move(entry->storage));
        entries_.erase(entries_.begin(), kept);
    }

private:
    static constexpr std::size_t most = 64;

    struct Entry {
        Storage storage;
        Time until;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

}  // namespace larder::internal::assets

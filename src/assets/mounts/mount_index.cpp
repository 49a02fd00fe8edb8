#include "assets/mounts/mount_index.hpp"

#include "assets/support/address_hash.hpp"

namespace larder::internal::assets {

bool MountIndex::prepare(std::span<const std::shared_ptr<Mount>> mounts) {
    constexpr std::size_t addresses_in_a_slice = 2048;
    if (complete_.load(std::memory_order_acquire)) return true;
    const std::unique_lock lock{mutex_, std::try_to_lock};
    if (!lock || complete_) return false;
    for (std::size_t listed = 0; mounts_seen_ < mounts.size(); ++mounts_seen_) {
        const std::size_t height = mounts.size() - 1 - mounts_seen_;
        Mount& mount = *mounts[height];
        if (listed >= addresses_in_a_slice || !mount.settled()) return false;
        if (height > 0 && mount.source() && mount.source()->lists_everything()) {
            listed += 1 + cover(mount, height);
        } else {
            uncovered_.push_back(height);
        }
    }
    removals_ = Removals{removal_layers_};
    complete_.store(true, std::memory_order_release);
    return true;
}

// Gives the number of its addresses.
std::size_t MountIndex::cover(Mount& mount, std::size_t height) {
    std::size_t listed = 0;
    mount.source()->list([&](const AssetInfo& info) {
        ++listed;
        if (2 * size_ >= entries_.size()) grow();
        const std::uint32_t hash = hash_address(info.address);
        Entry& entry = entries_[place_of(hash)];
        if (entry.ceiling != 0) return;
        entry = {hash, static_cast<std::uint32_t>(height + 1)};
        ++size_;
    });
    if (std::shared_ptr<const RemovalList> list = mount.removal_list()) {
        removal_layers_.push_back({height, mount.mapping().prefix(), list->globs});
        removal_lists_.push_back(std::move(list));
    }
    return listed;
}

std::size_t MountIndex::place_of(std::uint32_t hash) const noexcept {
    const std::size_t mask = entries_.size() - 1;
    std::size_t place = hash & mask;
    while (entries_[place].ceiling != 0 && entries_[place].hash != hash) place = (place + 1) & mask;
    return place;
}

void MountIndex::grow() {
    constexpr std::size_t fewest = 256;
    const std::vector<Entry> former =
        std::exchange(entries_, std::vector<Entry>(std::max(fewest, 2 * entries_.size())));
    for (const Entry& entry : former) {
        if (entry.ceiling != 0) entries_[place_of(entry.hash)] = entry;
    }
}

std::size_t MountIndex::ceiling(std::string_view address) const {
    const std::size_t has = entries_.empty() ? 0 : entries_[place_of(hash_address(address))].ceiling;
    const std::optional<std::size_t> removes = removals_.highest(address);
    return removes ? std::max(has, *removes + 1) : has;
}

}  // namespace larder::internal::assets

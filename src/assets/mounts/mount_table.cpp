#include "assets/mounts/mount_table.hpp"

#include <algorithm>

namespace larder::internal::assets {

Result<MountId> MountTable::add(Mount::Opened source) {
    const std::shared_ptr<Mount> mount = library_.make_mount([&source] { return std::move(source); });
    if (!mount->open()) return mount->open().error();
    library_.add(mount);
    note_opened(*mount);
    return mount->id();
}

std::shared_ptr<Mount> MountTable::add_unopened(std::function<Mount::Opened()> open,
                                                std::shared_ptr<detail::Listener> done) {
    std::shared_ptr<Mount> mount = library_.make_mount(std::move(open));
    library_.add(mount);
    opening_.push_back({mount, std::move(done)});
    return mount;
}

void MountTable::note_opened(Mount& mount) {
    if (library_.mounts().contains(mount.id()) && mount.source()->watches_files()) watching_.insert(mount.id());
}

Result<void> MountTable::remove(MountId id) {
    if (!library_.remove(id)) {
        return Error{ErrorCode::not_found, "nothing is mounted as " + std::to_string(static_cast<std::uint32_t>(id))};
    }
    watching_.erase(id);
    recent_storage_.expire(Time::max());
    return {};
}

std::optional<MountTable::Opened> MountTable::take_opened() {
    // They are opened in order, a few at a time, so it is enough to look at the oldest.
    const auto end = opening_.begin() + std::min<std::ptrdiff_t>(std::ssize(opening_), visits_in_a_slice);
    const auto settled =
        std::find_if(opening_.begin(), end, [](const Opening& entry) { return entry.mount->settled(); });
    if (settled == end) return std::nullopt;
    Opening entry = std::move(*settled);
    opening_.erase(settled);
    if (!entry.mount->open()) {
        library_.remove(entry.mount->id());
        return Opened{entry.mount->open().error(), std::move(entry.done)};
    }
    note_opened(*entry.mount);
    return Opened{entry.mount->id(), std::move(entry.done)};
}

void MountTable::poll(const std::function<void(MountId, std::vector<std::string>)>& take) {
    constexpr std::size_t most = 1024;
    const Library::Mounts& mounts = library_.mounts();
    auto next = mounts.size() > most ? mounts.upper_bound(last_polled_) : mounts.begin();
    for (std::size_t left = std::min(most, mounts.size()); left > 0; --left, ++next) {
        if (next == mounts.end()) next = mounts.begin();
        Mount& mount = *next->second;
        last_polled_ = mount.id();
        if (!mount.settled() || !mount.open()) continue;
        std::vector<std::string> changed = (*mount.open())->take_changes();
        if (!changed.empty()) take(mount.id(), std::move(changed));
    }
}

}  // namespace larder::internal::assets

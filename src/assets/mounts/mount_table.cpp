#include "assets/mounts/mount_table.hpp"

#include <algorithm>

namespace larder::internal::assets {

Result<MountId> MountTable::add(Mount::Opened source, const MountOptions& options) {
    const std::shared_ptr<Mount> mount = library_.make_mount(options, [&source] { return std::move(source); });
    if (!mount->open()) return mount->open().error();
    library_.add(mount);
    note_opened(*mount);
    return mount->id();
}

std::shared_ptr<Mount> MountTable::add_unopened(std::function<Mount::Opened()> open, const MountOptions& options,
                                                std::shared_ptr<detail::Listener> done) {
    std::shared_ptr<Mount> mount = library_.make_mount(options, std::move(open));
    library_.add(mount);
    opening_.push_back({mount, std::move(done)});
    return mount;
}

void MountTable::note_opened(Mount& mount) {
    if (mount.source()->watches_files() && library_.mounts().find(mount.id()) != nullptr) watching_.insert(mount.id());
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

MountTable::Polled MountTable::poll() {
    constexpr std::size_t most = 1024;
    const std::vector<MountList::Entry>& entries = library_.mounts().entries();
    if (entries.size() <= most) next_to_poll_ = 0;
    Polled polled;
    for (std::size_t left = std::min(most, entries.size()); left > 0; --left) {
        if (next_to_poll_ >= entries.size()) next_to_poll_ = 0;
        Mount* mount = entries[next_to_poll_++].mount.get();
        if (mount == nullptr || !mount->settled() || !mount->open()) continue;
        Source& source = **mount->open();
        std::vector<std::string> changed = source.take_changes();
        if (!changed.empty()) polled.changes.push_back({std::move(changed), note_changes_in(source)});
        mount->take_warnings(polled.warnings);
    }
    return polled;
}

std::vector<SourceChanges::Place> MountTable::note_changes_in(const Source& source) {
    std::vector<SourceChanges::Place> places;
    for (const auto& [id, mount] : library_.mounts().entries()) {
        if (!mount || !mount->settled() || !mount->open() || mount->open()->get() != &source) continue;
        places.push_back({mount->order(), mount->mapping()});
        if (source.lists_everything()) library_.forget_addresses(*mount);
    }
    return places;
}

}  // namespace larder::internal::assets

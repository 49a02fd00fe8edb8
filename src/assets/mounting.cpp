#include "assets/core.hpp"

#include <algorithm>

namespace larder::internal::assets {

Result<MountId> Core::mount(Mount::Opened source) {
    std::shared_ptr<Mount> mount = library_.make_mount([&source] { return std::move(source); });
    if (!mount->open()) return mount->open().error();
    library_.add(mount);
    return mount->id();
}

MountId Core::mount_later(std::function<Mount::Opened()> open, std::shared_ptr<detail::Listener> done) {
    const std::shared_ptr<Mount> mount = library_.make_mount(std::move(open));
    library_.add(mount);
    opening_.push_back({mount, std::move(done)});
    scheduler_->open(mount);
    return mount->id();
}

Result<void> Core::unmount(MountId id) {
    if (!library_.remove(id)) {
        return Error{ErrorCode::not_found, "nothing is mounted as " + std::to_string(static_cast<std::uint32_t>(id))};
    }
    recent_storage_.expire(Time::max());
    return {};
}

bool Core::report_opened_mount() {
    const auto settled = std::ranges::find_if(opening_, [](const Opening& entry) { return entry.mount->settled(); });
    if (settled == opening_.end()) return false;
    const Opening opened = std::move(*settled);
    opening_.erase(settled);
    Result<MountId> outcome = opened.mount->id();
    if (!opened.mount->open()) {
        outcome = opened.mount->open().error();
        library_.remove(opened.mount->id());
        log_(LogLevel::error, "cannot mount: " + outcome.error().message());
    }
    callbacks_.call(*opened.done, &outcome);
    return true;
}

}  // namespace larder::internal::assets

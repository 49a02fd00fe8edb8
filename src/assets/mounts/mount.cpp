#include "assets/mounts/mount.hpp"

namespace larder::internal::assets {
namespace {

thread_local const Mount* being_opened = nullptr;

}  // namespace

const Mount::Opened& Mount::open() {
    if (settled()) return *opened_;
    const std::lock_guard lock{mutex_};
    if (opened_) return *opened_;
    const Mount* outer = std::exchange(being_opened, this);
    opened_ = std::exchange(open_, nullptr)();
    being_opened = outer;
    if (*opened_ && **opened_ == nullptr) opened_ = Error{ErrorCode::invalid_argument, "the source to mount is null"};
    settled_.store(true, std::memory_order_release);
    return *opened_;
}

std::shared_ptr<Source> Mount::source() {
    if (!settled() && being_opened != nullptr && id_ >= being_opened->id_) return nullptr;
    const Opened& opened = open();
    return opened ? *opened : nullptr;
}

}  // namespace larder::internal::assets

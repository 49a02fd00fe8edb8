#include "assets/access.hpp"
#include "assets/core.hpp"

#include <algorithm>

namespace larder {

using internal::assets::Core;
using internal::assets::Link;
using internal::assets::Record;

Error AnyHandle::error() const {
    if (slot_ == nullptr) return {ErrorCode::cancelled, "the handle is empty"};
    if (pending() || ready()) detail::abort_with("took the error of a request that has none: ", std::string{address()});
    return internal::assets::error_of(*detail::Access::record(*this));
}

std::string_view AnyHandle::address() const noexcept {
    return slot_ != nullptr ? detail::Access::record(*this)->address() : std::string_view{};
}

void AnyHandle::set_priority(int priority) const {
    if (!pending()) return;
    const Record& record = *detail::Access::record(*this);
    if (Core* core = record.store->core()) core->set_priority(*record.job, priority);
}

std::shared_ptr<const void> AnyHandle::pin_value() const {
    if (!ready()) return nullptr;
    Record& record = *detail::Access::record(*this);
    Core* core = record.store->core();
    return core != nullptr ? core->pin(record, site_) : nullptr;
}

Subscription AnyHandle::add_listener(const std::shared_ptr<detail::Listener>& listener) const {
    Record* record = detail::Access::record(*this);
    if (record == nullptr || record->store->core() == nullptr) return {};
    return record->store->core()->on_done(*record, listener);
}

AnyHandle detail::handle_of(Slot* slot) {
    return slot != nullptr ? Access::handle(*slot) : AnyHandle{};
}

Progress Group::progress() const noexcept {
    const Record* record = detail::Access::record(*this);
    if (record == nullptr) return {};
    Progress progress = record->extras->progress;
    constexpr double almost = 0.999;
    const double done = static_cast<double>(progress.done) / std::max(static_cast<double>(progress.total), 1.0);
    progress.fraction = static_cast<float>(ready() ? 1 : std::min(done, almost));
    return progress;
}

std::vector<AnyHandle> Group::members() const {
    std::vector<AnyHandle> members;
    if (!ready()) return members;
    for (const Link* link = detail::Access::record(*this)->needs(); link != nullptr; link = link->next) {
        members.push_back(detail::Access::handle(*link->target));
    }
    return members;
}

}  // namespace larder

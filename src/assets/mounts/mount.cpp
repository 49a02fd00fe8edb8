#include "assets/mounts/mount.hpp"

namespace larder::internal::assets {
namespace {

thread_local const Mount* being_opened = nullptr;

const std::shared_ptr<Source> no_source;

}  // namespace

Mount::Mount(MountId id, const MountOptions& options, std::function<Opened()> open)
    : order_{options.priority, id}, open_(std::move(open)) {
    if (Result<Mapping> mapping = Mapping::from(options)) {
        mapping_ = *std::move(mapping);
    } else {
        open_ = [error = mapping.error()] { return error; };
    }
}

const Mount::Opened& Mount::open() {
    if (settled()) return *opened_;
    const std::lock_guard lock{mutex_};
    if (opened_) return *opened_;
    const Mount* outer = std::exchange(being_opened, this);
    opened_ = std::exchange(open_, nullptr)();
    being_opened = outer;
    if (*opened_ && **opened_ == nullptr) opened_ = Error{ErrorCode::invalid_argument, "the source to mount is null"};
    if (*opened_) source_ = **opened_;
    if (source_ && !mapping_.changes_nothing()) source_ = std::make_shared<MappedSource>(source_, mapping_);
    settled_.store(true, std::memory_order_release);
    return *opened_;
}

const std::shared_ptr<Source>& Mount::source() {
    if (settled()) return source_;
    if (being_opened != nullptr && id() >= being_opened->id()) return no_source;
    static_cast<void>(open());
    return source_;
}

const MappedSource* Mount::mapped() const noexcept {
    return mapping_.changes_nothing() ? nullptr : static_cast<const MappedSource*>(source_.get());
}

std::shared_ptr<const RemovalList> Mount::removal_list() {
    return removal_list_.get([this] {
        std::vector<Error> warnings;
        std::shared_ptr<const RemovalList> list = RemovalList::read(*source_, mapping_.prefix(), warnings);
        const std::lock_guard lock{mutex_};
        warnings_ = std::move(warnings);
        has_warnings_ = !warnings_.empty();
        return list;
    });
}

std::shared_ptr<const SortedAddresses> Mount::addresses(std::string_view start) {
    if (!source_->lists_everything()) return std::make_shared<SortedAddresses>(*source_, start);
    return addresses_.get([this] { return std::make_shared<SortedAddresses>(*source_, ""); });
}

void Mount::take_warnings(std::vector<Error>& into) {
    if (!has_warnings_) return;
    const std::lock_guard lock{mutex_};
    has_warnings_ = false;
    into.insert(into.end(), warnings_.begin(), warnings_.end());
}

}  // namespace larder::internal::assets

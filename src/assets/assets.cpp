#include "assets/access.hpp"
#include "assets/core.hpp"
#include "assets/inspection.hpp"

namespace larder {

Assets::Assets(AssetsOptions options) : core_(std::make_unique<internal::assets::Core>(std::move(options))) {}

// A decode that is waited for, or an asset's destructor, may still call `read`. libc++ would empty `core_` first.
Assets::~Assets() {
    core_.get_deleter()(core_.get());
    static_cast<void>(core_.release());  // NOLINT(bugprone-unused-return-value,clang-analyzer-cplusplus.NewDelete)
}

void Assets::take_ownership() noexcept {
    core_->store().take_ownership();
}

Result<MountId> Assets::mount(Result<std::shared_ptr<Source>> source, const MountOptions& options) {
    return core_->mounts().add(std::move(source), options);
}

MountId Assets::mount_later(std::function<Result<std::shared_ptr<Source>>()> open, const MountOptions& options,
                            std::shared_ptr<detail::Listener> done) {
    return core_->mount_later(std::move(open), options, std::move(done));
}

Result<void> Assets::unmount(MountId id) {
    return core_->mounts().remove(id);
}

void Assets::add_erased_loader(std::string_view glob, std::shared_ptr<detail::Loader> loader,
                               const LoaderOptions& options) {
    core_->library().add(glob, std::move(loader), options);
}

AnyHandle Assets::request(std::string_view address, const TypeId& type, LoadOptions options,
                          std::source_location from) {
    return core_->request(address, type, options.priority, from);
}

AnyHandle Assets::request_group(GroupOptions options, TypeId type, std::source_location from) {
    return core_->request_group(std::move(options), type, from);
}

UpdateReport Assets::update(const UpdateOptions& options) {
    return core_->update(options);
}

Result<void> Assets::wait(const AnyHandle& request, const WaitOptions& options) {
    internal::assets::Record* record = detail::Access::record(request);
    if (request.cancelled()) return request.error();
    if (record->store != &core_->store()) {
        return Error{ErrorCode::invalid_argument, "the request belongs to another Assets",
                     std::string{request.address()}};
    }
    return core_->wait(*record, internal::assets::to_time(options.timeout));
}

void Assets::reload(std::string_view address) {
    core_->reload(address);
}

void Assets::reload_changed() {
    core_->reload_changed();
}

Subscription Assets::add_event_listener(const std::shared_ptr<detail::Listener>& listener) {
    return core_->on_event(listener);
}

std::size_t Assets::collect() {
    return core_->collect();
}

void Assets::set_memory_budget(std::uint64_t bytes) noexcept {
    core_->residency().set_memory_budget(bytes);
}

AssetStats Assets::stats() const {
    return core_->stats();
}

Snapshot Assets::snapshot() const {
    return core_->snapshot();
}

std::vector<HoldChain> Assets::why(std::string_view address) const {
    return internal::assets::find_holders(core_->graph(), address);
}

void Assets::start_trace() {
    core_->trace().start();
}

Result<void> Assets::stop_trace(const Path& file) {
    return core_->trace().stop(file.utf8());
}

std::chrono::nanoseconds Assets::now() const {
    return core_->store().now();
}

}  // namespace larder

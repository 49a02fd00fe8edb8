#include "assets/mounts/library.hpp"

#include "core/text.hpp"

namespace larder::internal::assets {
namespace {

template <class T, class Decode>
std::shared_ptr<detail::Loader> one_step_loader(Decode decode) {
    return std::make_shared<detail::TypedLoader<T, Decode, detail::NoFinish>>(decode, detail::NoFinish{});
}

}  // namespace

template <class Change>
void Library::change_mounts(Change apply) {
    // These may be a source's last owners, so they go outside the lock.
    std::shared_ptr<const MountStack> former_stack;
    std::shared_ptr<const Setup> former_setup;
    const std::lock_guard lock{mutex_};
    former_stack.swap(stack_);
    former_setup.swap(setup_);
    apply();
    suggestions_.note_change();
}

Library::Library(std::pmr::memory_resource* memory) : memory_(memory) {
    add("**", one_step_loader<std::string>([](DecodeContext& file) { return decode_text(file.bytes().text()); }),
        {.default_type = false});
    add("**", one_step_loader<Bytes>([](DecodeContext& file) { return file.bytes(); }), {.default_type = false});
}

std::shared_ptr<const Setup> Library::share() const {
    const std::lock_guard lock{mutex_};
    if (!stack_) stack_ = std::make_shared<const MountStack>(mounts_.all(), generation_);
    if (!setup_) setup_ = std::make_shared<const Setup>(stack_, loaders_, weak_from_this());
    return setup_;
}

std::shared_ptr<Mount> Library::make_mount(const MountOptions& options, std::function<Mount::Opened()> open) {
    return std::make_shared<Mount>(MountId{++mounts_made_}, options, std::move(open));
}

void Library::add(const std::shared_ptr<Mount>& mount) {
    change_mounts([&] {
        mounts_.add(mount);
        ++generation_;
    });
}

bool Library::remove(MountId id) {
    std::shared_ptr<Mount> removed;
    change_mounts([&] {
        removed = mounts_.take(id);
        ++generation_;
    });
    return removed != nullptr;
}

void Library::forget_addresses(Mount& mount) {
    change_mounts([&] { mount.forget_addresses(); });
}

void Library::forget_removal_list(Mount& mount) {
    change_mounts([&] {
        mount.forget_removal_list();
        ++generation_;
    });
}

void Library::add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options) {
    Result<Glob> parsed = Glob::parse(glob, Glob::Case::ignored);
    if (!parsed) detail::abort_with("add_loader: ", parsed.error().message());
    loader->memory = memory_;
    const std::lock_guard lock{mutex_};
    loaders_.push_back({std::string{glob}, *std::move(parsed), std::move(loader), options});
    setup_.reset();
}

}  // namespace larder::internal::assets

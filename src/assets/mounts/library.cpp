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
void Library::change(Change apply) {
    std::shared_ptr<const Setup> former;  // It may be a source's last owner, so it goes outside the lock.
    const std::lock_guard lock{mutex_};
    former.swap(setup_);
    apply();
}

Library::Library(std::pmr::memory_resource* memory) : memory_(memory) {
    add("**", one_step_loader<std::string>([](DecodeContext& file) { return decode_text(file.bytes().text()); }),
        {.default_type = false});
    add("**", one_step_loader<Bytes>([](DecodeContext& file) { return file.bytes(); }), {.default_type = false});
}

std::shared_ptr<const Setup> Library::share() const {
    const std::lock_guard lock{mutex_};
    if (!setup_) {
        std::vector<std::shared_ptr<Mount>> mounts;
        mounts.reserve(mounts_.size());
        for (const auto& [id, mount] : mounts_) mounts.push_back(mount);
        setup_ = std::make_shared<const Setup>(std::move(mounts), loaders_, weak_from_this());
    }
    return setup_;
}

std::shared_ptr<Mount> Library::make_mount(std::function<Mount::Opened()> open) {
    return std::make_shared<Mount>(MountId{++mounts_made_}, std::move(open));
}

void Library::add(const std::shared_ptr<Mount>& mount) {
    change([&] { mounts_.emplace(mount->id(), mount); });
    suggestions_.note_change();
}

bool Library::remove(MountId id) {
    Mounts::node_type removed;
    change([&] { removed = mounts_.extract(id); });
    suggestions_.note_change();
    return !removed.empty();
}

void Library::add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options) {
    Result<Glob> parsed = Glob::parse(glob, Glob::Case::ignored);
    if (!parsed) detail::abort_with("add_loader: ", parsed.error().message());
    loader->memory = memory_;
    change([&] { loaders_.push_back({std::string{glob}, *std::move(parsed), std::move(loader), options}); });
}

}  // namespace larder::internal::assets

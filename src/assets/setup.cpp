#include "assets/setup.hpp"

#include "core/text.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <ranges>

namespace larder::internal::assets {
namespace {

template <class T, class Decode>
std::shared_ptr<detail::Loader> one_step_loader(Decode decode) {
    return std::make_shared<detail::TypedLoader<T, Decode, detail::NoFinish>>(decode, detail::NoFinish{});
}

bool says_nothing(const Error& error) {
    return error.address().empty() && error.reason() == Error{error.code()}.reason();
}

}  // namespace

bool Setup::has_mount(MountId id) const noexcept {
    return std::ranges::any_of(mounts_, [id](const auto& mount) { return mount->id() == id; });
}

Result<Found> Setup::find(std::string_view address, TypeId type) const {
    Error miss{ErrorCode::not_found};
    for (const auto& mount : std::views::reverse(mounts_)) {
        std::shared_ptr<Source> source = mount->source();
        if (!source) continue;
        Result<AssetInfo> info = source->find(address, type);
        if (info) {
            if (info->address.empty()) info->address = address;
            return Found{std::move(source), mount->id(), *std::move(info)};
        }
        if (info.error().code() != ErrorCode::not_found) return info.error();
        if (says_nothing(miss)) miss = info.error();
    }
    return miss;
}

Error Setup::explain(const Error& error, std::string_view address) const {
    if (error.code() != ErrorCode::not_found || !says_nothing(error)) return error.within(std::string{address});
    std::vector<std::shared_ptr<Source>> sources;
    for (const auto& mount : mounts_) {
        if (auto source = mount->source()) sources.push_back(std::move(source));
    }
    if (sources.empty()) return {ErrorCode::not_found, "not found, because nothing is mounted", std::string{address}};
    const std::lock_guard lock{suggester_mutex_};
    if (!suggester_) {
        suggester_.emplace();
        for (const auto& source : sources) suggester_->add(*source);
    }
    return suggester_->not_found(address);
}

Result<Found> Setup::locate(std::string_view address) const {
    const Result<std::string> normal = normalize_address(address);
    if (!normal) return normal.error();
    Result<Found> found = find(*normal, {});
    if (!found) return explain(found.error(), *normal);
    return found;
}

std::vector<std::string> Setup::select(const std::function<bool(const AssetInfo&)>& accept) const {
    std::vector<std::string> addresses;
    for (const auto& mount : mounts_) {
        const std::shared_ptr<Source> source = mount->source();
        if (!source) continue;
        source->list([&](const AssetInfo& info) {
            if (accept(info)) addresses.push_back(info.address);
        });
    }
    if (!std::ranges::is_sorted(addresses)) std::ranges::sort(addresses);
    addresses.erase(std::unique(addresses.begin(), addresses.end()), addresses.end());
    return addresses;
}

detail::Loader* Setup::loader_for(std::string_view address, TypeId type, const Source& source) const noexcept {
    for (const TypeId kind : {source.type(), TypeId{}}) {
        for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
            const bool fits = entry.loader->type == type && entry.options.source == kind;
            if (fits && entry.glob.matches(address)) return entry.loader.get();
        }
    }
    return nullptr;
}

bool Setup::names_source(const detail::Loader& loader) const noexcept {
    return std::ranges::any_of(loaders_, [&](const LoaderEntry& entry) {
        return entry.loader.get() == &loader && entry.options.source != TypeId{};
    });
}

TypeId Setup::type_for(std::string_view address, TypeId chosen) const noexcept {
    if (chosen.hash != 0) return chosen;
    for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
        const bool for_any_source = entry.options.source == TypeId{};
        if (entry.options.default_type && for_any_source && entry.glob.matches(address)) return entry.loader->type;
    }
    return type_id<Bytes>();
}

Library::Library(std::pmr::memory_resource* memory) : memory_(memory) {
    publish({}, {});
    add("**", one_step_loader<std::string>([](DecodeContext& file) { return decode_text(file.bytes().text()); }),
        {.default_type = false});
    add("**", one_step_loader<Bytes>([](DecodeContext& file) { return file.bytes(); }), {.default_type = false});
}

std::shared_ptr<const Setup> Library::share() const {
    const std::lock_guard lock{mutex_};
    return setup_;
}

std::shared_ptr<Mount> Library::make_mount(std::function<Mount::Opened()> open) {
    return std::make_shared<Mount>(MountId{++mounts_made_}, std::move(open));
}

void Library::add(std::shared_ptr<Mount> mount) {
    auto mounts = setup_->mounts();
    mounts.push_back(std::move(mount));
    publish(std::move(mounts), setup_->loaders());
}

bool Library::remove(MountId id) {
    auto mounts = setup_->mounts();
    if (std::erase_if(mounts, [id](const auto& mount) { return mount->id() == id; }) == 0) return false;
    publish(std::move(mounts), setup_->loaders());
    return true;
}

void Library::add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options) {
    Result<Glob> parsed = Glob::parse(glob, Glob::Case::ignored);
    if (!parsed) detail::abort_with("add_loader: ", parsed.error().message());
    loader->memory = memory_;
    auto loaders = setup_->loaders();
    loaders.push_back({std::string{glob}, *std::move(parsed), std::move(loader), options});
    publish(setup_->mounts(), std::move(loaders));
}

void Library::publish(std::vector<std::shared_ptr<Mount>> mounts, std::vector<LoaderEntry> loaders) {
    auto next = std::make_shared<const Setup>(std::move(mounts), std::move(loaders));
    const std::lock_guard lock{mutex_};
    setup_.swap(next);
}

}  // namespace larder::internal::assets

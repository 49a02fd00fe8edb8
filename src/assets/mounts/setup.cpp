#include "assets/mounts/setup.hpp"

#include "assets/mounts/miss.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <ranges>

namespace larder::internal::assets {
namespace {

bool says_nothing(const Error& error) {
    return error.address().empty() && error.reason() == Error{error.code()}.reason();
}

}  // namespace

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
    if (std::ranges::none_of(mounts_, [](const auto& mount) { return mount->source() != nullptr; })) {
        return {ErrorCode::not_found, "not found, because nothing is mounted", std::string{address}};
    }
    return Miss::error(library_, address);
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

const LoaderEntry* Setup::loader_for(std::string_view address, TypeId type, const Source& source) const noexcept {
    for (const TypeId kind : {source.type(), TypeId{}}) {
        for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
            const bool fits = entry.loader->type == type && entry.options.source == kind;
            if (fits && entry.glob.matches(address)) return &entry;
        }
    }
    return nullptr;
}

TypeId Setup::type_for(std::string_view address, TypeId chosen) const noexcept {
    if (chosen.hash != 0) return chosen;
    for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
        const bool for_any_source = entry.options.source == TypeId{};
        if (entry.options.default_type && for_any_source && entry.glob.matches(address)) return entry.loader->type;
    }
    return type_id<Bytes>();
}

}  // namespace larder::internal::assets

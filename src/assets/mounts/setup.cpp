#include "assets/mounts/setup.hpp"

#include "assets/mounts/miss.hpp"

#include <larder/core/address.hpp>

#include <algorithm>
#include <ranges>

namespace larder::internal::assets {
namespace {

/// The longest text before a `#` that the part loader's glob matches. Empty if there is none.
std::string_view whole_for(const LoaderEntry& entry, std::string_view address) noexcept {
    for (std::size_t mark = address.rfind('#'); mark != std::string_view::npos; mark = address.rfind('#')) {
        address = address.substr(0, mark);
        if (entry.glob.matches(address)) return address;
    }
    return {};
}

}  // namespace

Error Setup::explain(const Error& error, std::string_view address) const {
    if (error.code() != ErrorCode::not_found || !says_nothing(error)) return error.within(std::string{address});
    if (std::ranges::none_of(stack_->mounts(), [](const auto& mount) { return mount->source() != nullptr; })) {
        return {ErrorCode::not_found, "not found, because nothing is mounted", std::string{address}};
    }
    return Miss::error(library_, address);
}

Result<Found> Setup::locate(std::string_view address) const {
    const Result<std::string> normal = normalize_address(address);
    if (!normal) return normal.error();
    Result<Found> found = stack_->find(*normal, {});
    if (!found) return explain(found.error(), *normal);
    return found;
}

const LoaderEntry* Setup::loader_for(std::string_view address, TypeId type, const Source& source) const noexcept {
    for (const TypeId kind : {source.type(), TypeId{}}) {
        for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
            const bool fits = entry.loader->type == type && entry.options.source == kind && !entry.serves_parts();
            if (fits && entry.glob.matches(address)) return &entry;
        }
    }
    return nullptr;
}

std::optional<PartAddress> Setup::as_part(std::string_view address, TypeId type) const noexcept {
    std::optional<PartAddress> any;
    for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
        if (!entry.serves_parts() || (type.hash != 0 && entry.loader->type != type)) continue;
        const PartAddress part{&entry, whole_for(entry, address)};
        if (part.whole.empty()) continue;
        if (type.hash != 0 || entry.options.default_type) return part;
        if (!any) any = part;
    }
    return any;
}

TypeId Setup::type_for(std::string_view address, TypeId chosen) const noexcept {
    if (chosen.hash != 0) return chosen;
    if (const std::optional<PartAddress> part = as_part(address, {}); part && part->entry->options.default_type) {
        return part->entry->loader->type;
    }
    for (const LoaderEntry& entry : std::views::reverse(loaders_)) {
        const bool for_any_file = entry.options.source == TypeId{} && !entry.serves_parts();
        if (entry.options.default_type && for_any_file && entry.glob.matches(address)) return entry.loader->type;
    }
    return type_id<Bytes>();
}

}  // namespace larder::internal::assets

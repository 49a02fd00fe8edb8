#include "publish/changes.hpp"

#include "core/address_parts.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace larder::internal::publishing {
namespace {

/// How a player's copy of an asset is known.
using ContentId = std::pair<std::uint64_t, std::uint64_t>;

ContentId content_of(const pack::AssetRecord& asset) {
    return {asset.size, asset.hash};
}

std::string_view kind_of(std::string_view address) {
    const std::string_view name = file_name_of(address);
    return name.substr(std::min(name.rfind('.'), name.size()));
}

/// Zero for an asset that ships, and otherwise one more than its bundle's number.
std::uint32_t delivery_group(const OpenRelease& release, std::uint32_t asset) {
    return release.is_on_demand(asset) ? release.asset(asset).bundle + 1 : 0;
}

void sort_by_group_and_kind(const OpenRelease& release, std::vector<std::uint32_t>& assets) {
    std::vector<std::tuple<std::uint32_t, std::string_view, std::uint32_t>> keys;
    keys.reserve(assets.size());
    for (const std::uint32_t asset : assets) {
        keys.emplace_back(delivery_group(release, asset), kind_of(release.address(asset)), asset);
    }
    std::ranges::sort(keys);
    for (std::size_t index = 0; index < keys.size(); ++index) assets[index] = std::get<2>(keys[index]);
}

/// A sorted list of the contents of a release's assets, or of those that ship.
std::vector<ContentId> contents_of(const OpenRelease& release, bool only_shipped) {
    std::vector<ContentId> contents;
    for (std::uint32_t asset = 0; asset < release.catalog().assets().size(); ++asset) {
        if (!only_shipped || !release.is_on_demand(asset)) contents.push_back(content_of(release.asset(asset)));
    }
    std::ranges::sort(contents);
    return contents;
}

std::string_view bundle_name_of(const OpenRelease& release, std::uint32_t asset) {
    return release.catalog().name(release.catalog().bundles()[release.asset(asset).bundle]);
}

}  // namespace

Changes::Changes(const OpenRelease& old, const OpenRelease& target, Scope scope)
    : old_(old), target_(target), scope_(scope) {
    find_sources();
    cut_into_blocks(find_outputs());
}

void Changes::find_sources() {
    const std::vector<ContentId> remaining = contents_of(target_, false);
    std::vector<std::uint32_t> candidates;
    for (std::uint32_t asset = 0; asset < old_.catalog().assets().size(); ++asset) {
        if (scope_ == Scope::what_ships && old_.is_on_demand(asset)) continue;
        const ContentId content = content_of(old_.asset(asset));
        const std::optional<std::uint32_t> later = target_.catalog().find(old_.address(asset));
        const bool is_gone =
            later ? content_of(target_.asset(*later)) != content : !std::ranges::binary_search(remaining, content);
        if (is_gone && content.first > 0) candidates.push_back(asset);
    }
    sort_by_group_and_kind(old_, candidates);
    std::map<ContentId, std::size_t> places;
    for (const std::uint32_t asset : candidates) {
        const auto [place, is_new] = places.try_emplace(content_of(old_.asset(asset)), sources_.size());
        if (is_new) sources_.push_back(asset);
        sources_by_address_.try_emplace(old_.address(asset), place->second);
        if (!target_.catalog().find(old_.address(asset))) {
            sources_by_file_name_.try_emplace(file_name_of(old_.address(asset)), place->second);
        }
    }
}

std::vector<std::uint32_t> Changes::find_outputs() const {
    const std::vector<ContentId> shipped = contents_of(old_, true);
    const std::vector<ContentId> published = contents_of(old_, false);
    std::set<std::string_view> old_bundles;
    for (std::size_t bundle = 0; bundle < old_.catalog().bundles().size(); ++bundle) {
        old_bundles.insert(old_.catalog().name(old_.catalog().bundles()[bundle]));
    }
    std::vector<std::uint32_t> outputs;
    for (std::uint32_t asset = 0; asset < target_.catalog().assets().size(); ++asset) {
        const ContentId content = content_of(target_.asset(asset));
        const bool on_demand = target_.is_on_demand(asset);
        if (scope_ == Scope::what_ships && on_demand) continue;
        if (content.first == 0 || std::ranges::binary_search(on_demand ? published : shipped, content)) continue;
        // Nobody holds an on-demand bundle that is new, so it would only make the patch larger.
        if (on_demand && !old_bundles.contains(bundle_name_of(target_, asset)) && !counterpart(asset)) continue;
        outputs.push_back(asset);
    }
    sort_by_group_and_kind(target_, outputs);
    std::set<ContentId> given;
    std::vector<std::uint32_t> distinct;
    for (const std::uint32_t asset : outputs) {
        if (given.insert(content_of(target_.asset(asset))).second) distinct.push_back(asset);
    }
    return distinct;
}

void Changes::cut_into_blocks(std::span<const std::uint32_t> outputs) {
    std::size_t room = 0;
    std::uint32_t group = 0;
    for (const std::uint32_t asset : outputs) {
        const std::uint64_t size = target_.asset(asset).size;
        size_ += size;
        if (std::exchange(group, delivery_group(target_, asset)) != delivery_group(target_, asset)) room = 0;
        for (std::uint64_t offset = 0; offset < size;) {
            const auto part = static_cast<std::uint32_t>(std::min<std::uint64_t>(size - offset, site::max_block_size));
            if (part > room) {
                blocks_.emplace_back();
                room = site::max_block_size;
            }
            blocks_.back().push_back({asset, offset, part});
            room -= part;
            offset += part;
        }
    }
}

std::optional<std::size_t> Changes::counterpart(std::uint32_t asset) const {
    const std::string_view address = target_.address(asset);
    if (const auto same = sources_by_address_.find(address); same != sources_by_address_.end()) return same->second;
    const auto moved = sources_by_file_name_.find(file_name_of(address));
    return moved != sources_by_file_name_.end() ? std::optional{moved->second} : std::nullopt;
}

bool Changes::may_build_on(std::uint32_t asset, std::size_t source) const {
    const std::uint32_t old_asset = sources_[source];
    return !old_.is_on_demand(old_asset) ||
           (target_.is_on_demand(asset) && (bundle_name_of(old_, old_asset) == bundle_name_of(target_, asset) ||
                                            old_.address(old_asset) == target_.address(asset)));
}

}  // namespace larder::internal::publishing

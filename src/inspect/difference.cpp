#include "inspect/difference.hpp"

#include <larder/pack.hpp>

#include "core/parallel.hpp"
#include "inspect/inventory.hpp"
#include "inspect/reading.hpp"
#include "pack/location.hpp"

#include <set>

namespace larder::internal::inspect {
namespace {

bool content_differs(Input& old_input, Input& new_input, const KeptAsset& asset) {
    if (asset.before->size != asset.after->size) return true;
    const bool same_kind = old_input.kind() == new_input.kind();
    const auto hash = [&](Input& input, const AssetInfo& version) {
        return same_kind ? input.fingerprint(version) : hash_asset(*input.source(), version);
    };
    const Result<std::uint64_t> before = hash(old_input, *asset.before);
    const Result<std::uint64_t> after = hash(new_input, *asset.after);
    return !old_input.listener().check(before) || !new_input.listener().check(after) || *before != *after;
}

AssetChanges compare_assets(const Release& before, const Release& after) {
    AssetChanges changes;
    std::vector<KeptAsset> kept;
    for (const AssetInfo& asset : before.assets) {
        if (!position_of(after.assets, asset.address)) changes.removed.push_back(&asset);
    }
    for (const AssetInfo& asset : after.assets) {
        const std::optional<std::size_t> earlier = position_of(before.assets, asset.address);
        earlier ? kept.push_back({&before.assets[*earlier], &asset}) : changes.added.push_back(&asset);
    }
    std::vector<std::uint8_t> differs(kept.size());
    const auto bar = after.input.listener().begin("Comparing", kept.size(), Progress::Unit::items);
    for_each_in_parallel(kept.size(), 0, [&](std::size_t index) {
        differs[index] = content_differs(before.input, after.input, kept[index]) ? 1 : 0;
        bar->advance(1);
    });
    for (std::size_t index = 0; index < kept.size(); ++index) {
        if (differs[index] != 0) changes.changed.push_back(kept[index]);
        if (kept[index].before->bundle != kept[index].after->bundle) changes.moved.push_back(kept[index]);
    }
    return changes;
}

/// The files of the new build that the old one lacks, or holds with other bytes.
Download measure_download(const Input& before, const Input& after) {
    const auto is_unchanged = [&](std::string_view file) {
        return same_file_contents(join_path(before.folder(), file), join_path(after.folder(), file));
    };
    // A pack's bundles are known by their hashes, whatever their files are called.
    const bool known_by_hash = after.kind() == InputKind::pack;
    const auto identity = [&](const BundleInfo& bundle) {
        return known_by_hash ? bundle.name + '/' + bundle.version : bundle.file;
    };
    std::set<std::string> old_files;
    for (const BundleInfo& bundle : before.source()->bundles()) old_files.insert(identity(bundle));
    Download download;
    for (const BundleInfo& bundle : after.source()->bundles()) {
        const bool held = old_files.contains(identity(bundle)) && (known_by_hash || is_unchanged(bundle.file));
        if (!held) download.bundles[bundle.name] = bundle.size;
    }
    if (after.kind() != InputKind::pack) return download;
    const Result<pack::Catalog> catalog = pack::read_catalog_at(after.folder());
    if (!after.listener().check(catalog)) return download;
    const Result<pack::Catalog> earlier = pack::read_catalog_at(before.folder());
    if (!earlier || earlier->bytes().text() != catalog->bytes().text())
        download.catalog_bytes = catalog->bytes().size();
    return download;
}

/// A content folder has no bundle files, so this adds up the content of each bundle that a change touches.
Download estimate_download(const Release& after, const AssetChanges& changes) {
    std::set<std::string_view> touched;
    for (const AssetInfo* asset : changes.added) touched.insert(asset->bundle);
    for (const AssetInfo* asset : changes.removed) touched.insert(asset->bundle);
    for (const KeptAsset& asset : changes.changed) touched.insert(asset.after->bundle);
    for (const KeptAsset& asset : changes.moved) touched.insert({asset.before->bundle, asset.after->bundle});
    Download download{.bundles = {}, .estimated = true};
    for (const AssetInfo& asset : after.assets) {
        if (touched.contains(asset.bundle)) download.bundles[asset.bundle] += asset.size;
    }
    return download;
}

}  // namespace

Release::Release(Input& opened) : input(opened), assets(list_assets(*opened.source())) {}

std::uint64_t Download::bytes() const {
    std::uint64_t total = catalog_bytes;
    for (const auto& [name, size] : bundles) total += size;
    return total;
}

Difference compare(const Release& before, const Release& after) {
    AssetChanges changes = compare_assets(before, after);
    const bool both_built = before.input.kind() != InputKind::content && after.input.kind() != InputKind::content;
    Download download = both_built ? measure_download(before.input, after.input) : estimate_download(after, changes);
    return {std::move(changes), std::move(download)};
}

}  // namespace larder::internal::inspect

#include <larder/pack.hpp>

#include "cli/command.hpp"
#include "cli/inventory.hpp"
#include "cli/reading.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace larder::internal::cli {
namespace {

/// One side of the comparison.
struct Release {
    explicit Release(Input& opened) : input(opened), assets(list_assets(*opened.source())) {}

    Input& input;
    std::vector<AssetInfo> assets;
};

struct KeptAsset {
    const AssetInfo* before;
    const AssetInfo* after;
};

struct AssetChanges {
    std::vector<const AssetInfo*> added;
    std::vector<const AssetInfo*> removed;
    std::vector<KeptAsset> changed;
    std::vector<KeptAsset> moved;  ///< To another bundle, whether changed or not.
};

struct Download {
    std::map<std::string, std::uint64_t> bundles;
    std::uint64_t catalog_bytes = 0;
    bool estimated = false;

    std::uint64_t bytes() const {
        std::uint64_t total = catalog_bytes;
        for (const auto& [name, size] : bundles) total += size;
        return total;
    }
};

bool content_differs(Input& old_input, Input& new_input, const KeptAsset& asset) {
    if (asset.before->size != asset.after->size) return true;
    const bool same_kind = old_input.kind() == new_input.kind();
    const auto hash = [&](Input& input, const AssetInfo& version) {
        return same_kind ? input.fingerprint(version) : hash_asset(*input.source(), version);
    };
    const Result<std::uint64_t> before = hash(old_input, *asset.before);
    const Result<std::uint64_t> after = hash(new_input, *asset.after);
    return !old_input.console().check(before) || !new_input.console().check(after) || *before != *after;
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
    ProgressBar bar{after.input.console(), "Comparing", kept.size(), ProgressBar::Unit::items};
    for_each_in_parallel(kept.size(), 0, [&](std::size_t index) {
        differs[index] = content_differs(before.input, after.input, kept[index]) ? 1 : 0;
        bar.advance(1);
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
    std::set<std::string> old_files;
    for (const BundleInfo& bundle : before.source()->bundles()) old_files.insert(bundle.file);
    const bool named_by_content = after.kind() == InputKind::pack;
    Download download;
    for (const BundleInfo& bundle : after.source()->bundles()) {
        const bool held = old_files.contains(bundle.file) && (named_by_content || is_unchanged(bundle.file));
        if (!held) download.bundles[bundle.name] = bundle.size;
    }
    if (after.kind() == InputKind::pack && !is_unchanged(pack_catalog_name)) {
        const Result<FileStatus> catalog = file_status(join_path(after.folder(), pack_catalog_name));
        if (after.console().check(catalog)) download.catalog_bytes = catalog->size;
    }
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

void write_difference(JsonWriter& json, const AssetChanges& changes, const Download& download) {
    const auto write_address = [&](const AssetInfo* asset) { json.value(asset->address); };
    json.key("added").array(changes.added, write_address);
    json.key("removed").array(changes.removed, write_address);
    json.key("changed").array(changes.changed, [&](const KeptAsset& asset) { write_address(asset.after); });
    json.records("moved", changes.moved, [&](const KeptAsset& asset) {
        json.field("address", asset.after->address);
        json.field("from", asset.before->bundle);
        json.field("to", asset.after->bundle);
    });
    json.records("download_bundles", download.bundles, [&](const auto& bundle) {
        json.field("name", bundle.first);
        json.field("size", bundle.second);
    });
    json.field("catalog_bytes", download.catalog_bytes);
    json.field("download_bytes", download.bytes());
    json.field("estimated", download.estimated);
}

void print_changes(const Console& console, const AssetChanges& changes) {
    const auto print = [&](Style style, std::string_view mark, const AssetInfo& asset, const std::string& note) {
        console.print("{} {}  {}", console.styled(style, mark), printable(asset.address),
                      console.styled(Style::dim, note));
    };
    for (const AssetInfo* asset : changes.added) print(Style::green, "added  ", *asset, format_size(asset->size));
    for (const AssetInfo* asset : changes.removed) print(Style::red, "removed", *asset, format_size(asset->size));
    for (const auto& [before, after] : changes.changed) {
        print(Style::yellow, "changed", *after, format_size(before->size) + " -> " + format_size(after->size));
    }
    for (const auto& [before, after] : changes.moved) {
        print(Style::dim, "moved  ", *after, fmt::format("[{}] -> [{}]", before->bundle, after->bundle));
    }
    console.print("{} added, {} removed, {} changed.", changes.added.size(), changes.removed.size(),
                  changes.changed.size());
}

void print_download(const Console& console, const Download& download) {
    if (download.bundles.empty() && download.catalog_bytes == 0)
        return console.print("A player would download nothing.");
    console.print("\nA player would download {}{}:", console.styled(Style::bold, format_size(download.bytes())),
                  download.estimated ? " before compression (compare two packs for the exact size)" : "");
    for (const auto& [name, size] : download.bundles) console.print("{:>12}  {}", format_size(size), printable(name));
    if (download.catalog_bytes > 0) console.print("{:>12}  {}", format_size(download.catalog_bytes), pack_catalog_name);
}

}  // namespace

Result<void> run_diff(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto old_input = open_input(arguments.path, console);
    if (!old_input) return old_input.error();
    const auto new_input = open_input(arguments.new_path, console);
    if (!new_input) return new_input.error();
    const Release before{**old_input};
    const Release after{**new_input};

    const AssetChanges changes = compare_assets(before, after);
    const bool both_built = before.input.kind() != InputKind::content && after.input.kind() != InputKind::content;
    const Download download =
        both_built ? measure_download(before.input, after.input) : estimate_download(after, changes);
    if (arguments.json) {
        write_difference(json, changes, download);
    } else {
        print_changes(console, changes);
        print_download(console, download);
    }
    return {};
}

}  // namespace larder::internal::cli

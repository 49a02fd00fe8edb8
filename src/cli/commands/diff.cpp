#include <larder/pack.hpp>

#include "cli/command.hpp"
#include "cli/open.hpp"
#include "cli/sites.hpp"
#include "core/text.hpp"
#include "inspect/difference.hpp"
#include "publish/patch_maker.hpp"

namespace larder::internal::cli {
namespace {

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

/// Nothing unless both are packs whose changed assets can be read.
std::optional<publishing::PatchEstimate> measure_patch(const Input& before, const Input& after, Console& console) {
    if (before.kind() != InputKind::pack || after.kind() != InputKind::pack) return std::nullopt;
    publishing::Job job{{}, {}, step_bars(console, false)};
    const Result<publishing::PatchEstimate> patch = publishing::estimate_patch(before.folder(), after.folder(), job);
    return patch ? std::optional{*patch} : std::nullopt;
}

void report_patch(const publishing::PatchEstimate& patch, const Arguments& arguments, const Console& console,
                  JsonWriter& json) {
    if (arguments.json) {
        json.field("patch_bytes", patch.size.shipped);
        json.field("patch_on_demand_bytes", patch.size.on_demand);
        json.field("patch_estimated", patch.is_rough);
    } else if (patch.size.shipped > 0) {
        console.print(
            "\nAs a published patch, it would be {}{}{}.", patch.is_rough ? "roughly " : "",
            console.styled(Style::bold, format_size(patch.size.shipped)),
            patch.size.on_demand > 0 ? ", and up to " + format_size(patch.size.on_demand) + " on demand" : "");
    }
}

}  // namespace

Result<void> run_diff(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto old_input = open_operand(arguments.path, arguments, console);
    if (!old_input) return old_input.error();
    Arguments without_updates = arguments;
    without_updates.updates.clear();
    const auto new_input = open_operand(arguments.new_path, without_updates, console);
    if (!new_input) return new_input.error();
    const Release before{**old_input};
    const Release after{**new_input};

    const auto [changes, download] = compare(before, after);
    if (arguments.json) {
        write_difference(json, changes, download);
    } else {
        print_changes(console, changes);
        print_download(console, download);
    }
    if (!arguments.updates.empty()) return {};
    if (const auto patch = measure_patch(**old_input, **new_input, console))
        report_patch(*patch, arguments, console, json);
    return {};
}

}  // namespace larder::internal::cli

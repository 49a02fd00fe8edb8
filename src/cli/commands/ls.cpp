#include "cli/absent_bundles.hpp"
#include "cli/command.hpp"
#include "cli/json_records.hpp"
#include "core/text.hpp"
#include "inspect/reading.hpp"

#include <algorithm>

namespace larder::internal::cli {
namespace {

void write_catalog_gaps(JsonWriter& json, const inspect::CatalogGaps& gaps) {
    json.field("stale_bundles", gaps.stale_bundles);
    json.records("absent_assets", gaps.absent_assets, [&](const inspect::AbsentAsset& asset) {
        json.field("keys", asset.keys);
        json.field("labels", asset.labels);
        json.field("bundle", asset.bundle.empty() ? std::nullopt : std::optional{asset.bundle});
    });
}

void write_listing(JsonWriter& json, Input& input, const Inventory& inventory) {
    std::size_t index = 0;
    json.records("assets", inventory.assets, [&](const AssetInfo& asset) {
        json.field("address", asset.address);
        json.field("size", asset.size);
        json.field("bundle", asset.bundle);
        json.field("needs", inventory.targets(index, EdgeKind::need));
        json.field("links", inventory.targets(index, EdgeKind::link));
        if (const auto keys = input.notes(asset).keys; !keys.empty()) json.field("keys", keys);
        if (!asset.labels.empty()) json.field("labels", asset.labels);
        if (!asset.included_by.empty()) json.field("included_by", asset.included_by);
        if (!asset.cooker.empty()) json.key("cooked").object([&] { write_cooking(json, asset); });
        ++index;
    });
    write_bundles(json, inventory.bundles);
    json.records("problems", inventory.problems(), [&](const Problem& problem) { write_problem(json, problem); });
    if (const auto gaps = input.catalog_gaps()) write_catalog_gaps(json, *gaps);
}

void print_bundle_heading(const Console& console, const BundleInfo& bundle, std::size_t assets) {
    const std::string stored =
        bundle.file.empty() ? "" : fmt::format(", {} in {}", format_size(bundle.size), bundle.file);
    console.print(
        "{}  {}", console.styled(Style::bold, bundle.name),
        console.styled(Style::dim, counted(assets, "asset") + stored + (bundle.on_demand ? ", on demand" : "")));
    if (!bundle.dependencies.empty()) {
        console.print("  depends on {}", listed(bundle.dependencies, bundle.dependencies.size()));
    }
}

void print_fact(const Console& console, const std::string& fact) {
    console.print("{:16}{}", "", console.styled(Style::dim, fact));
}

void print_keys_and_labels(const Console& console, const std::vector<std::string>& keys,
                           const std::vector<std::string>& labels) {
    if (!keys.empty()) print_fact(console, "also called " + listed(keys, keys.size()));
    if (!labels.empty()) print_fact(console, "labelled " + listed(labels, labels.size()));
}

void print_absent_assets(const Console& console, std::span<const inspect::AbsentAsset> assets) {
    if (assets.empty()) return;
    console.print("{}", console.styled(Style::bold, "In the catalog, but not in this folder"));
    for (const inspect::AbsentAsset& asset : assets) {
        console.print("{:14}{}", "", printable(asset.keys[0]));
        print_keys_and_labels(console, {asset.keys.begin() + 1, asset.keys.end()}, asset.labels);
        print_fact(console, asset.bundle.empty() ? "built into the player" : "in " + asset.bundle);
    }
    console.print("");
}

void print_asset(const Console& console, Input& input, const Inventory& inventory, std::size_t index) {
    const AssetInfo& asset = inventory.assets[index];
    console.print("{:>12}  {}", format_size(asset.size), printable(asset.address));
    if (!asset.cooker.empty()) print_fact(console, describe_cooking(asset));
    print_keys_and_labels(console, input.notes(asset).keys, asset.labels);
    if (!asset.included_by.empty()) print_fact(console, "included by " + listed(asset.included_by));
    for (const EdgeKind kind : {EdgeKind::need, EdgeKind::link}) {
        for (const std::string_view target : inventory.targets(index, kind)) {
            print_fact(console, fmt::format("{} {}", verb_of(kind), target));
        }
    }
}

void print_cooking_total(const Console& console, std::span<const AssetInfo> assets) {
    std::uint64_t count = 0;
    std::uint64_t before = 0;
    std::uint64_t after = 0;
    for (const AssetInfo& asset : assets) {
        if (asset.cooker.empty()) continue;
        ++count;
        before += asset.source_size;
        after += asset.size;
    }
    if (count == 0) return;
    console.print("Cooked {} of source files into {} of {}.", format_size(before), counted(count, "asset"),
                  format_size(after));
}

void print_listing(const Console& console, Input& input, const Inventory& inventory) {
    const inspect::CatalogGaps gaps = input.catalog_gaps().value_or(inspect::CatalogGaps{});
    const std::vector<std::vector<std::size_t>> members = inventory.assets_by_bundle();
    for (std::size_t bundle = 0; bundle < members.size(); ++bundle) {
        if (bundle < inventory.bundles.size()) {
            print_bundle_heading(console, inventory.bundles[bundle], members[bundle].size());
            if (std::ranges::binary_search(gaps.stale_bundles, inventory.bundles[bundle].name)) {
                console.print("  {} the catalog does not name it", console.styled(Style::yellow, "stale:"));
            }
        } else if (members[bundle].empty()) {
            continue;
        }
        for (const std::size_t asset : members[bundle]) print_asset(console, input, inventory, asset);
        console.print("");
    }
    print_absent_assets(console, gaps.absent_assets);
    const std::vector<Problem> problems = inventory.problems();
    for (const Problem& problem : problems) {
        console.print("{} {}: {}", console.styled(Style::yellow, problem.allowed ? "allowed:" : "problem:"),
                      printable(problem.from), printable(problem.reason()));
    }
    print_cooking_total(console, inventory.assets);
    console.print("{} of {} in {}; {}.", counted(inventory.assets.size(), "asset"),
                  format_size(total_size(inventory.assets)), counted(inventory.bundles.size(), "bundle"),
                  counted(problems.size(), "problem"));
}

}  // namespace

Result<void> run_ls(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    const Inventory inventory = take_inventory(**input);
    if (arguments.json) {
        json.field("kind", to_string((*input)->kind()));
        write_listing(json, **input, inventory);
    } else {
        print_listing(console, **input, inventory);
    }
    report_absent_bundles((*input)->absent_bundles(), arguments, console, json);
    return {};
}

}  // namespace larder::internal::cli

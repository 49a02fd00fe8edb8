#include "cli/command.hpp"
#include "cli/json_records.hpp"
#include "core/text.hpp"
#include "inspect/reading.hpp"

namespace larder::internal::cli {
namespace {

void write_listing(JsonWriter& json, const Inventory& inventory) {
    std::size_t index = 0;
    json.records("assets", inventory.assets, [&](const AssetInfo& asset) {
        json.field("address", asset.address);
        json.field("size", asset.size);
        json.field("bundle", asset.bundle);
        json.field("needs", inventory.targets(index, EdgeKind::need));
        json.field("links", inventory.targets(index, EdgeKind::link));
        if (!asset.labels.empty()) json.field("labels", asset.labels);
        if (!asset.cooker.empty()) json.key("cooked").object([&] { write_cooking(json, asset); });
        ++index;
    });
    write_bundles(json, inventory.bundles);
    json.records("problems", inventory.problems(), [&](const Problem& problem) { write_problem(json, problem); });
}

void print_bundle_heading(const Console& console, const BundleInfo& bundle, std::size_t assets) {
    const std::string stored =
        bundle.file.empty() ? "" : fmt::format(", {} in {}", format_size(bundle.size), bundle.file);
    console.print("{}  {}", console.styled(Style::bold, bundle.name),
                  console.styled(Style::dim, counted(assets, "asset") + stored));
    if (!bundle.dependencies.empty()) {
        console.print("  depends on {}", listed(bundle.dependencies, bundle.dependencies.size()));
    }
}

void print_asset(const Console& console, const Inventory& inventory, std::size_t index) {
    const AssetInfo& asset = inventory.assets[index];
    const auto print_fact = [&](const std::string& fact) {
        console.print("{:16}{}", "", console.styled(Style::dim, fact));
    };
    console.print("{:>12}  {}", format_size(asset.size), printable(asset.address));
    if (!asset.cooker.empty()) print_fact(describe_cooking(asset));
    if (!asset.labels.empty()) print_fact("labelled " + listed(asset.labels, asset.labels.size()));
    for (const EdgeKind kind : {EdgeKind::need, EdgeKind::link}) {
        for (const std::string_view target : inventory.targets(index, kind)) {
            print_fact(fmt::format("{} {}", verb_of(kind), target));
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

void print_listing(const Console& console, const Inventory& inventory) {
    const std::vector<std::vector<std::size_t>> members = inventory.assets_by_bundle();
    for (std::size_t bundle = 0; bundle < members.size(); ++bundle) {
        if (bundle < inventory.bundles.size()) {
            print_bundle_heading(console, inventory.bundles[bundle], members[bundle].size());
        } else if (members[bundle].empty()) {
            continue;
        }
        for (const std::size_t asset : members[bundle]) print_asset(console, inventory, asset);
        console.print("");
    }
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
        write_listing(json, inventory);
    } else {
        print_listing(console, inventory);
    }
    return {};
}

}  // namespace larder::internal::cli

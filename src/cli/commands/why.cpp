#include "cli/command.hpp"
#include "cli/json_records.hpp"
#include "core/text.hpp"
#include "inspect/chains.hpp"

namespace larder::internal::cli {
namespace {

void write_reasons(JsonWriter& json, const Inventory& inventory, const Reasons& reasons) {
    json.field("dependants", reasons.dependants);
    json.field("complete", reasons.complete);
    json.records("chains", reasons.chains, [&](const Chain& chain) {
        json.field("bundle", inventory.assets[chain[0].asset].bundle);
        json.key("addresses").array(chain, [&](const Arc& step) { json.value(inventory.assets[step.asset].address); });
        json.key("edges").array(std::span{chain}.first(chain.size() - 1),
                                [&](const Arc& step) { json.value(name_of(step.kind)); });
    });
}

void print_reasons(const Console& console, const Inventory& inventory, const Reasons& reasons) {
    if (reasons.chains.empty()) console.print("No other asset refers to it.");
    for (const Chain& chain : reasons.chains) {
        console.print("");
        for (std::size_t at = 0; at < chain.size(); ++at) {
            const AssetInfo& asset = inventory.assets[chain[at].asset];
            console.print("{}{}  {}", at == 0 ? "" : fmt::format("  {} ", verb_of(chain[at - 1].kind)),
                          printable(asset.address), console.styled(Style::dim, fmt::format("[{}]", asset.bundle)));
        }
    }
    if (!reasons.complete) {
        console.print("\n{} lead to it; --limit 0 shows every chain.", counted(reasons.dependants, "asset"));
    }
}

}  // namespace

Result<void> run_why(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    const std::vector<AssetInfo> found = find_assets(**input, std::span{&arguments.address, 1});
    if (found.empty()) return {};
    const AssetInfo& asset = found[0];

    Inventory inventory = take_inventory(**input);
    const Reasons reasons = find_reasons(**input, inventory, asset, arguments.limit);
    if (arguments.json) {
        json.field("address", asset.address);
        json.field("bundle", asset.bundle);
        json.field("size", asset.size);
        if (!asset.cooker.empty()) json.key("cooked").object([&] { write_cooking(json, asset); });
        write_reasons(json, inventory, reasons);
    } else {
        console.print("{} ({}) is in the bundle {}.", console.styled(Style::bold, asset.address),
                      format_size(asset.size), printable(asset.bundle));
        if (!asset.cooker.empty()) console.print("It is {}.", printable(describe_cooking(asset)));
        print_reasons(console, inventory, reasons);
    }
    return {};
}

}  // namespace larder::internal::cli

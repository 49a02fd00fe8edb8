#include "cli/command.hpp"
#include "cli/inventory.hpp"
#include "cli/reading.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

void check_edges(const Input& input, const Inventory& inventory) {
    for (std::size_t asset = 0; asset < inventory.assets.size(); ++asset) {
        for (const Edge& edge : inventory.edges[asset]) {
            if (edge.target.empty() || inventory.find_asset(edge.target)) continue;
            // A source may know addresses that it does not list, such as those of sub-assets.
            const Result<AssetInfo> target = input.source()->find(edge.target, {});
            if (!target)
                input.console().fail(target.error().within(edge.target).within(inventory.assets[asset].address));
        }
    }
    // A content folder has warned of these itself, and with the files that might have been meant.
    if (input.kind() == InputKind::content) return;
    for (const Problem& problem : inventory.problems()) {
        if (!problem.allowed) input.console().warn({ErrorCode::not_found, problem.reason(), problem.from});
    }
}

}  // namespace

Result<void> run_verify(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_input(arguments.path, console);
    if (!input) {
        if (arguments.json) json.field("ok", false);
        return input.error();
    }
    // A Unity build is checked bundle by bundle, references too, and first, so that nothing is reported twice.
    const bool by_asset = (*input)->kind() != InputKind::unity;
    if (!by_asset) (*input)->verify({});
    const Inventory inventory = take_inventory(**input);
    if (by_asset) {
        (*input)->verify(inventory.assets);
        check_edges(**input, inventory);
    }
    const std::string warnings = counted(console.warnings().size(), "warning");
    if (arguments.strict && !console.warnings().empty()) {
        console.fail({ErrorCode::invalid_content, warnings + ", and --strict allows none", arguments.path});
    }

    const bool ok = console.errors().empty();
    if (arguments.json) {
        json.field("ok", ok);
        json.field("assets", inventory.assets.size());
        json.field("bundles", inventory.bundles.size());
        json.field("bytes", total_size(inventory.assets));
    } else {
        console.print("{} {}: {} of {} in {}; {}, {}.",
                      console.styled(ok ? Style::green : Style::red, ok ? "OK" : "FAILED"), printable(arguments.path),
                      counted(inventory.assets.size(), "asset"), format_size(total_size(inventory.assets)),
                      counted(inventory.bundles.size(), "bundle"), counted(console.errors().size(), "error"), warnings);
    }
    return {};
}

}  // namespace larder::internal::cli

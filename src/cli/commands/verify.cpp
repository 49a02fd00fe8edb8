#include "inspect/verify.hpp"
#include "cli/absent_bundles.hpp"
#include "cli/command.hpp"
#include "cli/open.hpp"
#include "cli/sites.hpp"
#include "core/text.hpp"
#include "inspect/reading.hpp"
#include "publish/folder_kinds.hpp"

namespace larder::internal::cli {

Result<void> run_verify(const Arguments& arguments, Console& console, JsonWriter& json) {
    if (!arguments.trust.empty() || publishing::is_url(arguments.path) ||
        !publishing::channels_in(arguments.path).empty()) {
        return run_verify_site(arguments, console, json);
    }
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) {
        if (arguments.json) json.field("ok", false);
        return input.error();
    }
    const Inventory inventory = verify_input(**input);
    const std::string warnings = counted(console.warnings().size(), "warning");
    if (arguments.strict && !console.warnings().empty()) {
        console.fail({ErrorCode::invalid_content, warnings + ", and --strict allows none", arguments.path});
    }

    report_absent_bundles((*input)->absent_bundles(), arguments, console, json);
    if (const std::size_t unchecked = arguments.bases.empty() ? (*input)->base_addresses().size() : 0) {
        if (arguments.json) json.field("unchecked_in_base", unchecked);
        if (!arguments.json)
            console.print("It refers to {} of a base; give --base to check that.", counted(unchecked, "file"));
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

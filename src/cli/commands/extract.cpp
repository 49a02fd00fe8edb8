#include "cli/absent_bundles.hpp"
#include "cli/command.hpp"
#include "cli/open.hpp"
#include "cli/output_folder.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {

Result<void> run_extract(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto opened = open_operand(arguments.path, arguments, console);
    if (!opened) return opened.error();
    Input& input = **opened;
    const bool everything = arguments.addresses.empty();
    const std::vector<AssetInfo> assets =
        everything ? list_present_assets(input, arguments, console, json) : find_assets(input, arguments.addresses);

    const ProtectedFiles keep{input, arguments.output};
    OutputFolder out{arguments.output, console, native_name_rules, &keep};
    if (everything || !assets.empty()) {
        if (auto created = create_folders(arguments.output); !created) return created;
        input.extract(assets, everything, out);
    }
    if (arguments.json) {
        json.field("files", out.files());
        json.field("bytes", out.bytes());
    } else {
        console.print("Wrote {} of {} to {}.", counted(out.files(), "file"), format_size(out.bytes()),
                      printable(arguments.output));
    }
    return {};
}

}  // namespace larder::internal::cli

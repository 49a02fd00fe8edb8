#include "cli/open.hpp"

#include "cli/cook_flags.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

FolderOptions folder_options(const Arguments& arguments) {
    return {.scanners = arguments.game.scanners};
}

}  // namespace

Result<std::unique_ptr<Input>> open_operand(const std::string& path, const Arguments& arguments, Console& console) {
    Result<CookOptions> cook = cook_options(arguments, console);
    if (!cook) return cook.error();
    FolderOptions options = folder_options(arguments);
    options.cook = *std::move(cook);
    return open_input(path, options, console);
}

std::string describe_cooking(const AssetInfo& asset) {
    std::string text = "cooked by " + asset.cooker;
    if (!asset.format.empty()) text += " into " + asset.format;
    return asset.source_size == 0 ? text : text + ", from " + format_size(asset.source_size);
}

}  // namespace larder::internal::cli

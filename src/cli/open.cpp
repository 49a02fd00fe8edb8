#include "cli/open.hpp"

#include "cli/cook_flags.hpp"
#include "cli/updated_input.hpp"
#include "content/config.hpp"
#include "core/platform/files.hpp"
#include "core/text.hpp"
#include "live/folder.hpp"
#include "publish/folder_kinds.hpp"

namespace larder::internal::cli {
namespace {

Result<FolderOptions> folder_options(const Arguments& arguments, Console& console) {
    Result<CookOptions> cook = cook_options(arguments, console);
    if (!cook) return cook.error();
    return FolderOptions{.scanners = arguments.game.scanners, .cook = *std::move(cook)};
}

Result<void> refuse_sites_and_updates(const std::string& path) {
    const auto refuse = [&](std::string reason) { return Error{ErrorCode::wrong_format, std::move(reason), path}; };
    if (publishing::is_url(path) && !file_status(path)) {
        return refuse("this command reads no URL; \"fetch\" gives a site's newest release as a pack");
    }
    if (!publishing::channels_in(path).empty()) {
        return refuse("this is a site; \"fetch\" gives its newest release as a pack");
    }
    if (file_status(join_path(path, live::state_name)) && !file_status(join_path(path, config_file_name))) {
        return refuse("this is a player's folder of downloads; give the shipped pack, and this folder after --updates");
    }
    return {};
}

}  // namespace

Result<std::vector<std::shared_ptr<Source>>> open_bases(const Arguments& arguments, Console& console) {
    Result<FolderOptions> options = folder_options(arguments, console);
    if (!options) return options.error();
    for (const std::string& path : arguments.bases) {
        const Result<std::unique_ptr<Input>> base = open_input(path, *options, console);
        if (!base) return base.error();
        options->bases.push_back((*base)->source());
    }
    return std::move(options->bases);
}

Result<std::unique_ptr<Input>> open_operand(const std::string& path, const Arguments& arguments, Console& console) {
    Result<FolderOptions> options = folder_options(arguments, console);
    if (!options) return options.error();
    auto bases = open_bases(arguments, console);
    if (!bases) return bases.error();
    options->bases = *bases;
    if (auto readable = refuse_sites_and_updates(path); !readable) return readable.error();
    Result<std::unique_ptr<Input>> input = open_input(path, *options, console);
    if (input && !arguments.updates.empty()) input = with_updates(*std::move(input), arguments.updates);
    if (input) (*input)->set_bases(*std::move(bases));
    return input;
}

std::string describe_cooking(const AssetInfo& asset) {
    std::string text = "cooked by " + asset.cooker;
    if (!asset.format.empty()) text += " into " + asset.format;
    return asset.source_size == 0 ? text : text + ", from " + format_size(asset.source_size);
}

}  // namespace larder::internal::cli

#include "cli/cook_flags.hpp"

#include "cli/cache_url.hpp"

#include <larder/texture.hpp>

#include <memory>
#include <optional>

namespace larder::internal::cli {
namespace {

Result<void> add_cook_cache(const std::string& place, CookOptions& options) {
    if (place.find("://") != std::string::npos) {
        if (options.team_cache) return Error{ErrorCode::invalid_argument, "--cook-cache takes only one URL"};
        Result<std::shared_ptr<TeamCache>> opened = open_cache_url(place);
        if (!opened) return opened.error();
        options.team_cache = *std::move(opened);
        return {};
    }
    if (!options.cache.empty()) return Error{ErrorCode::invalid_argument, "--cook-cache takes only one folder"};
    options.cache = place;
    return {};
}

}  // namespace

std::vector<Command> with_cook_flags(std::vector<Command> all) {
    const std::vector<Parameter> flags{
        {&Arguments::platform, "--platform", "", "NAME", "Use the [[cook]] tables for this platform"},
        {&Arguments::allow_run, "--allow-run", "", "", "Let larder.toml start programs; only if you trust it"},
        {&Arguments::cook_caches, "--cook-cache", "", "DIR|URL",
         "Where to keep what is cooked; may be given one of each", false, true}};
    for (Command& command : all) command.parameters.insert(command.parameters.end(), flags.begin(), flags.end());
    return all;
}

Result<CookOptions> cook_options(const Arguments& arguments, Console& console) {
    CookOptions options{
        .cookers = {texture_cooker()}, .platform = arguments.platform, .allow_run = arguments.allow_run};
    options.cookers.insert(options.cookers.end(), arguments.game.cookers.begin(), arguments.game.cookers.end());
    for (const std::string& place : arguments.cook_caches) {
        if (auto added = add_cook_cache(place, options); !added) return added.error();
    }
    options.on_progress = [&console, bar = std::make_shared<std::optional<ProgressBar>>()](std::uint64_t done,
                                                                                           std::uint64_t total) {
        if (done == total) return bar->reset();
        if (!*bar) bar->emplace(console, "Cooking", total);
        (*bar)->set(done, total);
    };
    return options;
}

}  // namespace larder::internal::cli

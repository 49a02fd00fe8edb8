#include "builder/tools.hpp"

#include "content/cook/staged.hpp"
#include "pack/location.hpp"

#include <algorithm>

namespace larder::internal::builder {

std::set<pack::Tool> tools_used(const Survey& survey, const BuildOptions& options) {
    std::set<pack::Tool> tools;
    if (options.tools == PackTools::unrecorded) return tools;
    for (const Scanner& scanner : options.scanners) tools.insert({pack::ToolKind::scanner, scanner.glob});
    for (const ContentFile& file : survey.files) {
        if (cook::is_cooked(file) && file.staged->recipe->cooker) {
            tools.insert({pack::ToolKind::cooker, file.staged->recipe->name});
        }
    }
    return tools;
}

Result<void> check_tools(const std::string& output, const BuildOptions& options) {
    const Result<pack::Catalog> earlier = pack::read_catalog_at(output);
    if (!earlier) return {};
    std::string lacking;
    for (const pack::Tool& tool : earlier->tools()) {
        const bool scanner = tool.kind == pack::ToolKind::scanner;
        if (scanner && std::ranges::count(options.scanners, tool.name, &Scanner::glob) > 0) continue;
        if (!scanner && std::ranges::count(options.cook.cookers, tool.name, &Cooker::name) > 0) continue;
        lacking.append(lacking.empty() ? "" : ", ").append(scanner ? "a scanner for \"" : "the cooker \"");
        lacking.append(tool.name).append("\"");
    }
    if (lacking.empty()) return {};
    return Error{ErrorCode::unsupported,
                 "this pack was made with " + lacking +
                     ", which this tool lacks; use the game's own tool, or to go without, --force or remove the pack",
                 output};
}

}  // namespace larder::internal::builder

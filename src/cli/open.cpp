#include "cli/open.hpp"

namespace larder::internal::cli {
namespace {

FolderOptions folder_options(const Arguments& arguments) {
    return {.scanners = arguments.game.scanners};
}

}  // namespace

Result<std::unique_ptr<Input>> open_operand(const std::string& path, const Arguments& arguments, Console& console) {
    return open_input(path, folder_options(arguments), console);
}

}  // namespace larder::internal::cli

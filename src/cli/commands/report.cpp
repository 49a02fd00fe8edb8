#include <larder/pack.hpp>

#include "cli/command.hpp"
#include "cli/protected_files.hpp"
#include "cli/report/page.hpp"
#include "core/address_parts.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

/// The last part of `path`, so that a page that is passed around tells nothing of the machine that made it.
std::string title_for(const std::string& path) {
    std::error_code ignored;
    std::filesystem::path whole = std::filesystem::absolute(to_native(path), ignored).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    return to_utf8(whole.filename());
}

/// An earlier report may be replaced wherever it is. Of other files, only a web page that is not protected may.
Result<void> check_page_path(const Input& input, const std::string& path) {
    const std::string real = real_path(path);
    const std::string name = ascii_lower(file_name_of(real));
    if (name == config_file_name || name == pack_catalog_name) {
        return Error{ErrorCode::invalid_argument, "Larder reads files of this name; give the name of the page to write",
                     path};
    }
    const Result<FileStatus> status = file_status(real);
    if (!status || is_report_page(real)) return {};
    if (status->kind != FileKind::regular) {
        return Error{ErrorCode::io, "not a regular file; give the name of the page to write", path};
    }
    if (auto unprotected = ProtectedFiles{input, path}.check(real); !unprotected) {
        return Error{unprotected.error().code(), unprotected.error().reason(), path};
    }
    if (status->size == 0 || name.ends_with(".html") || name.ends_with(".htm")) return {};
    return Error{ErrorCode::already_exists, "this file is not a web page, so it is not replaced; choose another output",
                 path};
}

Result<void> save_page(const std::string& path, const std::string& page) {
    if (auto created = create_folders(to_utf8(to_native(real_path(path)).parent_path())); !created) return created;
    return save_file(path, std::as_bytes(std::span{page}));
}

}  // namespace

Result<void> run_report(const Arguments& arguments, Console& console, JsonWriter& /*json*/) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    if (auto allowed = check_page_path(**input, arguments.output); !allowed) return allowed;
    const std::string page = make_report_page(**input, console, title_for(arguments.path));
    if (auto saved = save_page(arguments.output, page); !saved) return saved;
    console.print("Wrote {} ({}). Open it in a browser.", printable(arguments.output), format_size(page.size()));
    return {};
}

}  // namespace larder::internal::cli

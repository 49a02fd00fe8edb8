#include "cli/command.hpp"
#include "cli/report/page.hpp"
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

Result<void> save_page(const std::string& path, const std::string& page) {
    // Renaming over a device or a pipe would destroy it.
    if (const auto status = file_status(path); status && status->kind != FileKind::regular) {
        return Error{ErrorCode::io, "not a regular file; give the name of the page to write", path};
    }
    if (const std::string folder = to_utf8(to_native(path).parent_path()); !folder.empty()) {
        if (auto created = create_folders(folder); !created) return created;
    }
    // Through a link, it is the file that is replaced.
    std::error_code failure;
    const std::filesystem::path target = std::filesystem::canonical(to_native(path), failure);
    return write_whole_file(failure ? path : to_utf8(target),
                            [&](const File& file) { return file.write_at(0, std::as_bytes(std::span{page})); });
}

}  // namespace

Result<void> run_report(const Arguments& arguments, Console& console, JsonWriter& /*json*/) {
    const auto input = open_input(arguments.path, console);
    if (!input) return input.error();
    const std::string page = make_report_page(**input, title_for(arguments.path));
    if (auto saved = save_page(arguments.output, page); !saved) return saved;
    console.print("Wrote {} ({}). Open it in a browser.", printable(arguments.output), format_size(page.size()));
    return {};
}

}  // namespace larder::internal::cli

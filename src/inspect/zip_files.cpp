#include "inspect/zip_files.hpp"

#include <larder/zip.hpp>

#include "core/text.hpp"
#include "core/whole_file.hpp"

namespace larder::internal::inspect {

bool is_zip_input(const std::string& path) {
    const Result<FileStatus> status = file_status(path);
    if (!status || status->kind != FileKind::regular) return false;
    const std::string start = first_bytes_of(path, 4);
    return start == "PK\3\4" || start == "PK\5\6" || ascii_lower(path).ends_with(".zip");
}

Result<std::shared_ptr<Source>> open_zip_files(const std::string& path, std::function<void(const Error&)> warn) {
    // Plain reads keep memory small, and turn a file that shrinks under the command into an error.
    return open_zip(path, {.on_warning = std::move(warn), .map = false});
}

}  // namespace larder::internal::inspect

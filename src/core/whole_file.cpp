#include "core/whole_file.hpp"

#include "core/real_path.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <atomic>
#include <random>

namespace larder::internal {
namespace {

constexpr std::string_view temporary_prefix = ".larder-";

/// Hidden, and not to be guessed, so that nothing can be waiting under that name.
std::string temporary_beside(const std::string& path) {
    static std::atomic<std::uint64_t> next = std::uint64_t{std::random_device{}()} << 32U | std::random_device{}();
    return to_utf8(to_native(path).replace_filename(std::string{temporary_prefix} + to_hex(next++)));
}

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_prefix) && name.size() == temporary_prefix.size() + to_hex(0).size() &&
           name.find_first_not_of("0123456789abcdef", temporary_prefix.size()) == std::string_view::npos;
}

/// A writer holds the lock of its temporary file, and the system lets go of it when the process ends.
Result<File> create_held(const std::string& temporary) {
    while (true) {
        Result<File> file = File::lock(temporary);
        // Where there are no locks, nobody can take the file for abandoned either.
        if (!file) return File::create(temporary);
        // Another process may have removed it in the moment before it was locked.
        if (const auto status = file_status(temporary); status || status.error().code() != ErrorCode::not_found) {
            return file;
        }
    }
}

void remove_quietly(const std::string& path) {
    static_cast<void>(remove_file(path));
}

}  // namespace

Result<void> write_whole_file(const std::string& path, const FillFile& fill) {
    const std::string temporary = temporary_beside(path);
    const Result<File> file = create_held(temporary);
    Result<void> written = file ? fill(*file) : Result<void>{file.error()};
    if (written) written = replace_file(temporary, path);
    if (written) return written;
    remove_quietly(temporary);
    const Error& error = written.error();
    return error.address() == temporary ? Error{error.code(), error.reason(), path} : error;
}

void remove_abandoned_files(const std::string& folder, std::span<const FolderEntry> entries) {
    for (const FolderEntry& entry : entries) {
        if (entry.status.kind != FileKind::regular || !is_temporary_name(entry.name)) continue;
        const Result<File> file = File::open(join_path(folder, entry.name));
        if (file && file->try_lock()) remove_quietly(file->path());
    }
}

Result<void> save_file(const std::string& path, std::span<const std::byte> bytes) {
    const std::string target = real_path(path);
    // Renaming over a device or a pipe would destroy it.
    if (const auto status = file_status(target); status && status->kind != FileKind::regular) {
        return Error{ErrorCode::io, "not a regular file", path};
    }
    const std::string folder = to_utf8(to_native(target).parent_path());
    if (const auto entries = list_folder(folder)) remove_abandoned_files(folder, *entries);
    const Result<void> written = write_whole_file(target, [&](const File& file) { return file.write_at(0, bytes); });
    return written ? written : Error{written.error().code(), written.error().reason(), path};
}

std::string first_bytes_of(const std::string& path, std::size_t size) {
    const Result<File> file = File::open(path);
    if (!file) return {};
    std::string start(static_cast<std::size_t>(std::min<std::uint64_t>(size, file->size())), '\0');
    return file->read_at(0, std::as_writable_bytes(std::span{start})) ? start : std::string{};
}

}  // namespace larder::internal

#include "core/platform/files.hpp"

#include <limits>

namespace larder::internal {

std::filesystem::path to_native(std::string_view utf8) {
    return std::u8string{utf8.begin(), utf8.end()};
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string join_path(std::string_view folder, std::string_view name) {
    std::string path{folder};
    if (!path.empty() && !name.empty() && !path.ends_with('/')) path += '/';
    return path += name;
}

Result<File> File::open(const std::string& path) {
    return open_for(path, Access::read);
}

Result<File> File::create(const std::string& path) {
    return open_for(path, Access::overwrite);
}

Result<Bytes> read_file(const std::string& path, std::pmr::memory_resource* memory) {
    const Result<File> file = File::open(path);
    if (!file) return file.error();
    if (file->size() > std::numeric_limits<std::size_t>::max() / 2) {
        return Error{ErrorCode::limit_exceeded, "too large to hold in memory", path};
    }
    ByteBuffer buffer{static_cast<std::size_t>(file->size()), memory};
    if (auto read = file->read_at(0, buffer.span()); !read) return read.error();
    return std::move(buffer).freeze();
}

Result<void> write_file(const std::string& path, std::span<const std::byte> bytes) {
    const Result<File> file = File::create(path);
    if (!file) return file.error();
    return file->write_at(0, bytes);
}

Result<void> remove_tree(const std::string& path) {
    Result<void> removed = remove_file(path);
    if (removed || is_link(path)) return removed;
    const Result<std::vector<FolderEntry>> entries = list_folder(path);
    if (!entries) return removed;
    for (const FolderEntry& entry : *entries) {
        const std::string inner = join_path(path, entry.name);
        static_cast<void>(entry.status.kind == FileKind::folder ? remove_tree(inner) : remove_file(inner));
    }
    return remove_file(path);
}

}  // namespace larder::internal

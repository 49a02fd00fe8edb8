#include "unity/disk.hpp"

#include <deque>
#include <set>

namespace larder::internal::unity {

FileMap files_under(const std::string& root, std::size_t most) {
    FileMap files;
    std::set<std::string> entered;
    for (std::deque<std::string> prefixes{""}; !prefixes.empty() && files.size() < most; prefixes.pop_front()) {
        const std::string& prefix = prefixes.front();
        const std::string folder = prefix.empty() ? root : join_path(root, prefix);
        if (const auto real = canonical_path(folder); real && !entered.insert(*real).second) continue;
        Result<std::vector<FolderEntry>> entries = list_folder(folder);
        if (!entries && prefix.empty()) fail(entries.error());
        if (!entries) continue;
        // A folder goes by its own name sooner than by that of a link to it.
        std::ranges::sort(*entries, {},
                          [](const FolderEntry& entry) { return std::tie(entry.status.kind, entry.name); });
        for (FolderEntry& entry : *entries) {
            if (entry.status.kind == FileKind::symlink) {
                if (const auto target = file_status(join_path(folder, entry.name))) entry.status = *target;
            }
            if (entry.status.kind == FileKind::regular && files.size() < most) {
                files.emplace(prefix + entry.name, entry.status);
            } else if (entry.status.kind == FileKind::folder && !entry.name.starts_with('.')) {
                prefixes.push_back(prefix + entry.name + '/');
            }
        }
    }
    return files;
}

std::size_t folders_in_common(std::string_view left, std::string_view right) {
    return static_cast<std::size_t>(std::count(left.begin(), std::ranges::mismatch(left, right).in1, '/'));
}

std::string start_of_file(const std::string& path, std::size_t size) {
    const Result<File> file = File::open(path);
    if (!file) return {};
    std::string start(static_cast<std::size_t>(std::min<std::uint64_t>(size, file->size())), '\0');
    return file->read_at(0, std::as_writable_bytes(std::span{start})) ? start : std::string{};
}

Bytes map_file(const std::string& path, const Memory& memory) {
    constexpr std::uint64_t smallest_to_map = 32U << 10U;
    const File file = value_of(File::open(path));
    if (file.size() >= smallest_to_map) {
        if (Result<Bytes> mapping = file.map()) return *std::move(mapping);
        memory.check(file.size());
    }
    ByteBuffer buffer{static_cast<std::size_t>(file.size()), memory.resource};
    value_of(file.read_at(0, buffer.span()));
    return std::move(buffer).freeze();
}

}  // namespace larder::internal::unity

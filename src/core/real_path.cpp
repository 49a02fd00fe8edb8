#include "core/real_path.hpp"

#include "core/platform/files.hpp"

namespace larder::internal {

std::string lasting_path(std::string_view path) {
    std::error_code failure;
    const std::filesystem::path absolute = std::filesystem::absolute(to_native(path), failure);
    return failure || path.empty() ? std::string{path} : to_utf8(absolute);
}

std::string real_path(const std::string& path) {
    std::error_code failure;
    const std::filesystem::path whole = std::filesystem::absolute(to_native(path), failure);
    // Part by part, since `weakly_canonical` follows no link that comes after a missing folder and its `..`.
    std::filesystem::path reached = whole.root_path();
    for (const std::filesystem::path& part : whole.relative_path()) {
        if (part.empty() || part == ".") continue;
        reached = part == ".." ? reached.parent_path() : reached / part;
        if (const auto real = canonical_path(to_utf8(reached))) reached = to_native(*real);
    }
    return to_utf8(reached);
}

bool is_within(const std::string& path, const std::string& folder) {
    const std::filesystem::path outer = to_native(real_path(folder));
    for (std::filesystem::path inner = to_native(real_path(path));; inner = inner.parent_path()) {
        // By identity too, for a second mount or another letter case.
        if (inner == outer || is_same_file(to_utf8(inner), to_utf8(outer))) return true;
        if (!inner.has_relative_path()) return false;
    }
}

}  // namespace larder::internal

#include "core/real_path.hpp"

#include "core/platform/files.hpp"

namespace larder::internal {

std::string real_path(const std::string& path) {
    std::error_code failure;
    const std::filesystem::path whole = std::filesystem::absolute(to_native(path), failure);
    // Part by part, since `weakly_canonical` follows no link that comes after a missing folder and its `..`.
    std::filesystem::path reached = whole.root_path();
    for (const std::filesystem::path& part : whole.relative_path()) {
        if (part.empty() || part == ".") continue;
        reached = part == ".." ? reached.parent_path() : reached / part;
        std::filesystem::path real = std::filesystem::canonical(reached, failure);
        if (!failure) reached = std::move(real);
    }
    return to_utf8(reached);
}

bool is_within(const std::string& path, const std::string& folder) {
    const std::filesystem::path outer = to_native(real_path(folder));
    for (std::filesystem::path inner = to_native(real_path(path));; inner = inner.parent_path()) {
        // By identity too, for a second mount or another letter case.
        std::error_code ignored;
        if (inner == outer || std::filesystem::equivalent(inner, outer, ignored)) return true;
        if (!inner.has_relative_path()) return false;
    }
}

}  // namespace larder::internal

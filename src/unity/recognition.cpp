#include "unity/recognition.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "unity/catalog.hpp"
#include "unity/manifests.hpp"

namespace larder::internal::unity {
namespace {

bool has_bundle_extension(std::string_view name) {
    constexpr std::string_view extensions[] = {".ab", ".assetbundle", ".assetbundles", ".bundle", ".unity3d"};
    return std::ranges::count(extensions, ascii_lower(extension_of(name))) > 0;
}

bool starts_a_bundle(std::string_view start, std::string_view name, std::uint64_t size) {
    const std::optional<BundleStart> found = find_bundle_start(start, size);
    return found && (found->offset == 0 || found->ends_with_file || has_bundle_extension(name));
}

/// Text in any encoding has none of these, unless it is UTF-16.
bool is_binary(std::string_view start) {
    return std::ranges::any_of(decode_text(start), [](unsigned char byte) { return byte < '\a'; });
}

/// Addressables writes a `.hash` beside a remote catalog, and `settings.json` beside the player's. An empty file
/// is no other kind of catalog either.
bool is_named_as_catalog(const FileMap& files, const std::string& name) {
    const std::string_view extension = extension_of(name);
    if (!file_name_of(name).starts_with("catalog") || (extension != ".json" && extension != ".bin")) return false;
    return files.at(name).size == 0 || files.contains(name.substr(0, name.size() - extension.size()) + ".hash") ||
           files.contains(name.substr(0, name.size() - file_name_of(name).size()) + "settings.json");
}

}  // namespace

bool is_bundle_file(const std::string& path, std::uint64_t size) {
    return starts_a_bundle(start_of_file(path, bundle_start_size), path, size);
}

std::optional<std::string> why_suspect(const std::string& root, const FileMap& files, const std::string& name,
                                       const std::set<std::string, std::less<>>& extensions) {
    if (file_name_of(name).starts_with('.')) return std::nullopt;
    const std::uint64_t size = files.at(name).size;
    const std::string start = start_of_file(join_path(root, name), bundle_start_size);
    if (is_lfs_pointer(start)) {
        return "it is not read, because it is a Git LFS pointer; run git lfs pull";
    }
    if (const std::optional<BundleStart> inside = find_bundle_start(start, size)) {
        return "it is not read: it has a bundle's signature at byte " + std::to_string(inside->offset) +
               ", but does not end where that bundle does";
    }
    const bool catalog = is_named_as_catalog(files, name);
    // Builds often have no extension, like a README, or one that text files have too.
    const bool like_the_others = extensions.contains(extension_of(name)) && (start.empty() || is_binary(start));
    if (!catalog && !has_bundle_extension(name) && !like_the_others) return std::nullopt;
    const std::string named = catalog ? "it is named like a catalog, but " : "it is named like a bundle, but ";
    if (start.empty()) return named + (size == 0 ? "is empty" : "cannot be opened");
    return named + (catalog ? "does not start like one" : "has no Unity signature") + ", so it is encrypted or damaged";
}

bool looks_like_build(const std::string& path) {
    constexpr std::size_t most_files = 1000;
    const auto is_part = [](const std::string& file, std::uint64_t size) {
        const std::string start = start_of_file(file, bundle_start_size);
        if (file.ends_with(text_manifest_suffix)) return text_manifest_kind(start) != TextManifestKind::none;
        return starts_a_bundle(start, file, size) || starts_like_catalog(start);
    };
    if (const Result<FileStatus> status = file_status(path); status && status->kind == FileKind::regular) {
        return is_part(path, status->size) || is_part(path + std::string{text_manifest_suffix}, 0);
    }
    const Result<FileMap> files = attempt([&] { return files_under(path, most_files); });
    if (!files) return false;
    // A build whose bundles are all encrypted must fail as a build, and not pass for a folder of content.
    const auto named = std::ranges::count_if(*files, [](const auto& file) { return has_bundle_extension(file.first); });
    return 2 * named > std::ssize(*files) || std::ranges::any_of(*files, [&](const auto& file) {
               return is_part(join_path(path, file.first), file.second.size);
           });
}

}  // namespace larder::internal::unity

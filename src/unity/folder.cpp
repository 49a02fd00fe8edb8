#include "unity/folder.hpp"

#include "core/address_parts.hpp"
#include "unity/disk.hpp"
#include "unity/letter_case.hpp"

#include <set>

namespace larder::internal::unity {
namespace {

using FileMap = std::map<std::string, FileStatus>;

/// What output folders, and so manifest bundles, are usually called.
constexpr std::string_view usual_manifest_names[] = {"android",
                                                     "assetbundle",
                                                     "assetbundles",
                                                     "ios",
                                                     "linux",
                                                     "osx",
                                                     "standalonelinux64",
                                                     "standaloneosx",
                                                     "standaloneosxuniversal",
                                                     "standalonewindows",
                                                     "standalonewindows64",
                                                     "streamingassets",
                                                     "webgl",
                                                     "windows"};

std::string without_extension(std::string_view name) {
    return std::string{name.substr(0, name.size() - extension_of(name).size())};
}

/// "ui.bundle" for "ui_<32 hex digits>.bundle".
std::string without_hash(std::string name) {
    constexpr std::size_t digits = 32;
    for (const std::size_t end : {name.size(), name.size() - extension_of(name).size()}) {
        if (end > digits + 1 && name[end - digits - 1] == '_' &&
            std::min(name.find_first_not_of("0123456789abcdef", end - digits), name.size()) >= end) {
            return name.erase(end - digits - 1, digits + 1);
        }
    }
    return name;
}

struct BuildManifest {
    std::string bundle;
    std::vector<Listing> listings;
};

/// Finds the manifest of a whole build. Unity names it after the output folder, which may have been renamed since.
class ManifestFinder {
public:
    ManifestFinder(const std::string& root, const FileMap& files, const Memory& memory) : root_(root), memory_(memory) {
        for (const auto& [name, status] : files) {
            if (name.find('/') == std::string::npos) top_level_.emplace(name, status);
        }
    }

    std::optional<BuildManifest> find() const {
        std::error_code ignored;
        const std::string own_name = to_utf8(std::filesystem::canonical(to_native(root_), ignored).filename());
        if (auto found = read_either(own_name)) return found;
        for (const std::string& name : named_by_text_manifests()) {
            if (auto found = read_either(name)) return found;
        }
        for (const std::string& name : likely_names()) {
            if (auto found = read_binary(name)) return found;
        }
        return std::nullopt;
    }

private:
    TextManifestKind kind_of(const std::string& name) const {
        const std::string file = name + std::string{text_manifest_suffix};
        if (!top_level_.contains(file)) return TextManifestKind::none;
        return text_manifest_kind(start_of_file(join_path(root_, file), 1024));
    }

    /// The newest first, since earlier builds into the folder leave theirs behind.
    std::vector<std::string> named_by_text_manifests() const {
        std::multimap<std::int64_t, std::string, std::greater<>> by_age;
        for (const auto& [file, status] : top_level_) {
            const std::string name = without_extension(file);
            if (file.ends_with(text_manifest_suffix) && kind_of(name) == TextManifestKind::of_build) {
                by_age.emplace(status.modified_ns, name);
            }
        }
        std::vector<std::string> names;
        for (const auto& [age, name] : by_age) names.push_back(name);
        return names;
    }

    /// With nothing else to go by: the usual names, then small files with no extension, then other small files.
    std::vector<std::string> likely_names() const {
        constexpr std::size_t most = 64;
        std::set<std::tuple<bool, bool, std::uint64_t, std::string>> ranked;
        for (const auto& [name, status] : top_level_) {
            if (name.ends_with(text_manifest_suffix) || kind_of(name) == TextManifestKind::of_bundle) continue;
            const bool usual = std::ranges::count(usual_manifest_names, fold_case(name)) > 0;
            ranked.emplace(!usual, !extension_of(name).empty(), status.size, name);
        }
        std::vector<std::string> names;
        for (auto next = ranked.begin(); next != ranked.end() && names.size() < most; ++next) {
            names.push_back(std::get<std::string>(*next));
        }
        return names;
    }

    // Damage is not reported here: the manifests are read again like any other file of the build.
    std::optional<BuildManifest> read_binary(const std::string& name) const {
        if (!top_level_.contains(name)) return std::nullopt;
        auto read = attempt([&] { return read_manifest({name, map_file(join_path(root_, name), memory_), memory_}); });
        if (!read || !*read) return std::nullopt;
        return BuildManifest{name, std::move(**read)};
    }

    std::optional<BuildManifest> read_either(const std::string& name) const {
        const TextManifestKind kind = kind_of(name);
        if (kind == TextManifestKind::of_bundle) return std::nullopt;
        if (auto found = read_binary(name); found || kind == TextManifestKind::none) return found;
        const std::string path = join_path(root_, name + std::string{text_manifest_suffix});
        auto read = attempt([&] { return parse_text_manifest(map_file(path, memory_).text()).listings; });
        if (!read || !*read) return std::nullopt;
        return BuildManifest{name, std::move(**read)};
    }

    const std::string& root_;
    const Memory& memory_;
    FileMap top_level_;
};

}  // namespace

void fail_ambiguous(std::string_view name, const std::vector<std::string>& choices) {
    constexpr std::size_t most_shown = 32;
    std::string reason = '"' + std::string{name} + "\" could mean any of ";
    for (std::size_t index = 0; index < std::min(choices.size(), most_shown); ++index) {
        reason += (index == 0 ? "\"" : ", \"") + choices[index] + '"';
    }
    if (choices.size() > most_shown) reason += " and " + std::to_string(choices.size() - most_shown) + " more";
    fail(ErrorCode::ambiguous, reason);
}

Folder::Folder(const std::string& path, std::vector<std::string> variants, const Memory& memory)
    : root_(path), variants_(std::move(variants)) {
    const FileStatus status = value_of(file_status(path));
    if (status.kind == FileKind::folder) {
        list_bundles(memory);
    } else if (status.kind == FileKind::regular) {
        list_single_bundle(path, status.size);
    }
    if (bundles_.empty()) fail(ErrorCode::wrong_format, "there is no Unity bundle here");
    for (std::size_t index = 0; index < bundles_.size(); ++index) {
        const std::string lower = fold_case(bundles_[index].name);
        by_lower_name_.emplace(lower, index);
        for (const std::string& name :
             std::set{without_extension(lower), without_hash(lower), without_extension(without_hash(lower))}) {
            if (name != lower && bundles_[index].present) by_short_name_.emplace(name, index);
        }
    }
}

void Folder::list_single_bundle(const std::string& path, std::uint64_t size) {
    const std::filesystem::path native = to_native(path);
    single_ = true;
    root_ = native.has_parent_path() ? to_utf8(native.parent_path()) : ".";
    BundleFile bundle{.name = to_utf8(native.filename()), .size = size};
    const std::string text = bundle.name + std::string{text_manifest_suffix};
    if (text_manifest_kind(start_of_file(join_path(root_, text), 1024)) != TextManifestKind::none) {
        bundle.text_manifest = text;
    }
    if (!bundle.text_manifest.empty() || has_bundle_signature(start_of_file(path, signature_size))) {
        bundles_.push_back(std::move(bundle));
    }
}

void Folder::list_bundles(const Memory& memory) {
    const FileMap files = files_under(root_);
    std::map<std::string, std::string> by_lower;
    for (const auto& [name, status] : files) by_lower.emplace(fold_case(name), name);
    const auto file_called = [&](const std::string& name) {
        if (files.contains(name)) return name;
        const auto found = by_lower.find(fold_case(name));
        return found == by_lower.end() ? std::string{} : found->second;
    };

    std::map<std::string, BundleFile> found;
    if (std::optional<BuildManifest> manifest = ManifestFinder{root_, files, memory}.find()) {
        has_manifest_ = true;
        if (files.contains(manifest->bundle)) manifest->listings.push_back({.name = manifest->bundle});
        for (Listing& listing : manifest->listings) {
            const std::string file = file_called(listing.name);
            BundleFile& bundle = found[file.empty() ? listing.name : file];
            bundle = {.present = !file.empty(), .listing = std::move(listing)};
        }
    }
    for (const auto& [name, status] : files) {
        if (found.contains(name) || name.ends_with(text_manifest_suffix)) continue;
        // Without its signature, a file is still a bundle if Unity wrote a manifest for it.
        const std::string text = file_called(name + std::string{text_manifest_suffix});
        if (has_bundle_signature(start_of_file(join_path(root_, name), signature_size)) ||
            (!text.empty() &&
             text_manifest_kind(start_of_file(join_path(root_, text), 1024)) != TextManifestKind::none)) {
            found[name] = {};
        }
    }
    for (auto& [name, bundle] : found) {
        bundle.name = name;
        if (bundle.present) bundle.size = files.at(name).size;
        for (const std::string& base : {name, without_hash(name)}) {
            if (bundle.text_manifest.empty())
                bundle.text_manifest = file_called(base + std::string{text_manifest_suffix});
        }
        bundles_.push_back(std::move(bundle));
    }
}

std::optional<std::size_t> Folder::find(std::string_view name) const {
    const auto exact = std::ranges::lower_bound(bundles_, name, std::less<>{}, &BundleFile::name);
    if (exact != bundles_.end() && exact->name == name) return static_cast<std::size_t>(exact - bundles_.begin());
    const auto [first, last] = by_lower_name_.equal_range(fold_case(name));
    if (first == last || std::next(first) != last) return std::nullopt;
    return first->second;
}

std::optional<std::size_t> Folder::find_variant(std::string_view base) const {
    for (const std::string& variant : variants_) {
        const std::string name = std::string{base} + '.' + variant;
        if (const auto found = find(name); found && bundles_[*found].present) return found;
        const auto [first, last] = by_short_name_.equal_range(fold_case(name));
        if (first != last && std::next(first) == last) return first->second;
    }
    return std::nullopt;
}

std::optional<std::size_t> Folder::find_loosely(std::string_view name) const {
    if (const auto found = find(name)) return found;
    if (const auto found = find_variant(name)) return found;
    for (const auto* index : {&by_lower_name_, &by_short_name_}) {
        const auto [first, last] = index->equal_range(fold_case(name));
        std::vector<std::string> choices;
        for (auto next = first; next != last; ++next) choices.push_back(bundles_[next->second].name);
        if (choices.size() == 1) return first->second;
        if (!choices.empty()) fail_ambiguous(name, choices);
    }
    return std::nullopt;
}

std::size_t Folder::preferred_variant(std::size_t bundle) const {
    const BundleFile& file = bundles_[bundle];
    const bool may_be_variant = !file.listing || file.listing->is_variant.value_or(true);
    if (variants_.empty() || !may_be_variant || extension_of(file.name).empty()) return bundle;
    return find_variant(without_extension(without_hash(file.name))).value_or(bundle);
}

std::string Folder::name_from_build_path(std::string path) const {
    std::ranges::replace(path, '\\', '/');
    std::string_view rest = std::string_view{path}.substr(path.size() - std::min(path.size(), max_address_size));
    while (true) {
        if (const auto found = find(rest)) return bundles_[*found].name;
        const auto [first, last] = by_short_name_.equal_range(fold_case(rest));
        for (auto next = first; next != last; ++next) {
            const std::string& name = bundles_[next->second].name;
            if (without_hash(fold_case(name)) == next->first) return name;
        }
        const std::size_t slash = rest.find('/');
        if (slash == std::string_view::npos) return std::string{rest};
        rest.remove_prefix(slash + 1);
    }
}

}  // namespace larder::internal::unity

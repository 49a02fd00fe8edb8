#include "unity/folder.hpp"

#include "core/address_parts.hpp"
#include "unity/disk.hpp"
#include "unity/letter_case.hpp"
#include "unity/manifest_finder.hpp"
#include "unity/recognition.hpp"

#include <set>

namespace larder::internal::unity {
namespace {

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

/// Finds the files that a manifest names, whatever their letter case has become.
class FileNames {
public:
    explicit FileNames(const FileMap& files) : files_(files) {
        for (const auto& [name, status] : files) by_lower_.emplace(fold_case(name), name);
    }

    /// Empty if there is none.
    std::string called(const std::string& name) const {
        if (files_.contains(name)) return name;
        const auto found = by_lower_.find(fold_case(name));
        return found == by_lower_.end() ? std::string{} : found->second;
    }

    /// The name of a bundle's text manifest; empty if it has none.
    std::string text_manifest_of(const std::string& bundle) const {
        const std::string own = called(bundle + std::string{text_manifest_suffix});
        return own.empty() ? called(without_hash(bundle) + std::string{text_manifest_suffix}) : own;
    }

private:
    const FileMap& files_;
    std::map<std::string, std::string> by_lower_;
};

TextManifestKind kind_of_text(const std::string& root, const std::string& name) {
    return name.empty() ? TextManifestKind::none : text_manifest_kind(start_of_file(join_path(root, name), 1024));
}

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
        list_bundles(memory, {});
    } else if (status.kind == FileKind::regular) {
        const std::filesystem::path native = to_native(path);
        const std::string name = to_utf8(native.filename());
        root_ = native.has_parent_path() ? to_utf8(native.parent_path()) : ".";
        single_ = !starts_like_catalog(start_of_file(path, catalog_start_size));
        single_ ? list_single_bundle(name, status.size) : list_bundles(memory, name);
    }
    if (bundles_.empty() && !errors_.empty()) fail(errors_[0]);
    if (bundles_.empty() && addressables_.catalogs().empty()) {
        fail(ErrorCode::wrong_format,
             "there is no Unity bundle here" + (warnings_.empty() ? "" : "; " + warnings_[0].message()));
    }
    for (std::size_t index = 0; index < bundles_.size(); ++index) {
        const std::string lower = fold_case(bundles_[index].name);
        by_lower_name_.emplace(lower, index);
        for (const std::string& name :
             std::set{without_extension(lower), without_hash(lower), without_extension(without_hash(lower))}) {
            if (name != lower && (bundles_[index].present || bundles_[index].is_in_catalog()))
                by_short_name_.emplace(name, index);
        }
    }
}

void Folder::list_single_bundle(const std::string& name, std::uint64_t size) {
    BundleFile bundle{.name = name, .size = size};
    const std::string text = name + std::string{text_manifest_suffix};
    if (kind_of_text(root_, text) != TextManifestKind::none) bundle.text_manifest = text;
    if (!bundle.text_manifest.empty() || is_bundle_file(join_path(root_, name), size)) {
        bundles_.push_back(std::move(bundle));
    }
}

void Folder::list_bundles(const Memory& memory, const std::string& only_catalog) {
    const FileMap files = files_under(root_);
    const FileNames names{files};
    std::map<std::string, BundleFile> found;
    const auto add_listed = [&](Listing listing) {
        const std::string file = names.called(listing.name);
        BundleFile& bundle = found[file.empty() ? listing.name : file];
        bundle = {.present = !file.empty(), .listing = std::move(listing)};
        has_manifest_ = true;
    };

    addressables_ = {files, only_catalog.empty() ? possible_catalogs(files) : std::vector{only_catalog},
                     [&](const std::string& name) { return read_catalog_file(join_path(root_, name), memory); }};
    errors_ = addressables_.errors();
    // Looking for a manifest opens bundles, and Addressables writes none.
    const bool has_texts =
        std::ranges::any_of(files, [](const auto& file) { return file.first.ends_with(text_manifest_suffix); });
    if (has_texts || !addressables_.covers("")) {
        if (std::optional<BuildManifest> manifest = find_manifest(root_, files, memory, errors_)) {
            if (files.contains(manifest->bundle)) add_listed({.name = manifest->bundle});
            for (Listing& listing : manifest->listings) add_listed(std::move(listing));
        }
    }
    for (const auto& [name, listing] : addressables_.bundles()) add_listed(listing);

    std::vector<std::string> others;
    for (const auto& [name, status] : files) {
        if (found.contains(name)) continue;
        // Without its signature, a file is still a bundle if Unity wrote a manifest for it.
        const bool is_text = name.ends_with(text_manifest_suffix);
        const bool has_text = !is_text && kind_of_text(root_, names.text_manifest_of(name)) != TextManifestKind::none;
        const bool is_catalog = addressables_.catalogs().contains(name);
        if (has_text || (!is_text && is_bundle_file(join_path(root_, name), status.size))) {
            found[name].stale = !has_text && !is_catalog && addressables_.covers(name);
        } else if (!is_catalog) {
            others.push_back(name);
        }
    }
    for (auto& [name, bundle] : found) {
        bundle.name = name;
        if (bundle.present) bundle.size = files.at(name).size;
        bundle.text_manifest = names.text_manifest_of(name);
        bundles_.push_back(std::move(bundle));
    }
    warn_of_unread(files, others);
}

void Folder::warn_of_unread(const FileMap& files, const std::vector<std::string>& others) {
    std::set<std::string, std::less<>> extensions;
    std::set<std::string_view> texts_in_use;
    for (const BundleFile& bundle : bundles_) {
        extensions.emplace(extension_of(bundle.name));
        texts_in_use.insert(bundle.text_manifest);
    }
    for (const std::string& name : others) {
        if (!name.ends_with(text_manifest_suffix)) {
            if (auto why = why_suspect(root_, files, name, extensions)) {
                warnings_.emplace_back(ErrorCode::wrong_format, *std::move(why), name);
            }
        } else if (!has_manifest_ && !texts_in_use.contains(name) &&
                   kind_of_text(root_, name) == TextManifestKind::of_bundle) {
            warnings_.emplace_back(ErrorCode::missing_bundle, "the bundle that it describes is not in the folder",
                                   name);
        }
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
        const bool all_stale = std::all_of(first, last, [&](const auto& fit) { return bundles_[fit.second].stale; });
        for (auto next = first; next != last; ++next) {
            if (all_stale || !bundles_[next->second].stale) choices.push_back(bundles_[next->second].name);
        }
        if (choices.size() == 1) return find(choices[0]);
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

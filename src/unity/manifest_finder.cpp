#include "unity/manifest_finder.hpp"

#include "core/address_parts.hpp"
#include "unity/letter_case.hpp"

#include <set>

namespace larder::internal::unity {
namespace {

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

class ManifestFinder {
public:
    ManifestFinder(const std::string& root, const FileMap& files, const Memory& memory, std::vector<Error>& errors)
        : errors_(errors), root_(root), memory_(memory) {
        for (const auto& [name, status] : files) {
            if (name.find('/') == std::string::npos) top_level_.emplace(name, status);
        }
    }

    std::optional<BuildManifest> find() const {
        const std::string own_name = to_utf8(to_native(canonical_path(root_).value_or("")).filename());
        if (auto found = read_either(own_name)) return found;
        for (const std::string& name : named_by_text_manifests()) {
            if (name == own_name) continue;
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
            const std::string name{stem_of(file)};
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
        const std::string file = name + std::string{text_manifest_suffix};
        auto read =
            attempt([&] { return parse_text_manifest(map_file(join_path(root_, file), memory_).text()).listings; });
        // Beside a manifest bundle, the text is checked with that bundle.
        if (!read && !top_level_.contains(name)) errors_.push_back(read.error().within(file));
        if (!read || !*read) return std::nullopt;
        for (Listing& listing : **read) listing.listed_in = file;
        return BuildManifest{name, std::move(**read)};
    }

    std::vector<Error>& errors_;
    const std::string& root_;
    const Memory& memory_;
    FileMap top_level_;
};

/// With its option to append the hash, the Scriptable Build Pipeline renames the files, but lists them as they were.
void follow_appended_hashes(std::vector<Listing>& listings, const FileMap& files) {
    std::map<std::string, std::string> renamed;
    for (Listing& listing : listings) {
        for (const std::size_t end : {listing.name.size(), listing.name.size() - extension_of(listing.name).size()}) {
            std::string hashed = std::string{listing.name}.insert(end, '_' + listing.hash);
            if (files.contains(listing.name) || !files.contains(hashed)) continue;
            renamed.emplace(listing.name, hashed);
            listing.name = std::move(hashed);
            break;
        }
    }
    for (Listing& listing : listings) {
        for (std::string& dependency : listing.dependencies) {
            if (const auto found = renamed.find(dependency); found != renamed.end()) dependency = found->second;
        }
    }
}

}  // namespace

std::optional<BuildManifest> find_manifest(const std::string& root, const FileMap& files, const Memory& memory,
                                           std::vector<Error>& errors) {
    std::optional<BuildManifest> manifest = ManifestFinder{root, files, memory, errors}.find();
    if (manifest) follow_appended_hashes(manifest->listings, files);
    return manifest;
}

}  // namespace larder::internal::unity

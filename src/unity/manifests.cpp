#include "unity/manifests.hpp"

#include "core/text.hpp"
#include "unity/classes.hpp"
#include "unity/field.hpp"

#include <yaml-cpp/yaml.h>

#include <map>

namespace larder::internal::unity {
namespace {

std::vector<Listing> read_listings(const Field& root) {
    std::map<std::int64_t, Listing> by_index;
    root["AssetBundleNames"].for_each([&](const Field& item) {
        by_index[item["first"].integer()] = {.name = std::string{item["second"].text()}, .is_variant = false};
    });
    const auto listing_at = [&](const Field& index) -> Listing& {
        const auto found = by_index.find(index.integer());
        if (found == by_index.end()) fail_damaged("the manifest refers to a bundle that it does not name");
        if (found->second.name.size() > 1024) fail_damaged("the manifest has a name that is longer than any path");
        return found->second;
    };
    if (const auto variants = root.find("AssetBundlesWithVariant")) {
        variants->for_each([&](const Field& index) { listing_at(index).is_variant = true; });
    }
    root["AssetBundleInfos"].for_each([&](const Field& item) {
        Listing& listing = listing_at(item["first"]);
        listing.hash = hex_of(item["second"]["AssetBundleHash"].flat_bytes());
        item["second"]["AssetBundleDependencies"].for_each(
            [&](const Field& index) { listing.dependencies.push_back(listing_at(index).name); });
    });
    std::vector<Listing> listings;
    listings.reserve(by_index.size());
    for (auto& [index, listing] : by_index) listings.push_back(std::move(listing));
    return listings;
}

constexpr const char* classic_section = "AssetBundleManifest";
constexpr const char* scriptable_section = "CompatibilityAssetBundleManifest";

std::string_view trimmed(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    return text.substr(std::min(text.size(), text.find_first_not_of(" \t")));
}

/// The Scriptable Build Pipeline only imitates YAML. It quotes no name, and may write `{}` before a list.
std::string scriptable_line_as_yaml(std::string_view line) {
    const std::size_t colon = line.find(':');
    if (colon == std::string_view::npos) return std::string{line};
    const std::string_view key = trimmed(line.substr(0, colon));
    const std::string_view value = trimmed(line.substr(colon + 1));
    std::string yaml{line.substr(0, colon + 1)};
    if (key == "Dependencies" && value == "{}") return yaml;
    if (key != "Name" && !key.starts_with("Dependency_")) return std::string{line};
    yaml += " '";
    for (const char letter : value) yaml.append(letter == '\'' ? 2 : 1, letter);
    return yaml + '\'';
}

/// Unity writes asset paths and class names with no regard for YAML's quoting rules, so the sections that hold them
/// are blanked. Lines keep their numbers.
std::string wanted_sections(std::string_view text) {
    std::string kept;
    std::string_view section;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(text.size(), line.size() + 1));
        if (line.find_first_not_of(" -\t\r") == 0) section = line.substr(0, line.find(':'));
        if (section == scriptable_section) {
            kept += scriptable_line_as_yaml(line);
        } else if (section == "CRC" || section == "Hashes" || section == "Dependencies" || section == classic_section) {
            kept += line;
        }
        kept += '\n';
    }
    return kept;
}

YAML::Node member(const YAML::Node& map, const char* key) {
    return map.IsMap() && map[key] ? map[key] : YAML::Node{};
}

/// Aliases could make a short file name any number of bundles, and Unity writes none.
std::vector<std::string> names_in(const YAML::Node& node, std::size_t& room) {
    std::vector<std::string> names;
    for (const auto& item : node) {
        names.push_back((node.IsMap() ? item.second : item).as<std::string>());
        if (names.back().size() >= room) fail_damaged("it uses YAML aliases");
        room -= names.back().size() + 1;
    }
    return names;
}

TextManifest read_text_manifest(const YAML::Node& root, std::size_t room) {
    TextManifest manifest;
    if (root.IsMap() && root["CRC"]) manifest.crc = root["CRC"].as<std::uint32_t>();
    for (const char* section : {classic_section, scriptable_section}) {
        const YAML::Node build = member(root, section);
        if (!build.IsMap()) continue;
        manifest.listings.emplace();
        for (const auto& info : member(build, "AssetBundleInfos")) {
            if (!info.second || !member(info.second, "Name").IsScalar()) fail_damaged("a bundle in it has no name");
            const YAML::Node crc = member(info.second, "CRC");
            manifest.listings->push_back({.name = info.second["Name"].Scalar(),
                                          .hash = member(info.second, "Hash").Scalar(),
                                          .dependencies = names_in(member(info.second, "Dependencies"), room),
                                          .crc = crc.IsNull() ? 0 : crc.as<std::uint32_t>()});
        }
    }
    manifest.hash = member(member(member(root, "Hashes"), "AssetFileHash"), "Hash").Scalar();
    if (const YAML::Node paths = member(root, "Dependencies"); paths.IsSequence()) {
        manifest.dependencies = names_in(paths, room);
    }
    return manifest;
}

}  // namespace

std::optional<std::vector<Listing>> read_manifest(const Bundle& bundle) {
    for (const Asset& asset : bundle.contents().assets) {
        const std::optional<Object> object = asset.objects.empty() ? std::nullopt : bundle.find(asset.objects[0]);
        if (!object || object->class_id() != class_ids::manifest) continue;
        const ObjectData data = bundle.read(*object);
        return read_listings(Field{data});
    }
    return std::nullopt;
}

TextManifest parse_text_manifest(std::string_view file) {
    if (text_manifest_kind(file.substr(0, 1024)) == TextManifestKind::none) {
        fail_damaged("it does not start with ManifestFileVersion");
    }
    const std::string text = wanted_sections(decode_text(file));
    try {
        return read_text_manifest(YAML::Load(text), text.size());
    } catch (const YAML::Exception& problem) {
        fail_damaged("line " + std::to_string(problem.mark.line + 1) + ": " + problem.msg);
    }
}

TextManifestKind text_manifest_kind(std::string_view start) {
    const std::string text = decode_text(start);
    if (text.find("ManifestFileVersion:") == std::string::npos) return TextManifestKind::none;
    const auto has = [&](const char* section) {
        return text.find('\n' + std::string{section} + ':') != std::string::npos;
    };
    return has(classic_section) || has(scriptable_section) ? TextManifestKind::of_build : TextManifestKind::of_bundle;
}

}  // namespace larder::internal::unity

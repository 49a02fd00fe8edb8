#include "catalog_writer.hpp"

#include <algorithm>

namespace larder::test::unity {
namespace {

constexpr std::uint32_t no_offset = UINT32_MAX;
const std::string providers_namespace = "UnityEngine.ResourceManagement.ResourceProviders.";

/// Bundles and assets alike.
struct Place {
    std::string key;
    std::string id;
    std::string provider;
    std::string type;
    std::vector<std::size_t> dependencies;
    const CatalogBundle* data;
};

struct Tables {
    explicit Tables(const CatalogSpec& catalog) {
        for (const CatalogBundle& bundle : catalog.bundles) {
            keys[bundle.key].push_back(places.size());
            places.push_back({bundle.key,
                              bundle.id,
                              providers_namespace + "AssetBundleProvider",
                              providers_namespace + "IAssetBundleResource",
                              {},
                              bundle.has_data ? &bundle : nullptr});
        }
        for (const CatalogAsset& asset : catalog.assets) {
            keys[asset.key].push_back(places.size());
            for (const std::string& key : asset.other_keys) keys[key].push_back(places.size());
            const char* provider = asset.bundles.empty() ? "LegacyResourcesProvider" : "BundledAssetProvider";
            places.push_back({asset.key, asset.id, providers_namespace + provider, asset.type, asset.bundles, nullptr});
        }
    }

    std::vector<Place> places;
    std::map<std::string, std::vector<std::size_t>> keys;
};

bool is_ascii(const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

/// For letters of up to three bytes.
std::string utf16(const std::string& text) {
    Out out{false};
    for (std::size_t at = 0; at < text.size();) {
        unsigned point = static_cast<unsigned char>(text[at++]);
        const unsigned more = point < 0x80 ? 0 : point < 0xe0 ? 1 : 2;
        if (more > 0) point &= 0x3fU >> more;
        for (unsigned left = more; left > 0; --left) point = point << 6U | (static_cast<unsigned>(text[at++]) & 0x3fU);
        out.number(point, 2);
    }
    return out.bytes;
}

std::string json_text(const std::string& text) {
    std::string written = "\"";
    for (const char letter : text) written.append(letter == '\\' || letter == '"' ? "\\" : "") += letter;
    return written + '"';
}

std::string base64(const std::string& bytes) {
    const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string three = bytes.substr(at, 3);
        unsigned bits = 0;
        for (const char byte : (three + std::string(2, '\0')).substr(0, 3))
            bits = bits << 8U | static_cast<unsigned char>(byte);
        for (std::size_t digit = 0; digit < 4; ++digit) {
            text += digit <= three.size() ? digits[bits >> (18 - 6 * digit) & 63U] : '=';
        }
    }
    return json_text(text);
}

/// A JSON array in which each item is once.
struct Table {
    std::size_t add(const std::string& item) {
        const auto [known, fresh] = places.emplace(item, places.size());
        if (fresh) text += (text.empty() ? "" : ",") + item;
        return known->second;
    }

    std::map<std::string, std::size_t> places;
    std::string text;
};

void write_bundle_data(Out& extra, const CatalogBundle& bundle) {
    std::string hash;
    while (hash.size() < 32) hash += "ab";
    const std::string json = utf16(R"({"m_Hash":")" + hash + R"(","m_Crc":)" + std::to_string(bundle.crc) +
                                   R"(,"m_BundleName":"own_name","m_BundleSize":)" + std::to_string(bundle.size) + '}');
    const std::string type = providers_namespace + "AssetBundleRequestOptions";
    extra.number(7, 1).number(5, 1).raw("Unity").number(type.size(), 1).raw(type).number(json.size(), 4).raw(json);
}

class BinaryWriter {
public:
    explicit BinaryWriter(int version) : version_(version) { out_.number(0x0de38942, 4).number(version, 4).zeros(24); }

    std::string write(const Tables& tables) {
        std::vector<std::uint32_t> locations;
        const auto list = [&](const std::vector<std::size_t>& places) {
            std::vector<std::uint32_t> offsets(places.size());
            std::ranges::transform(places, offsets.begin(), [&](std::size_t place) { return locations.at(place); });
            return places.empty() ? no_offset : sized(words(offsets));
        };
        for (const Place& place : tables.places) {
            locations.push_back(record({text(place.key, '/'), text(place.id, '/'), text(place.provider, '.'),
                                        list(place.dependencies), 0, data(place.data), type(place.type)}));
        }
        std::vector<std::uint32_t> pairs{record({type("System.Int32"), no_offset}), list({0})};
        for (const auto& [key, places] : tables.keys) {
            const std::uint32_t value = stored(words({text(key, '_')}) + utf16("_"));
            pairs.insert(pairs.end(), {record({type("System.String"), value}), list(places)});
        }
        const std::uint32_t table = sized(words(pairs));
        return out_.bytes.replace(8, 4, words({table}));
    }

private:
    static std::string words(const std::vector<std::uint32_t>& values) {
        Out out{false};
        for (const std::uint32_t value : values) out.number(value, 4);
        return out.bytes;
    }

    std::uint32_t stored(const std::string& bytes) {
        const auto [known, fresh] = offsets_.emplace(bytes, static_cast<std::uint32_t>(out_.bytes.size()));
        if (fresh) out_.raw(bytes);
        return known->second;
    }
    std::uint32_t record(const std::vector<std::uint32_t>& values) { return stored(words(values)); }
    std::uint32_t sized(const std::string& bytes) {
        return stored(Out{false}.number(bytes.size(), 4).raw(bytes).bytes) + 4;
    }
    std::uint32_t plain(const std::string& part) {
        return is_ascii(part) ? sized(part) : sized(utf16(part)) | 1U << 31U;
    }

    std::uint32_t text(const std::string& whole, char separator) {
        std::vector<std::string> parts{""};
        for (const char letter : whole)
            letter == separator ? void(parts.emplace_back()) : parts.back().push_back(letter);
        if (parts.size() == 1) return plain(whole);
        if (version_ == 1) std::ranges::reverse(parts);
        std::uint32_t next = no_offset;
        for (const std::string& part : parts) next = record({plain(part), next});
        return next | 1U << 30U;
    }

    std::uint32_t type(const std::string& name) {
        const bool is_core = name.starts_with("System.");
        return record({is_core && version_ >= 3 ? no_offset : text("Some.Assembly", '.'), text(name, '.')});
    }

    std::uint32_t data(const CatalogBundle* bundle) {
        if (bundle == nullptr) return no_offset;
        return record({type(providers_namespace + "AssetBundleRequestOptions"),
                       record({stored(std::string(16, '\xab')), text("own_name", '_'), bundle->crc,
                               static_cast<std::uint32_t>(bundle->size), no_offset})});
    }

    int version_;
    Out out_{false};
    std::map<std::string, std::uint32_t> offsets_;
};

}  // namespace

CatalogBundle catalog_entry(const BundleSpec& bundle, const std::string& id) {
    return {bundle.name + "_hash.bundle", id, crc_of(bundle.entries()), bundle.bytes().size()};
}

std::string write_json_catalog(const CatalogSpec& catalog, JsonCatalogStyle style) {
    const Tables tables{catalog};
    Out keys{false};
    Out buckets{false};
    std::size_t key_count = 0;
    const auto add_bucket = [&](const std::vector<std::size_t>& places) {
        buckets.number(4 + keys.bytes.size(), 4).number(places.size(), 4);
        for (const std::size_t place : places) buckets.number(place, 4);
        return key_count++;
    };
    std::map<std::string, std::size_t> key_numbers;
    for (const auto& [key, places] : tables.keys) {
        key_numbers[key] = add_bucket(places);
        const std::string bytes = is_ascii(key) ? key : utf16(key);
        keys.number(is_ascii(key) ? 0 : 1, 1).number(bytes.size(), 4).raw(bytes);
    }

    Table ids;
    Table prefixes;
    Table providers;
    Table types;
    Table primary_keys;
    Out entries{false};
    Out extra{false};
    entries.number(tables.places.size(), 4);
    for (const Place& place : tables.places) {
        std::string id = place.id;
        if (const std::size_t slash = id.rfind('/'); style.prefixes && slash != std::string::npos) {
            id = std::to_string(prefixes.add(json_text(id.substr(0, slash)))) + '#' + id.substr(slash);
        }
        entries.number(ids.add(json_text(id)), 4).number(providers.add(json_text(place.provider)), 4);
        // A list of dependencies goes under a made-up number.
        entries.number(place.dependencies.empty() ? no_offset : add_bucket(place.dependencies), 4).zeros(4);
        if (!place.dependencies.empty()) keys.number(4, 1).number(key_count * 7919, 4);
        entries.number(place.data != nullptr ? extra.bytes.size() : no_offset, 4);
        if (place.data != nullptr) write_bundle_data(extra, *place.data);
        entries.number(style.key_table ? primary_keys.add(json_text(place.key)) : key_numbers[place.key], 4);
        entries.number(types.add(R"({"m_AssemblyName":"Some","m_ClassName":)" + json_text(place.type) + '}'), 4);
    }
    const std::string count = Out{false}.number(key_count, 4).bytes;
    return R"({"m_LocatorId":"AddressablesMainContentCatalog","m_ProviderIds":[)" + providers.text +
           R"(],"m_InternalIds":[)" + ids.text + R"(],"m_KeyDataString":)" + base64(count + keys.bytes) +
           R"(,"m_BucketDataString":)" + base64(count + buckets.bytes) + R"(,"m_EntryDataString":)" +
           base64(entries.bytes) + R"(,"m_ExtraDataString":)" + base64(extra.bytes) +
           (style.key_table ? R"(,"m_Keys":[)" + primary_keys.text + ']' : "") + R"(,"m_resourceTypes":[)" +
           types.text + R"(],"m_InternalIdPrefixes":[)" + prefixes.text + "]}";
}

std::string write_binary_catalog(const CatalogSpec& catalog, int version) {
    return BinaryWriter{version}.write(Tables{catalog});
}

std::string write_catalog_bundle(const std::string& catalog) {
    return BundleSpec{.name = "catalog", .assets = {{"catalog.json", 2}}, .file = {{text_asset(2, "catalog", catalog)}}}
        .bytes();
}

CatalogSpec sample_catalog() {
    const std::vector<BundleSpec> bundles = sample_bundles();
    CatalogBundle paint = catalog_entry(bundles[1], runtime_path + "\\Windows/packed/paint.bundle");
    paint.key = "packed/" + paint.key;
    return {.bundles = {catalog_entry(bundles[0], runtime_path + "/Windows/art.bundle"),
                        paint,
                        catalog_entry(bundles[2], "https://example.invalid/v1/Windows/ship.bundle?token=a/b"),
                        {.key = "level_hash.bundle", .id = "{Game.Downloads}level#1.bundle", .has_data = false}},
            .assets = {{"Hero", "assets/hero.png", {0}, {hero_guid, "actors", "pre_load"}, "UnityEngine.Texture2D"},
                       {"Hero", "assets/hero.png", {0}, {hero_guid, "actors", "pre_load"}, "UnityEngine.Sprite"},
                       {"Hero", "assets/hero.wav", {0}, {}, "UnityEngine.AudioClip"},
                       {"Texts/\xe7\x89\xa9\xe8\xaa\x9e #1", "assets/story.txt", {0}, {"pre_load"}},
                       {"Materials\\Hull", "assets/hull.mat", {1, 0}, {}, "UnityEngine.Material"},
                       {"Player", "assets/ship.prefab", {2, 1, 0}, {"actors"}, "UnityEngine.GameObject"},
                       {"First level", "Assets/Level.unity", {3, 1, 0}, {}, providers_namespace + "SceneInstance"},
                       {"Splash", "Splash", {}, {}, "UnityEngine.Texture2D"}}};
}

std::map<std::string, std::string> sample_catalog_bundles() {
    const std::vector<BundleSpec> bundles = sample_bundles();
    return {{"Windows/art.bundle", bundles[0].bytes()},
            {"Windows/packed/paint.bundle", bundles[1].bytes()},
            {"ship.bundle", bundles[2].bytes()},
            {"level#1.bundle", write_archive(sample_scene())}};
}

}  // namespace larder::test::unity

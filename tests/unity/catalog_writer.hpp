#pragma once

#include "samples.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// Writes the Addressables catalogs that the tests read. It shares no code with the reader.
namespace larder::test::unity {

inline const std::string runtime_path = "{UnityEngine.AddressableAssets.Addressables.RuntimePath}";

struct CatalogBundle {
    std::string key{};
    std::string id{};
    std::uint32_t crc = 0;
    std::size_t size = 0;
    bool has_data = true;  ///< Those two, and the hash "abab...".
};

struct CatalogAsset {
    std::string key{};
    std::string id{};
    std::vector<std::size_t> bundles{};  ///< Places in `CatalogSpec::bundles`, its own first. None for Resources.
    std::vector<std::string> other_keys{};
    std::string type = "UnityEngine.TextAsset";
};

struct CatalogSpec {
    std::vector<CatalogBundle> bundles{};
    std::vector<CatalogAsset> assets{};
};

/// What a catalog has for `bundle` at `id`.
CatalogBundle catalog_entry(const BundleSpec& bundle, const std::string& id);

struct JsonCatalogStyle {
    bool prefixes = false;   ///< Ids share their folders.
    bool key_table = false;  ///< Primary keys are in `m_Keys`, as in old packages.
};

std::string write_json_catalog(const CatalogSpec& catalog, JsonCatalogStyle style = {});
std::string write_binary_catalog(const CatalogSpec& catalog, int version);

/// `catalog.bundle`.
std::string write_catalog_bundle(const std::string& catalog);

inline const std::string hero_guid = "0123456789abcdef0123456789abcdef";

/// For `sample_bundles` and `sample_scene`, with one asset in Resources.
CatalogSpec sample_catalog();

/// The files that it names.
std::map<std::string, std::string> sample_catalog_bundles();

}  // namespace larder::test::unity

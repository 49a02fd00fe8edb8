#pragma once

#include "unity/bundle.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

constexpr std::string_view text_manifest_suffix = ".manifest";

/// What the manifest or the catalog of a whole build says of one bundle.
struct Listing {
    std::string name{};
    std::string hash{};
    std::vector<std::string> dependencies{};
    std::optional<bool> is_variant{};  ///< The text manifest does not say.
    std::uint32_t crc = 0;             ///< Zero for none, as in Unity.
    std::uint64_t size = 0;            ///< Of its file; zero for none.
    std::string listed_in{};           ///< The file that gives those two.
    std::string place{};               ///< The path or URL that a catalog gives it.
    bool tells_dependencies = true;    ///< A catalog tells them only for a bundle that holds one of its assets.
};

/// Empty unless this is the manifest bundle.
std::optional<std::vector<Listing>> read_manifest(const Bundle& bundle);

/// A `.manifest` file: either that of a whole build, or that of one bundle.
struct TextManifest {
    std::optional<std::uint32_t> crc;
    std::optional<std::vector<Listing>> listings;          ///< Of a whole build.
    std::string hash;                                      ///< Of one bundle.
    std::optional<std::vector<std::string>> dependencies;  ///< Of one bundle: paths on the machine that built it.
};

TextManifest parse_text_manifest(std::string_view file);

enum class TextManifestKind { none, of_bundle, of_build };

/// Tells from a file's first kilobyte.
TextManifestKind text_manifest_kind(std::string_view start);

}  // namespace larder::internal::unity

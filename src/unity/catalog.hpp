#pragma once

#include "unity/cursor.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

/// An Addressables catalog as its file has it, whichever the format: keys that each lead to a list of locations.
struct Catalog {
    /// What the build recorded of a bundle. Zero stands for none.
    struct BundleFacts {
        std::string hash{};
        std::string internal_name{};
        std::uint32_t crc = 0;
        std::uint64_t size = 0;
    };

    /// A bundle, or an asset as one of its types.
    struct Location {
        std::string key{};  ///< An asset's address.
        std::string id{};   ///< A bundle's path or URL, or an asset's name in its bundle.
        std::string provider{};
        std::string type{};
        std::optional<std::size_t> dependencies{};  ///< A place in `lists`. The first holds the asset.
        std::optional<BundleFacts> facts{};

        bool is_bundle() const;
    };

    /// An address, a GUID or a label. Nothing marks which.
    struct Key {
        std::string text{};
        bool is_text = true;   ///< Otherwise it is a number, such as a scene's index, and `text` spells it.
        std::size_t list = 0;  ///< A place in `lists`.
    };

    std::vector<Location> locations;
    std::vector<std::vector<std::size_t>> lists;  ///< Of places in `locations`.
    std::vector<Key> keys;
};

/// How many of a file's first bytes `starts_like_catalog` needs.
constexpr std::size_t catalog_start_size = 1024;

bool starts_like_catalog(std::string_view start);

/// Either format. Every place in the result is in range.
Catalog read_catalog(ByteSpan file);

// The rest is for the readers of the two formats.

Catalog read_json_catalog(std::string_view file);
Catalog read_binary_catalog(ByteSpan file);

std::string from_utf16le(std::string_view units);

/// Records are shared, so a small file could stand for any amount of text. This bounds it by the file's size.
class CatalogAllowance {
public:
    explicit CatalogAllowance(std::uint64_t file_size) : left_(file_size * most_growth) {}

    void spend(std::uint64_t bytes);

    std::string copy(std::string_view text) {
        spend(text.size());
        return std::string{text};
    }

private:
    static constexpr std::uint64_t most_growth = 128;
    std::uint64_t left_;
};

}  // namespace larder::internal::unity

// The binary catalog: little-endian words that point at each other by their offsets in the file.
#include "unity/catalog.hpp"

#include <unordered_map>

namespace larder::internal::unity {
namespace {

class BinaryCatalogReader {
public:
    explicit BinaryCatalogReader(ByteSpan file) : file_(file), allowance_(file.size()) {}

    Catalog read() && {
        Cursor header = at(4);
        version_ = word(header);
        if (version_ < 1 || version_ > 3) {
            fail(ErrorCode::unsupported,
                 "unknown version " + std::to_string(version_) + " of the binary catalog format; 1 to 3 are supported");
        }
        for (Cursor pairs = cursor_on(sized(word(header))); pairs.remaining() > 0;) {
            Catalog::Key key = key_at(word(pairs));
            key.list = list_at(word(pairs));
            allowance_.spend(catalog_.lists[key.list].size() * (key.text.size() + 4));
            catalog_.keys.push_back(std::move(key));
        }
        // Reading a location can name more of them.
        while (catalog_.locations.size() < location_offsets_.size()) {
            catalog_.locations.push_back(location_at(location_offsets_[catalog_.locations.size()]));
        }
        return std::move(catalog_);
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr std::uint32_t wide_bit = 1U << 31U;
    static constexpr std::uint32_t chained_bit = 1U << 30U;
    static constexpr std::uint32_t offset_bits = chained_bit - 1;

    struct TypedValue {
        std::string type;
        std::uint32_t offset = none;
    };

    static Cursor cursor_on(ByteSpan bytes) {
        return {bytes, std::endian::little, "truncated or damaged: a record of the catalog runs past its end"};
    }
    static std::uint32_t word(Cursor& cursor) { return cursor.read<std::uint32_t>(); }

    Cursor at(std::uint32_t offset) const {
        Cursor cursor = cursor_on(file_);
        cursor.take(offset);
        return cursor;
    }

    /// An array or a string, whose length in bytes is the word before it.
    ByteSpan sized(std::uint32_t offset) {
        if (offset == none) return {};
        Cursor cursor = at(offset - 4);
        const ByteSpan bytes = cursor.take(word(cursor));
        allowance_.spend(bytes.size() + 4);
        return bytes;
    }

    std::string plain_string(std::uint32_t id) {
        if (id == none) return {};
        const std::string_view bytes = as_text(sized(id & offset_bits));
        return (id & wide_bit) != 0 ? from_utf16le(bytes) : std::string{bytes};
    }

    std::string string_at(std::uint32_t id, std::string_view separator) {
        if (id == none || (id & chained_bit) == 0) return plain_string(id);
        std::vector<std::string> parts;
        for (std::uint32_t next = id & offset_bits; next != none;) {
            allowance_.spend(8);
            Cursor pair = at(next);
            parts.push_back(plain_string(word(pair) | (id & wide_bit)));
            next = word(pair);
        }
        if (version_ >= 2) std::ranges::reverse(parts);
        std::string joined = std::move(parts[0]);
        for (std::size_t part = 1; part < parts.size(); ++part) joined.append(separator).append(parts[part]);
        return joined;
    }

    /// The assembly is left out, since version 3 has none for the core types.
    std::string class_at(std::uint32_t offset) {
        if (offset == none) return {};
        Cursor type = at(offset);
        type.take(4);
        return string_at(word(type), ".");
    }

    TypedValue value_at(std::uint32_t offset) {
        if (offset == none) return {};
        Cursor value = at(offset);
        return {class_at(word(value)), word(value)};
    }

    Catalog::Key key_at(std::uint32_t offset) {
        const TypedValue value = value_at(offset);
        if (value.type == "System.Int32") {
            return {std::to_string(value.offset == none ? 0 : at(value.offset).read<std::int32_t>()), false};
        }
        if (value.offset == none) return {.is_text = false};
        Cursor data = at(value.offset);
        if (value.type == "UnityEngine.Hash128") return {hex_of(data.take(16))};
        if (value.type != "System.String") return {.is_text = false};
        const std::uint32_t id = word(data);
        return {string_at(id, from_utf16le(as_text(data.take(2))))};
    }

    std::size_t list_at(std::uint32_t offset) {
        const auto [known, fresh] = lists_.try_emplace(offset, catalog_.lists.size());
        if (!fresh) return known->second;
        std::vector<std::size_t> list;
        for (Cursor items = cursor_on(sized(offset)); items.remaining() > 0;) {
            const auto [location, added] = locations_.try_emplace(word(items), location_offsets_.size());
            if (added) location_offsets_.push_back(location->first);
            list.push_back(location->second);
        }
        catalog_.lists.push_back(std::move(list));
        return known->second;
    }

    Catalog::BundleFacts facts_at(std::uint32_t offset) {
        Cursor record = at(offset);
        const std::uint32_t hash = word(record);
        return {.hash = hash == none ? std::string{} : hex_of(at(hash).take(16)),
                .internal_name = string_at(word(record), "_"),
                .crc = word(record),
                .size = word(record)};
    }

    Catalog::Location location_at(std::uint32_t offset) {
        allowance_.spend(sizeof(Catalog::Location));
        Cursor record = at(offset);
        Catalog::Location location{.key = string_at(word(record), "/"),
                                   .id = string_at(word(record), "/"),
                                   .provider = string_at(word(record), ".")};
        if (const std::uint32_t list = word(record); list != none) location.dependencies = list_at(list);
        record.take(4);
        const TypedValue data = value_at(word(record));
        if (data.offset != none && data.type.ends_with(".AssetBundleRequestOptions")) {
            location.facts = facts_at(data.offset);
        }
        location.type = class_at(word(record));
        return location;
    }

    ByteSpan file_;
    CatalogAllowance allowance_;
    std::uint32_t version_ = 0;
    Catalog catalog_;
    std::vector<std::uint32_t> location_offsets_;
    std::unordered_map<std::uint32_t, std::size_t> locations_;  ///< Places by offset.
    std::unordered_map<std::uint32_t, std::size_t> lists_;      ///< The same.
};

}  // namespace

Catalog read_binary_catalog(ByteSpan file) {
    return BinaryCatalogReader{file}.read();
}

}  // namespace larder::internal::unity

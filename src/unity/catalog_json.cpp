// The JSON catalog: tables of strings, and four members of Base64 that hold little-endian records.
#include "core/text.hpp"
#include "unity/catalog.hpp"

#include <nlohmann/json.hpp>

#include <charconv>

namespace larder::internal::unity {
namespace {

std::string from_base64(std::string_view text, const std::string& member) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(UINT8_MAX);
    for (std::uint8_t value = 0; value < 64; ++value) values[static_cast<unsigned char>(alphabet[value])] = value;
    std::string bytes;
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (const char letter : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::uint8_t value = values[static_cast<unsigned char>(letter)];
        if (value == UINT8_MAX) fail_damaged(member + " is not Base64");
        bits = bits << 6U | value;
        held += 6;
        if (held >= 8) bytes += static_cast<char>(bits >> (held -= 8));
    }
    return bytes;
}

class JsonCatalogReader {
public:
    explicit JsonCatalogReader(std::string_view file)
        : root_(nlohmann::json::parse(decode_text(file))), allowance_(file.size()) {}

    Catalog read() && {
        read_keys();
        extra_ = blob("m_ExtraDataString");
        const std::string entries = blob("m_EntryDataString");
        Cursor cursor = at(entries, 0);
        for (std::size_t left = cursor.count(28); left > 0; --left) catalog_.locations.push_back(read_entry(cursor));
        for (const std::vector<std::size_t>& list : catalog_.lists) {
            for (const std::size_t place : list) in_range(place, catalog_.locations.size(), "an entry");
        }
        return std::move(catalog_);
    }

private:
    enum class Tag : std::uint8_t { ascii, utf16, uint16, uint32, int32, hash, type, object };

    static Cursor at(const std::string& bytes, std::uint32_t offset) {
        Cursor cursor{std::as_bytes(std::span{bytes}), std::endian::little,
                      "damaged: a table of the catalog ends early"};
        cursor.take(offset);
        return cursor;
    }

    static std::string_view short_text(Cursor& cursor) { return as_text(cursor.take(cursor.read<std::uint8_t>())); }

    static std::size_t in_range(std::size_t place, std::size_t size, std::string_view what) {
        if (place >= size) fail_damaged("it refers to " + std::string{what} + " that it does not have");
        return place;
    }

    const nlohmann::json& member(const std::string& name) const {
        const auto found = root_.find(name);
        if (found == root_.end()) fail_damaged("it has no " + name);
        return *found;
    }

    bool has_table(const char* name) const { return root_.contains(name) && !root_.at(name).empty(); }

    const nlohmann::json& item(const std::string& table, std::size_t place) const {
        const nlohmann::json& items = member(table);
        return items.at(in_range(place, items.size(), "an item of " + table));
    }

    std::string copy(const nlohmann::json& text) { return allowance_.copy(text.get_ref<const std::string&>()); }
    std::string blob(const std::string& name) const {
        return from_base64(member(name).get_ref<const std::string&>(), name);
    }

    Catalog::Key read_key(Cursor cursor) {
        switch (cursor.read<Tag>()) {
            case Tag::ascii:
                return {allowance_.copy(cursor.counted_text())};
            case Tag::utf16:
                return {from_utf16le(allowance_.copy(cursor.counted_text()))};
            case Tag::uint16:
                return {std::to_string(cursor.read<std::uint16_t>()), false};
            case Tag::uint32:
                return {std::to_string(cursor.read<std::uint32_t>()), false};
            case Tag::int32:
                return {std::to_string(cursor.read<std::int32_t>()), false};
            case Tag::hash:
                return {allowance_.copy(short_text(cursor))};
            case Tag::type:
            case Tag::object:
                return {.is_text = false};
        }
        fail_damaged("a key is of an unknown kind");
    }

    void read_keys() {
        const std::string keys = blob("m_KeyDataString");
        const std::string buckets = blob("m_BucketDataString");
        Cursor cursor = at(buckets, 0);
        for (std::size_t left = cursor.count(8); left > 0; --left) {
            Catalog::Key& key = catalog_.keys.emplace_back(read_key(at(keys, cursor.read<std::uint32_t>())));
            key.list = catalog_.lists.size();
            std::vector<std::size_t>& list = catalog_.lists.emplace_back(cursor.count(4));
            allowance_.spend(list.size() * key.text.size());
            for (std::size_t& place : list) place = cursor.read<std::uint32_t>();
        }
    }

    /// With prefixes, "2#rest" is the third of them followed by "rest".
    std::string internal_id(std::size_t place) {
        std::string id = copy(item("m_InternalIds", place));
        const std::size_t mark = id.find('#');
        if (mark == std::string::npos || !has_table("m_InternalIdPrefixes")) return id;
        std::size_t prefix = 0;
        const auto [end, problem] = std::from_chars(id.data(), id.data() + mark, prefix);
        if (problem != std::errc{} || end != id.data() + mark) return id;
        return copy(item("m_InternalIdPrefixes", prefix)) + id.substr(mark + 1);
    }

    std::optional<Catalog::BundleFacts> facts_at(std::uint32_t offset) {
        Cursor cursor = at(extra_, offset);
        if (cursor.read<Tag>() != Tag::object) return std::nullopt;
        short_text(cursor);
        short_text(cursor);
        // A game's own provider may have a class of its own, derived from Unity's, so this goes by the members.
        const nlohmann::json data = nlohmann::json::parse(from_utf16le(allowance_.copy(cursor.counted_text())));
        if (!data.contains("m_Hash") || !data.contains("m_Crc")) return std::nullopt;
        const auto number = [&](const char* name) {
            const auto found = data.find(name);
            return found != data.end() && found->is_number_unsigned() ? found->get<std::uint64_t>() : 0;
        };
        return Catalog::BundleFacts{.hash = data.value("m_Hash", ""),
                                    .internal_name = data.value("m_BundleName", ""),
                                    .crc = static_cast<std::uint32_t>(number("m_Crc")),
                                    .size = number("m_BundleSize")};
    }

    Catalog::Location read_entry(Cursor& cursor) {
        constexpr std::uint32_t none = UINT32_MAX;
        const auto next = [&] { return cursor.read<std::uint32_t>(); };
        Catalog::Location location{.id = internal_id(next()), .provider = copy(item("m_ProviderIds", next()))};
        if (const std::uint32_t key = next(); key != none) {
            location.dependencies = in_range(key, catalog_.lists.size(), "a key");
        }
        cursor.take(4);
        if (const std::uint32_t extra = next(); extra != none) location.facts = facts_at(extra);
        const std::uint32_t key = next();
        location.key = has_table("m_Keys")
                           ? copy(item("m_Keys", key))
                           : allowance_.copy(catalog_.keys[in_range(key, catalog_.keys.size(), "a key")].text);
        location.type = copy(item("m_resourceTypes", next()).at("m_ClassName"));
        return location;
    }

    nlohmann::json root_;
    CatalogAllowance allowance_;
    std::string extra_;
    Catalog catalog_;
};

}  // namespace

Catalog read_json_catalog(std::string_view file) {
    try {
        return JsonCatalogReader{file}.read();
    } catch (const nlohmann::json::parse_error& problem) {
        fail(ErrorCode::corrupt, "truncated or damaged: its JSON is not valid at byte " + std::to_string(problem.byte));
    } catch (const nlohmann::json::exception&) {
        fail_damaged("a member of its JSON is not what a catalog has there");
    }
}

}  // namespace larder::internal::unity

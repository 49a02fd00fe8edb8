#include "core/text.hpp"

#include <array>

namespace larder::internal {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

void append_hex_byte(std::string& text, std::string_view prefix, char byte) {
    const auto value = static_cast<unsigned char>(byte);
    text.append(prefix).append({hex_digits[value >> 4U], hex_digits[value & 15U]});
}

void append_utf8(std::string& text, std::uint32_t point) {
    constexpr std::array<std::uint32_t, 4> lead = {0, 0xC0, 0xE0, 0xF0};
    const unsigned trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    text += static_cast<char>(lead[trailing] | point >> (6 * trailing));
    for (unsigned left = trailing; left-- > 0;) text += static_cast<char>(0x80U | (point >> (6 * left) & 0x3FU));
}

std::string from_utf16(std::string_view units, bool big_endian) {
    const auto unit_at = [&](std::size_t at) -> std::uint32_t {
        if (at + 2 > units.size()) return 0;
        const std::uint32_t first = static_cast<unsigned char>(units[at]);
        const std::uint32_t second = static_cast<unsigned char>(units[at + 1]);
        return big_endian ? first << 8U | second : second << 8U | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 2 <= units.size(); at += 2) {
        std::uint32_t point = unit_at(at);
        if ((point & 0xFC00U) == 0xD800 && (unit_at(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            point = 0x10000 + ((point & 0x3FFU) << 10U | (unit_at(at) & 0x3FFU));
        } else if ((point & 0xF800U) == 0xD800) {
            point = 0xFFFD;
        }
        append_utf8(text, point);
    }
    return text;
}

}  // namespace

std::string ascii_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) letter = ascii_lower(letter);
    return lower;
}

std::size_t utf8_sequence_length(std::string_view text) noexcept {
    if (text.empty()) return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (length == 0 || length > text.size()) return 0;
    // The second byte's range excludes overlong forms, surrogates and points past U+10FFFF.
    unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (std::size_t at = 1; at < length; ++at, lowest = 0x80, highest = 0xBF) {
        const auto byte = static_cast<unsigned char>(text[at]);
        if (byte < lowest || byte > highest) return 0;
    }
    return length;
}

bool is_utf8(std::string_view text) noexcept {
    while (const std::size_t length = utf8_sequence_length(text)) text.remove_prefix(length);
    return text.empty();
}

std::string_view without_bom(std::string_view text) noexcept {
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::string decode_text(std::string_view file) {
    if (file.starts_with("\xFF\xFE")) return from_utf16(file.substr(2), false);
    if (file.starts_with("\xFE\xFF")) return from_utf16(file.substr(2), true);
    return std::string{without_bom(file)};
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        const std::size_t length = utf8_sequence_length(text);
        const auto lead = static_cast<unsigned char>(text[0]);
        const bool c1_control = length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
        const bool escaped = length == 0 || lead < 0x20 || lead == 0x7F || c1_control;
        if (escaped) {
            append_hex_byte(safe, "\\x", text[0]);
        } else {
            safe += text.substr(0, length);
        }
        text.remove_prefix(escaped ? 1 : length);
    }
    return safe;
}

std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    while (!text.empty()) {
        const std::size_t length = utf8_sequence_length(text);
        if (length == 0) {
            quoted += "\\ufffd";
        } else if (static_cast<unsigned char>(text[0]) < 0x20 || text[0] == 0x7F) {
            append_hex_byte(quoted, "\\u00", text[0]);
        } else {
            if (text[0] == '"' || text[0] == '\\') quoted += '\\';
            quoted += text.substr(0, length);
        }
        text.remove_prefix(length == 0 ? 1 : length);
    }
    return quoted += '"';
}

std::string format_size(std::uint64_t bytes) {
    if (bytes < 1024) return std::to_string(bytes) + " B";
    constexpr std::array units = {" KiB", " MiB", " GiB", " TiB"};
    double scaled = static_cast<double>(bytes) / 1024;
    std::size_t unit = 0;
    for (; scaled >= 1023.95 && unit + 1 < units.size(); ++unit) scaled /= 1024;
    const auto tenths = (static_cast<std::uint64_t>(scaled * 20) + 1) / 2;
    return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + units[unit];
}

std::string to_hex(std::uint64_t value) {
    std::string digits(16, '0');
    for (std::size_t at = digits.size(); at-- > 0; value >>= 4U) digits[at] = hex_digits[value & 15U];
    return digits;
}

}  // namespace larder::internal

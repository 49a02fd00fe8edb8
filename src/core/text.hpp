#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace larder::internal {

constexpr char ascii_lower(char letter) noexcept {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}
std::string ascii_lower(std::string_view text);

/// The length of the well-formed UTF-8 sequence that `text` starts with, or zero.
std::size_t utf8_sequence_length(std::string_view text) noexcept;
bool is_utf8(std::string_view text) noexcept;

/// `text` without a leading UTF-8 byte order mark.
std::string_view without_bom(std::string_view text) noexcept;

/// A text file as UTF-8: drops a byte order mark, and converts UTF-16 that has one. Line ends are left alone.
std::string decode_text(std::string_view file);

/// `text` made safe for one line of a terminal: control characters and bytes that are not UTF-8 become `\xNN`.
std::string printable(std::string_view text);

/// `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

/// Such as "12 B" or "3.4 MiB".
std::string format_size(std::uint64_t bytes);

/// Sixteen lower-case digits.
std::string to_hex(std::uint64_t value);

}  // namespace larder::internal

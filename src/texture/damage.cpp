#include "texture/damage.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

namespace larder::internal::texture {
namespace {

constexpr std::array<std::uint32_t, 256> crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; ++bit) table[byte] = (table[byte] >> 1) ^ ((table[byte] & 1) * 0xEDB88320U);
    }
    return table;
}();

std::uint32_t crc_of(std::string_view bytes) {
    std::uint32_t crc = 0xFFFFFFFFU;
    for (const char byte : bytes) crc = (crc >> 8) ^ crc_table[(crc ^ static_cast<std::uint8_t>(byte)) & 255];
    return ~crc;
}

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) number = number << 8 | static_cast<std::uint8_t>(byte);
    return number;
}

/// Other readers forgive a wrong checksum on these, which do not affect the pixels, and some tools write one.
bool is_note(std::string_view chunk) {
    constexpr std::string_view notes[] = {"cHRM", "eXIf", "gAMA", "iCCP", "iTXt",
                                          "pHYs", "sRGB", "tEXt", "tIME", "zTXt"};
    return std::ranges::find(notes, chunk) != std::end(notes);
}

/// Each table is a name, the number of codes of each of 16 lengths, and a byte for each code.
bool are_whole_huffman_tables(std::string_view tables) {
    constexpr std::size_t head_size = 17;
    while (tables.size() >= head_size) {
        std::size_t codes = 0;
        for (const char count : tables.substr(1, 16)) codes += static_cast<std::uint8_t>(count);
        if (codes > 256 || codes > tables.size() - head_size) return false;
        tables.remove_prefix(head_size + codes);
    }
    return tables.empty();
}

}  // namespace

std::optional<std::string> find_png_damage(std::string_view file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    constexpr std::size_t framing = 12;  // A length and a name before each chunk's data, and a checksum after.
    if (file.size() < signature.size()) return "it is cut short";
    if (!file.starts_with(signature)) return "its line ends have been converted, as if it were text";
    for (std::string_view rest = file.substr(signature.size()); rest.size() >= framing;) {
        const std::size_t size = big_endian(rest);
        if (size > rest.size() - framing) break;
        const std::string_view name = rest.substr(4, 4);
        if (name == "IEND") return std::nullopt;
        if (name == "CgBI") return "Xcode has rewritten it in Apple's own variant";
        if (!is_note(name) && crc_of(rest.substr(4, 4 + size)) != big_endian(rest.substr(8 + size))) {
            return "its " + printable(name) + " chunk fails its checksum";
        }
        rest.remove_prefix(framing + size);
    }
    return "it is cut short";
}

std::optional<std::string> find_jpeg_damage(std::string_view file) {
    constexpr std::uint8_t huffman_tables = 0xC4, first_restart = 0xD0, start_of_image = 0xD8, end_of_image = 0xD9;
    for (std::size_t at = file.find('\xFF'); at < file.size() - 1; at = file.find('\xFF', at + 1)) {
        const auto marker = static_cast<std::uint8_t>(file[at + 1]);
        if (marker == end_of_image) return std::nullopt;
        // These start no segment: an escaped byte of the pixels, padding, and the markers that stand alone.
        if (marker == 0 || marker == 0xFF || (marker >= first_restart && marker <= start_of_image)) continue;
        const std::size_t size = big_endian(file.substr(at + 2, 2));
        if (size < 2 || size > file.size() - at - 2) break;
        if (marker == huffman_tables && !are_whole_huffman_tables(file.substr(at + 4, size - 2))) {
            return "a Huffman table is malformed";
        }
        at += size + 1;
    }
    return "it is cut short";
}

}  // namespace larder::internal::texture

#include "texture/png_chunks.hpp"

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

}  // namespace larder::internal::texture

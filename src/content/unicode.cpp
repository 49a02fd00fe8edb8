#include "content/unicode.hpp"

#include "core/text.hpp"

#include <utf8proc.h>

#include <array>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace larder::internal {
namespace {

/// Replaces each code point with what `change` gives for it, if that is set, and then composes.
std::string composed(std::string_view text, utf8proc_custom_func change) {
    utf8proc_uint8_t* mapped = nullptr;
    const utf8proc_ssize_t size = utf8proc_map_custom(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()), &mapped,
        static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE), change, nullptr);
    const auto release = [](utf8proc_uint8_t* memory) { std::free(memory); };
    const std::unique_ptr<utf8proc_uint8_t, decltype(release)> owner{mapped};
    if (size < 0) return std::string{text};
    return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

void append_windows_1252(std::string& text, unsigned char byte) {
    constexpr std::u16string_view from_0x80 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
    static_assert(from_0x80.size() == 32);
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size = utf8proc_encode_char(byte < 0xA0 ? from_0x80[byte - 0x80U] : byte, encoded.data());
    text.append(encoded.begin(), encoded.begin() + size);
}

/// The byte order mark of `file` if it is UTF-16 that lacks one and starts with ASCII; else empty.
std::string_view missing_utf16_mark(std::string_view file) {
    if (file.size() < 4 || file.size() % 2 != 0) return {};
    const auto is_letter = [&](std::size_t at) { return file[at] >= '\t' && file[at] <= '~'; };
    if (is_letter(0) && file[1] == 0 && is_letter(2) && file[3] == 0) return "\xFF\xFE";
    if (file[0] == 0 && is_letter(1) && file[2] == 0 && is_letter(3)) return "\xFE\xFF";
    return {};
}

}  // namespace

bool is_ascii(std::string_view text) {
    unsigned char seen = 0;
    for (const char letter : text) seen |= static_cast<unsigned char>(letter);
    return seen < 0x80;
}

std::string to_nfc(std::string_view text) {
    return is_ascii(text) ? std::string{text} : composed(text, nullptr);
}

std::string folded_name(std::string_view text) {
    if (is_ascii(text)) return ascii_lower(text);
    // One letter for one, as file systems do it: full case folding would make "Maße" collide with "Masse". Turkish
    // has two letters i, which no system takes for each other.
    return composed(to_nfc(text), [](utf8proc_int32_t point, void*) {
        return point == U'ß' || point == U'ı' || point == U'İ' ? point : utf8proc_tolower(utf8proc_toupper(point));
    });
}

std::string_view as_utf8(std::string_view file, std::string& storage) {
    if (file.starts_with("\xFF\xFE") || file.starts_with("\xFE\xFF")) return storage = decode_text(file);
    if (const std::string_view mark = missing_utf16_mark(file); !mark.empty()) {
        return storage = decode_text(std::string{mark}.append(file));
    }
    file = without_bom(file);
    if (is_ascii(file) || is_utf8(file)) return file;
    storage.clear();
    while (!file.empty()) {
        const std::size_t length = utf8_sequence_length(file);
        if (length == 0) append_windows_1252(storage, static_cast<unsigned char>(file[0]));
        storage.append(file.substr(0, length));
        file.remove_prefix(length == 0 ? 1 : length);
    }
    return storage;
}

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool escape =
            text[at] == '%' && text.size() - at > 2 && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        decoded += escape ? static_cast<char>(byte) : text[at];
        if (escape) at += 2;
    }
    return decoded;
}

bool is_binary(std::string_view file) {
    const std::string_view start = file.substr(0, 4096);
    if (start.find('\0') == std::string_view::npos) return false;
    const bool utf16 =
        start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") || !missing_utf16_mark(start).empty();
    std::string storage;
    return !utf16 || as_utf8(start, storage).find('\0') != std::string_view::npos;
}

bool is_legacy_text(std::string_view file) {
    return !is_ascii(file) && file.find('\0') == std::string_view::npos && !is_utf8(file);
}

}  // namespace larder::internal

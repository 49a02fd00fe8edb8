#include "zip/names.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "zip/code_pages.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace larder::internal::zip {
namespace {

bool is_ascii_letter(char letter) {
    return static_cast<unsigned char>(letter) < 0x80;
}

/// Text that can be no address comes back as it is.
std::string in_nfc(std::string text) {
    // Composing takes quadratic time on a long run of accents.
    if (text.size() > 2 * max_address_size || text.find('\0') != std::string::npos) return text;
    utf8proc_uint8_t* composed = utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str()));
    if (composed != nullptr) text = reinterpret_cast<const char*>(composed);
    std::free(composed);
    return text;
}

bool is_litter(std::string_view part) {
    constexpr std::string_view thumbnails = "thumbs.db";
    return part.starts_with('.') || part == "__MACOSX" ||
           (part.size() == thumbnails.size() && ascii_lower(part) == thumbnails);
}

}  // namespace

Result<NameDecoder> NameDecoder::make(const ZipOptions& options) {
    const Result<std::u16string_view> upper_half = upper_half_of(options.code_page);
    if (!upper_half && !options.decode_name) return upper_half.error();
    return NameDecoder{options, upper_half ? *upper_half : std::u16string_view{}};
}

std::string NameDecoder::decode(std::string_view name) const {
    if (std::ranges::all_of(name, is_ascii_letter)) return std::string{name};
    if (is_utf8(name)) return in_nfc(std::string{name});
    return in_nfc(options_->decode_name ? options_->decode_name(name) : from_code_page(name));
}

std::string NameDecoder::from_code_page(std::string_view name) const {
    std::string text;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        std::array<utf8proc_uint8_t, 4> encoded{};
        const auto size = utf8proc_encode_char(byte < 0x80 ? byte : upper_half_[byte - 0x80U], encoded.data());
        text.append(encoded.begin(), encoded.begin() + size);
    }
    return text;
}

Result<std::string> address_for(std::string_view name) {
    if (name.ends_with('/') || name.ends_with('\\')) return std::string{};
    const auto is_separator = [](char letter) { return letter == '/' || letter == '\\'; };
    std::string address;
    address.reserve(name.size());
    bool litter = false;
    while (!name.empty()) {
        const std::string_view part{name.begin(), std::ranges::find_if(name, is_separator)};
        name.remove_prefix(std::min(name.size(), part.size() + 1));
        if (part == "..") return Error{ErrorCode::invalid_address, "\"..\" in its name could lead out of the zip"};
        if (part.empty() || part == ".") continue;
        litter = litter || is_litter(part);
        address.append(address.empty() ? "" : "/").append(part);
    }
    if (litter) return std::string{};
    if (is_normal_address(address)) return address;
    return Error{ErrorCode::invalid_address, "an address is UTF-8 of 1 to 4096 bytes, with no drive letter"};
}

}  // namespace larder::internal::zip

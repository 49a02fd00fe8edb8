#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

// JSON as people write it, made fit for a strict parser.
namespace larder::internal {

/// The length of the string or comment that `text` starts with, or else one.
inline std::size_t json_token_length(std::string_view text) {
    if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
    if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
    if (text[0] != '"') return 1;
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

/// Turns each comma before a closing bracket into a space, so that every line and column stays where it was.
inline void blank_trailing_commas(std::string& text) {
    char* comma = nullptr;
    for (std::size_t at = 0; at < text.size(); at += json_token_length(std::string_view{text}.substr(at))) {
        const char letter = text[at];
        if (static_cast<unsigned char>(letter) <= ' ' || letter == '/') continue;
        if (comma != nullptr && (letter == '}' || letter == ']')) *comma = ' ';
        comma = letter == ',' ? &text[at] : nullptr;
    }
}

}  // namespace larder::internal

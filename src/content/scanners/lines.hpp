#pragma once

#include <algorithm>
#include <string_view>

// For the formats that are lines of words.
namespace larder::internal {

constexpr bool is_blank(char letter) noexcept {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

/// Whether a path in text of an unknown format may start after this, or end before it.
constexpr bool separates_words(char letter) noexcept {
    switch (letter) {
        case '"':
        case '\'':
        case '`':
        case '<':
        case '>':
        case '|':
        case '(':
        case ')':
        case '[':
        case ']':
        case '{':
        case '}':
        case '=':
        case ':':
        case ',':
        case ';':
        case '!':
        case '?':
        case '#':
        case '*':
        case '@':
            return true;
        default:
            return static_cast<unsigned char>(letter) <= ' ';
    }
}

/// Also drops no-break spaces and the end-of-file mark of DOS.
constexpr std::string_view trim_blanks(std::string_view text) noexcept {
    constexpr std::string_view no_break = "\xC2\xA0";
    while (!text.empty() && (is_blank(text[0]) || text.starts_with(no_break))) {
        text.remove_prefix(is_blank(text[0]) ? 1 : no_break.size());
    }
    while (!text.empty() && (is_blank(text.back()) || text.back() == '\x1A' || text.ends_with(no_break))) {
        text.remove_suffix(text.ends_with(no_break) ? no_break.size() : 1);
    }
    return text;
}

/// Removes the first line from `text` and gives it, trimmed. A line ends in LF, CR, CRLF or CRCRLF.
constexpr std::string_view take_line(std::string_view& text) noexcept {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = text.substr(0, end);
    const std::string_view ending = text.substr(end, 3);
    text.remove_prefix(std::min(text.size(), end + (ending == "\r\r\n" ? 3 : ending.starts_with("\r\n") ? 2 : 1)));
    return trim_blanks(line);
}

/// Removes the first word from `line`, which is trimmed, with the blanks that follow it.
constexpr std::string_view take_word(std::string_view& line) noexcept {
    std::size_t end = 0;
    while (end < line.size() && !is_blank(line[end])) ++end;
    const std::string_view word = line.substr(0, end);
    line = trim_blanks(line.substr(end));
    return word;
}

}  // namespace larder::internal

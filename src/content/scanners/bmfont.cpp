#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

namespace larder::internal {
namespace {

/// The value of `file` among `key=value` pairs, where a value in quotes may hold blanks.
std::string_view bmfont_page_file(std::string_view pairs) {
    for (std::size_t equals = pairs.find('='); equals != std::string_view::npos; equals = pairs.find('=')) {
        const std::string_view key = trim_blanks(pairs.substr(0, equals));
        pairs = trim_blanks(pairs.substr(equals + 1));
        std::string_view value;
        if (pairs.starts_with('"') || pairs.starts_with('\'')) {
            value = pairs.substr(1, pairs.find(pairs[0], 1) - 1);
            pairs.remove_prefix(std::min(pairs.size(), value.size() + 2));
        } else {
            value = take_word(pairs);
        }
        if (ascii_lower(key) == "file") return value;
    }
    return {};
}

void add_font_page(std::string_view path, Findings& findings) {
    findings.add({.written = std::string{path}, .paired = true, .may_be_region = true});
}

}  // namespace

bool is_bmfont(const JsonNode& root) {
    return root.has("pages") && (root["common"].has("lineHeight") || (root.has("chars") && root.has("info")));
}

void scan_bmfont(const JsonNode& root, Findings& findings) {
    for (const JsonNode& page : root["pages"].children)
        add_font_page(page.text.empty() ? page["file"].text : page.text, findings);
}

bool is_bmfont(const pugi::xml_node& root) {
    return std::string_view{root.name()} == "font" && (!root.child("pages").empty() || !root.child("common").empty());
}

void scan_bmfont(const pugi::xml_node& root, Findings& findings) {
    for (const pugi::xml_node& page : root.child("pages").children("page"))
        add_font_page(page.attribute("file").value(), findings);
}

bool is_bmfont_text(std::string_view text) {
    text = trim_blanks(text);
    return take_line(text).starts_with("info face=") && take_line(text).starts_with("common lineHeight=");
}

void scan_bmfont_text(std::string_view text, Findings& findings) {
    findings.understood = true;
    bool is_font = false;
    const std::size_t earlier = findings.references.size();
    while (!text.empty()) {
        std::string_view line = take_line(text);
        const std::string tag = ascii_lower(take_word(line));
        if (tag == "page") add_font_page(bmfont_page_file(line), findings);
        is_font |= tag == "info" || tag == "common" || tag == "page";
    }
    if (findings.references.size() == earlier) findings.fail(is_font ? "the font names no page" : "not a BMFont file");
}

void scan_bmfont_binary(std::string_view bytes, Findings& findings) {
    findings.understood = true;
    constexpr std::size_t block_header_size = 5;
    constexpr char pages_block = 3;
    if (!bytes.starts_with("BMF\3"))
        return findings.fail("only version 3 of binary BMFont is known", ErrorCode::unsupported);
    for (bytes.remove_prefix(4); bytes.size() >= block_header_size;) {
        const char type = bytes[0];
        std::size_t size = 0;
        for (std::size_t at = block_header_size; at-- > 1;) size = size << 8U | static_cast<unsigned char>(bytes[at]);
        bytes.remove_prefix(block_header_size);
        if (size > bytes.size()) break;
        if (type == pages_block) {
            for (std::string_view names = bytes.substr(0, size); !names.empty();) {
                const std::string_view name = names.substr(0, names.find('\0'));
                std::string converted;
                add_font_page(as_utf8(name, converted), findings);
                findings.legacy_text |= is_legacy_text(name);
                names.remove_prefix(std::min(names.size(), name.size() + 1));
            }
            return;
        }
        bytes.remove_prefix(size);
    }
    findings.fail("the font ends before its pages", ErrorCode::corrupt);
}

}  // namespace larder::internal

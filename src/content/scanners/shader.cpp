#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"

namespace larder::internal {
namespace {

/// Removes the next line from `text` as the preprocessor sees it: continuations joined, and comments made blanks.
std::string take_shader_line(std::string_view& text, bool& in_comment) {
    std::string joined{take_line(text)};
    while (joined.ends_with('\\') && !text.empty()) {
        joined.pop_back();
        joined += take_line(text);
    }
    std::string code;
    for (std::string_view rest = joined; !rest.empty();) {
        std::size_t length = 1;
        if (in_comment ? rest.starts_with("*/") : rest.starts_with("/*")) {
            in_comment = !in_comment;
            code += ' ';
            length = 2;
        } else if (!in_comment) {
            if (rest.starts_with("//")) break;
            if (rest[0] == '"') length = std::min(rest.find('"', 1), rest.size() - 1) + 1;
            code += rest.substr(0, length);
        }
        rest.remove_prefix(length);
    }
    return code;
}

void scan_includes(std::string_view text, bool angled_too, Findings& findings) {
    bool in_comment = false;
    int disabled_depth = 0;  // Of conditionals, counted from the `#if 0` that turned the code off.
    while (!text.empty()) {
        const std::string code = take_shader_line(text, in_comment);
        std::string_view line = trim_blanks(code);
        if (!line.starts_with('#')) continue;
        line = trim_blanks(line.substr(1));
        if (disabled_depth > 0) {
            if (line.starts_with("if")) ++disabled_depth;
            if (line.starts_with("endif") || (disabled_depth == 1 && line.starts_with("el"))) --disabled_depth;
        } else if (line.starts_with("if")) {
            disabled_depth = take_word(line) == "if" && line == "0" ? 1 : 0;
        } else if (line.starts_with("include")) {
            line = trim_blanks(line.substr(std::string_view{"include"}.size()));
            if (line.starts_with('"')) {
                findings.link(line.substr(1, line.find('"', 1) - 1), PathRule::address);
            } else if (line.starts_with('<') && angled_too) {
                findings.link(line.substr(1, line.find('>') - 1), PathRule::search_path);
            }
        }
    }
}

}  // namespace

void scan_shader(std::string_view text, Findings& findings) {
    scan_includes(text, true, findings);
}

void scan_shader_header(std::string_view text, Findings& findings) {
    scan_includes(text, false, findings);
}

}  // namespace larder::internal

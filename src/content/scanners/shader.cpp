#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"

#include <array>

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

/// Whether an engine or a compiler supplies the header, so that it need not be content.
bool is_engine_header(std::string_view path) {
    constexpr std::array<std::string_view, 6> starts{"Packages/", "/Engine/", "/Plugin/", "bgfx_", "metal_", "simd/"};
    constexpr std::array<std::string_view, 9> names{"AutoLight.cginc",     "Lighting.cginc",     "HLSLSupport.cginc",
                                                    "TerrainEngine.cginc", "Tessellation.cginc", "ReShade.fxh",
                                                    "ReShadeUI.fxh",       "stdosl.h",           "shaderlib.sh"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return path.starts_with(start); }) ||
           std::ranges::find(names, path) != names.end() || (path.starts_with("Unity") && path.ends_with(".cginc"));
}

Certainty certainty_of_include(std::string_view path, bool angled, ShaderLikelihood likelihood) {
    if (likelihood == ShaderLikelihood::unlikely) return Certainty::only_if_included;
    if (likelihood == ShaderLikelihood::header && angled) return Certainty::only_if_included;
    if (is_engine_header(path)) return Certainty::guess;
    if (likelihood == ShaderLikelihood::unknown) return Certainty::guess_until_included;
    return angled && likelihood == ShaderLikelihood::shader ? Certainty::optional : Certainty::stated;
}

/// `directive` is what follows a `#`.
void add_include(std::string_view directive, ShaderLikelihood likelihood, Findings& findings) {
    const std::size_t open = directive.find_first_of("\"<");
    if (open == std::string_view::npos) return;
    std::string_view words = trim_blanks(directive.substr(0, open));
    std::string_view keyword = take_word(words);
    if (keyword == "pragma") keyword = take_word(words);
    const bool import = keyword == "import";
    if (!words.empty() || (keyword != "include" && keyword != "include_with_pragmas" && !import)) return;
    const bool angled = directive[open] == '<';
    directive.remove_prefix(open + 1);
    const std::string_view path = directive.substr(0, directive.find(angled ? '>' : '"'));
    Certainty certainty = certainty_of_include(path, angled, likelihood);
    // Each language has its own rule for `#import`. Bevy's paths start at the root.
    if (import && certainty == Certainty::stated) certainty = Certainty::optional;
    findings.add({std::string{path}, EdgeKind::link,
                  angled || import ? PathRule::angled_include : PathRule::quoted_include, certainty});
}

}  // namespace

bool may_hold_includes(std::string_view text) {
    for (std::size_t mark = text.find('#'); mark != std::string_view::npos; mark = text.find('#')) {
        for (text.remove_prefix(mark + 1); !text.empty() && is_blank(text[0]);) text.remove_prefix(1);
        if (text.starts_with("include") || text.starts_with("import") || text.starts_with("pragma")) return true;
    }
    return false;
}

void scan_shader(std::string_view text, ShaderLikelihood likelihood, Findings& findings) {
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
        } else if (likelihood == ShaderLikelihood::unknown && line.starts_with("version ")) {
            likelihood = ShaderLikelihood::shader;
        } else {
            add_include(line, likelihood, findings);
        }
    }
    findings.understood |= likelihood <= ShaderLikelihood::header;
}

}  // namespace larder::internal

#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "core/text.hpp"

#include <array>

namespace larder::internal {
namespace {

bool ends_in_extension(std::string_view name) {
    const std::string_view tail = name.substr(name.size() - std::min<std::size_t>(name.size(), 6));
    const std::size_t dot = tail.find_last_of(". /\\");
    return dot != std::string_view::npos && tail[dot] == '.' && dot + 1 < tail.size();
}

bool is_wavefront_number(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
}

bool starts_a_statement(std::string_view line) {
    constexpr std::string_view keywords =
        " v vt vn vp f l p o g s usemtl mtllib newmtl ka kd ks ke tf tr d ns ni illum sharpness bump disp decal refl "
        "norm"
        " pr pm ps pc pcr aniso anisor ";
    const std::string word = ascii_lower(take_word(line));
    return word.empty() || word[0] == '#' || word.starts_with("map_") ||
           keywords.find(' ' + word + ' ') != std::string_view::npos;
}

/// Whether `line` goes on in `rest`. Exporters write a folder such as `C:\` where a map is unset, which does not.
bool is_continued(std::string_view line, std::string_view rest) {
    if (!line.ends_with('\\') || line.starts_with('#')) return false;
    return line.size() == 1 || is_blank(line[line.size() - 2]) || !starts_a_statement(take_line(rest));
}

/// Removes the next statement from `text`. One that is continued with `\` is joined in `storage`.
std::string_view take_statement(std::string_view& text, std::string& storage) {
    std::string_view line = take_line(text);
    if (!is_continued(line, text)) return line;
    for (storage.clear(); is_continued(line, text); line = take_line(text)) {
        line.remove_suffix(1);
        storage += line;
        // A break within a word, as in a long path, adds no blank.
        const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
        const bool whole =
            ends_in_extension(word) || is_wavefront_number(word) || word.starts_with('-') || starts_a_statement(word);
        if (!word.empty() && (whole || (!text.empty() && is_blank(text[0])))) storage += ' ';
    }
    return trim_blanks(storage += line);
}

/// Names such as "Material #25.png" are common, so a `#` starts a comment only once a name is complete.
std::string_view without_wavefront_comment(std::string_view names) {
    for (std::size_t mark = names.find('#'); mark != std::string_view::npos; mark = names.find('#', mark + 1)) {
        std::string_view before = names.substr(0, mark);
        while (!before.empty() && is_blank(before.back())) before.remove_suffix(1);
        const bool spaced = before.size() < mark && (mark + 1 == names.size() || is_blank(names[mark + 1]));
        if (before.empty() || before.ends_with('"') || ends_in_extension(before)) return before;
        if (spaced && !ends_in_extension(names)) return before;
    }
    return names;
}

/// Removes the first name from `names`: one in quotes, or the words up to one that ends in `extension`, or all.
std::string_view take_wavefront_name(std::string_view& names, std::string_view extension) {
    const std::string_view all = names;
    if (all.starts_with('"')) {
        const std::string_view name = all.substr(1, all.find('"', 1) - 1);
        names = trim_blanks(all.substr(std::min(all.size(), name.size() + 2)));
        return name;
    }
    while (!names.empty()) {
        if (const std::string word = ascii_lower(take_word(names)); !extension.empty() && word.ends_with(extension))
            break;
    }
    return trim_blanks(all.substr(0, all.size() - names.size()));
}

/// What follows the options of a texture statement.
std::string_view skip_texture_options(std::string_view line) {
    constexpr std::array<std::string_view, 8> take_a_word{"-blendu",  "-blendv",     "-cc",   "-clamp",
                                                          "-imfchan", "-colorspace", "-type", "-texres"};
    constexpr std::array<std::string_view, 6> take_numbers{"-o", "-s", "-t", "-mm", "-bm", "-boost"};
    while (line.starts_with('-')) {
        std::string_view rest = line;
        const std::string option = ascii_lower(take_word(rest));
        if (std::ranges::find(take_a_word, option) != take_a_word.end()) {
            take_word(rest);
        } else if (std::ranges::find(take_numbers, option) != take_numbers.end()) {
            std::string_view after = rest;
            int left = option.size() == 2 ? 3 : option == "-mm" ? 2 : 1;
            for (; left > 0 && is_wavefront_number(take_word(after)); --left) rest = after;
        } else {
            break;
        }
        line = rest;
    }
    return line;
}

/// Some exporters put the options after the name.
std::string_view without_trailing_options(std::string_view line) {
    for (std::size_t dash = line.find(" -"); dash != std::string_view::npos; dash = line.find(" -", dash + 1)) {
        const std::string_view name = trim_blanks(line.substr(0, dash));
        const std::string_view options = line.substr(dash + 1);
        if (ends_in_extension(name) && skip_texture_options(options).size() < options.size()) return name;
    }
    return line;
}

}  // namespace

void scan_obj(std::string_view text, Findings& findings) {
    findings.understood = true;
    std::string joined;
    while (!text.empty()) {
        std::string_view line = take_statement(text, joined);
        if (line.empty() || line[0] == 'v' || line[0] == 'f') continue;
        const bool continued = line.data() == joined.data();
        const std::string keyword = ascii_lower(take_word(line));
        if (keyword == "mtllib") {
            // Blanks separate names, and also occur in them.
            for (line = without_wavefront_comment(line); !line.empty();) {
                findings.add(
                    {.written = std::string{take_wavefront_name(line, ".mtl")}, .inferred = continued, .paired = true});
            }
        } else if (keyword == "maplib") {
            while (!line.empty()) findings.guess(take_word(line), EdgeKind::link);
        } else if (keyword == "call" || keyword == "shadow_obj" || keyword == "trace_obj") {
            findings.guess(take_wavefront_name(line, ".obj"), EdgeKind::link);
        }
    }
}

void scan_mtl(std::string_view text, Findings& findings) {
    findings.understood = true;
    std::string joined;
    while (!text.empty()) {
        std::string_view line = take_statement(text, joined);
        const bool continued = line.data() == joined.data();
        const std::string keyword = ascii_lower(take_word(line));
        if ((keyword.starts_with("map_") && keyword != "map_aat") || keyword == "bump" || keyword == "disp" ||
            keyword == "decal" || keyword == "refl" || keyword == "norm") {
            line = without_trailing_options(without_wavefront_comment(skip_texture_options(line)));
            // Blender writes "." for an image that has no file.
            if (line != ".")
                findings.add({.written = std::string{take_wavefront_name(line, {})}, .inferred = continued});
        } else if ((keyword == "ka" || keyword == "kd" || keyword == "ks" || keyword == "tf") &&
                   take_word(line) == "spectral") {
            findings.link(take_wavefront_name(line, ".rfl"));
        }
    }
}

}  // namespace larder::internal

#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"

// libGDX's skins and particle effects. Its atlases are in atlas.cpp.
namespace larder::internal {

bool is_gdx_skin(std::string_view text) {
    const auto holds = [&](std::string_view word) { return text.find(word) != std::string_view::npos; };
    return holds("com.badlogic.gdx.scenes.scene2d") || holds("g2d.BitmapFont") ||
           (holds("BitmapFont") && holds("Style"));
}

// A skin is JSON in which quotes and commas are optional, so this looks for `file: NAME` and parses nothing else.
void scan_gdx_skin(std::string_view text, std::string_view stem, Findings& findings) {
    findings.understood = true;
    findings.guess(std::string{stem} + ".atlas", EdgeKind::need);
    constexpr std::string_view key = "file";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key)) {
        text.remove_prefix(at + key.size());
        const std::size_t colon = text.find_first_not_of("\" \t");
        if (colon == std::string_view::npos || text[colon] != ':') continue;
        text.remove_prefix(std::min(text.size(), text.find_first_not_of("\" \t\r\n", colon + 1)));
        const std::string_view name = text.substr(0, text.find_first_of("\",}\r\n"));
        findings.guess(trim_blanks(name), EdgeKind::link, PathRule::anywhere);
        text.remove_prefix(name.size());
    }
}

bool is_gdx_particles(std::string_view text) {
    text = trim_blanks(text);
    // The first emitter's name, which may be empty.
    return take_line(text) == "- Delay -" || take_line(text) == "- Delay -";
}

void scan_gdx_particles(std::string_view text, Findings& findings) {
    findings.understood = true;
    while (!text.empty()) {
        const std::string_view heading = take_line(text);
        if (heading != "- Image Path -" && heading != "- Image Paths -") continue;
        // The game says which folder or atlas holds them, and only their last names count.
        for (std::string_view path = take_line(text); !path.empty(); path = take_line(text)) {
            findings.add({.written = std::string{path},
                          .rule = PathRule::by_name,
                          .certainty = Certainty::optional,
                          .may_be_region = true});
        }
    }
}

}  // namespace larder::internal

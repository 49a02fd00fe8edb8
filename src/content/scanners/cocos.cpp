#include "content/scanners/formats.hpp"

#include <pugixml.hpp>

namespace larder::internal {
namespace {

pugi::xml_node plist_value(const pugi::xml_node& dictionary, std::string_view name) {
    for (const pugi::xml_node& key : dictionary.children("key")) {
        if (key.child_value() == name) return key.next_sibling();
    }
    return {};
}

/// The engine looks beside the emitter whatever folder is written, and falls back on the picture embedded in it.
void add_particle_texture(const char* path, std::string_view embedded, Findings& findings) {
    findings.add({.written = path,
                  .rule = PathRule::by_name,
                  .certainty = embedded.empty() ? Certainty::stated : Certainty::guess,
                  .inferred = true,
                  .paired = true});
}

void scan_cocos_sheet(const pugi::xml_node& metadata, std::string_view stem, Findings& findings) {
    const std::string_view texture = plist_value(metadata, "textureFileName").child_value();
    if (!texture.empty()) return findings.add({.written = std::string{texture}, .paired = true});
    findings.guess(std::string{stem} + ".png", EdgeKind::need);
    findings.guess(plist_value(metadata, "realTextureFileName").child_value(), EdgeKind::need);
}

}  // namespace

bool is_cocos(const pugi::xml_node& root) {
    const std::string_view name = root.name();
    const auto has = [&](const char* key) { return !plist_value(root.child("dict"), key).empty(); };
    return name == "particleEmitterConfig" || (name == "plist" && (has("frames") || has("textureFileName") ||
                                                                   has("textureFilename") || has("animations")));
}

void scan_cocos(const pugi::xml_node& root, std::string_view stem, Findings& findings) {
    const pugi::xml_node top = root.child("dict");
    if (!plist_value(top, "frames").empty()) scan_cocos_sheet(plist_value(top, "metadata"), stem, findings);
    add_particle_texture(plist_value(top, "textureFileName").child_value(),
                         plist_value(top, "textureImageData").child_value(), findings);
    add_particle_texture(root.child("texture").attribute("name").value(),
                         root.child("texture").attribute("data").value(), findings);
    // A label's characters.
    findings.add({.written = plist_value(top, "textureFilename").child_value(), .inferred = true, .paired = true});
    for (const pugi::xml_node& sheet : plist_value(plist_value(top, "properties"), "spritesheets").children("string")) {
        findings.add({.written = sheet.child_value(), .rule = PathRule::anywhere, .inferred = true});
    }
}

}  // namespace larder::internal

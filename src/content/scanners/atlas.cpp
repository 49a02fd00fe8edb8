#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

#include <utility>

namespace larder::internal {
namespace {

pugi::xml_node plist_value(const pugi::xml_node& dictionary, std::string_view name) {
    for (const pugi::xml_node& key : dictionary.children("key")) {
        if (key.child_value() == name) return key.next_sibling();
    }
    return {};
}

/// Whether the line is `key: value`, as against a name. A drive letter is no key.
bool is_atlas_field(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon != std::string_view::npos && colon > 1;
}

bool is_atlas_page_field(std::string_view line) {
    const std::string key = ascii_lower(trim_blanks(line.substr(0, line.find(':'))));
    return is_atlas_field(line) && (key == "format" || key == "filter" || key == "repeat" || key == "pma");
}

bool has_image_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return false;
    constexpr std::string_view known = ".png.jpg.jpeg.webp.bmp.tga.gif.qoi.ktx.ktx2.zktx.etc1.dds.pvr.astc.basis.cim.";
    return known.find(ascii_lower(name.substr(dot)) + '.') != std::string_view::npos;
}

}  // namespace

bool is_atlas(const JsonNode& root) {
    const std::vector<JsonNode>& textures = root["textures"].children;
    const bool multipack =
        !textures.empty() && textures[0].has("image") && (textures[0].has("frames") || root.has("meta"));
    return multipack || (root.has("frames") && root.has("meta"));
}

void scan_atlas(const JsonNode& root, Findings& findings) {
    const auto add_sheet = [&](const JsonNode& sheet) {
        findings.need(sheet["image"].text);
        findings.need(sheet["normalMap"].text);
    };
    add_sheet(root["meta"]);
    for (const JsonNode& texture : root["textures"].children) add_sheet(texture);
    // The sheets of one pack all list each other.
    for (const JsonNode& sheet : root["meta"]["related_multi_packs"].children) findings.link(sheet.text);
}

bool is_atlas(const pugi::xml_node& root) {
    const std::string_view name = root.name();
    return name == "TextureAtlas" || (name == "plist" && !plist_value(root.child("dict"), "frames").empty());
}

void scan_atlas(const pugi::xml_node& root, Findings& findings) {
    findings.need(root.attribute("imagePath").value());
    findings.need(plist_value(plist_value(root.child("dict"), "metadata"), "textureFileName").child_value());
}

void scan_atlas_text(std::string_view text, Findings& findings) {
    // A page starts the file or follows a blank line, but edits add and lose those. So the fields after a name decide
    // whether it is a page or a region, and its place and extension count only where the fields do not tell.
    bool after_blank = true;
    std::string_view candidate;
    bool likely = false;
    const auto settle = [&](bool is_page) {
        if (is_page) findings.need(candidate);
        candidate = {};
    };
    while (!text.empty()) {
        const std::string_view line = take_line(text);
        if (line.empty()) {
            after_blank = true;
        } else if (!is_atlas_field(line)) {
            settle(likely);
            candidate = line;
            likely = std::exchange(after_blank, false) && has_image_extension(line);
        } else if (is_atlas_page_field(line)) {
            settle(true);
        } else if (line.starts_with("xy") || line.starts_with("bounds") || line.starts_with("rotate")) {
            settle(false);
        }
    }
    settle(likely);
}

}  // namespace larder::internal

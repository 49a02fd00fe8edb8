#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

#include <utility>

namespace larder::internal {
namespace {

/// Whether the line is `key: value`, as against a name. A drive letter is no key.
bool is_atlas_field(std::string_view line) {
    const std::size_t colon = line.find(':');
    return colon != std::string_view::npos && colon > 1;
}

bool is_atlas_page_field(std::string_view line) {
    const std::string key = ascii_lower(trim_blanks(line.substr(0, line.find(':'))));
    return is_atlas_field(line) && (key == "format" || key == "filter" || key == "repeat" || key == "pma");
}

bool is_atlas_region_field(std::string_view line) {
    return is_atlas_field(line) && (line.starts_with("xy") || line.starts_with("bounds") || line.starts_with("rotate"));
}

bool has_image_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos) return false;
    constexpr std::string_view known =
        ".png.jpg.jpeg.webp.avif.jxl.bmp.tga.gif.tif.tiff.qoi.ktx.ktx2.zktx.etc1.pkm.dds.pvr.ccz.astc.basis.cim.";
    return known.find(ascii_lower(name.substr(dot)) + '.') != std::string_view::npos;
}

/// Calls `visit(name, is_page)` for each page and region.
template <class Visit>
void walk_atlas_text(std::string_view text, const Visit& visit) {
    // A page starts the file or follows a blank line, but edits add and lose those. So the fields after a name decide
    // whether it is a page or a region, and its place and extension count only where the fields do not tell.
    bool after_blank = true;
    std::string_view candidate;
    bool likely = false;
    const auto settle = [&](bool is_page) {
        if (!candidate.empty()) visit(candidate, is_page);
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
        } else if (is_atlas_region_field(line)) {
            settle(false);
        } else if (line.starts_with("size")) {
            // A region with a size has a place too.
            likely = true;
        }
    }
    settle(likely);
}

}  // namespace

bool is_atlas(const JsonNode& root) {
    const std::vector<JsonNode>& textures = root["textures"].children;
    const bool multipack =
        !textures.empty() && textures[0].has("image") && (textures[0].has("frames") || root.has("meta"));
    return multipack || (root.has("imagePath") && root.has("SubTexture")) || (root.has("frames") && root.has("meta"));
}

void scan_atlas(const JsonNode& root, Findings& findings) {
    const auto add_sheet = [&](const JsonNode& sheet) {
        findings.need(sheet["image"].text);
        findings.need(sheet["normalMap"].text);
    };
    add_sheet(root["meta"]);
    for (const JsonNode& texture : root["textures"].children) add_sheet(texture);
    findings.add({.written = root["imagePath"].text, .inferred = true});
    findings.mark_all(&FoundReference::paired);
    // The sheets of one pack all list each other.
    for (const JsonNode& sheet : root["meta"]["related_multi_packs"].children) findings.link(sheet.text);
}

bool is_atlas(const pugi::xml_node& root) {
    return std::string_view{root.name()} == "TextureAtlas";
}

void scan_atlas(const pugi::xml_node& root, Findings& findings) {
    findings.add({.written = root.attribute("imagePath").value(), .paired = true});
}

bool is_atlas_text(std::string_view text) {
    text = trim_blanks(text);
    const std::string_view page = take_line(text);
    if (is_atlas_field(page) || extension_of(page).empty()) return false;
    std::size_t page_fields = 0;
    std::string_view line = take_line(text);
    for (; is_atlas_field(line); line = take_line(text)) {
        if (!is_atlas_page_field(line) && !line.starts_with("size") && !line.starts_with("scale")) return false;
        ++page_fields;
    }
    if (page_fields == 0) return false;
    // `line` was the first region's name.
    for (line = take_line(text); is_atlas_field(line); line = take_line(text)) {
        if (is_atlas_region_field(line)) return true;
    }
    return page_fields >= 3;
}

void scan_atlas_text(std::string_view text, Findings& findings) {
    walk_atlas_text(text, [&](std::string_view name, bool is_page) {
        if (is_page) findings.add({.written = std::string{name}, .inferred = true, .paired = true});
    });
    // Other engines have other formats by this extension.
    findings.understood = !findings.references.empty();
}

std::vector<std::string_view> atlas_text_regions(std::string_view text) {
    std::vector<std::string_view> regions;
    walk_atlas_text(text, [&](std::string_view name, bool is_page) {
        if (!is_page) regions.push_back(name);
    });
    return regions;
}

}  // namespace larder::internal

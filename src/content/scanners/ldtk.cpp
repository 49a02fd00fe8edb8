#include "content/scanners/formats.hpp"
#include "core/address_parts.hpp"

namespace larder::internal {
namespace {

void scan_ldtk_fields(const JsonNode& owner, PathRule rule, Findings& findings) {
    for (const JsonNode& field : owner["fieldInstances"].children) {
        const std::string& type = field["__type"].text;
        if (type != "FilePath" && type != "Array<FilePath>") continue;
        findings.link(field["__value"].text, rule);
        for (const JsonNode& item : field["__value"].children) findings.link(item.text, rule);
    }
}

void scan_ldtk_level(const JsonNode& level, PathRule rule, Findings& findings) {
    findings.need(level["bgRelPath"].text, rule);
    scan_ldtk_fields(level, rule, findings);
    for (const JsonNode& layer : level["layerInstances"].children) {
        findings.need(layer["__tilesetRelPath"].text, rule);
        for (const JsonNode& entity : layer["entityInstances"].children) scan_ldtk_fields(entity, rule, findings);
    }
}

void scan_ldtk_world(const JsonNode& world, Findings& findings) {
    for (const JsonNode& level : world["levels"].children) {
        findings.link(level["externalRelPath"].text);
        scan_ldtk_level(level, PathRule::relative, findings);
    }
}

/// A level's `data.json` from the "super simple export". LDtk itself misspells the key.
bool is_simplified_ldtk(const JsonNode& root) {
    return (root.has("uniqueIdentifer") || root.has("uniqueIdentifier")) && root.has("layers") && root.has("bgColor");
}

/// The export drops the fields' types. Their paths start at the project, some folders up.
void guess_simplified_ldtk_fields(const JsonNode& node, bool in_fields, Findings& findings) {
    if (in_fields && !extension_of(node.text).empty())
        findings.guess(node.text, EdgeKind::link, PathRule::from_any_parent);
    for (const JsonNode& child : node.children) {
        guess_simplified_ldtk_fields(child, in_fields || child.key == "customFields", findings);
    }
}

void scan_simplified_ldtk(const JsonNode& root, Findings& findings) {
    for (const JsonNode& layer : root["layers"].children) findings.add({.written = layer.text, .inferred = true});
    // What else it writes into the level's folder, and does not list.
    findings.guess(R"(^(_composite\.png|_bg\.png|.*-int\.png|.*\.csv)$)", EdgeKind::link, PathRule::name_pattern);
    guess_simplified_ldtk_fields(root, false, findings);
}

}  // namespace

bool is_ldtk(const JsonNode& root) {
    return root["__header__"]["app"].text == "LDtk" || (root.has("jsonVersion") && root.has("defs")) ||
           (root.has("layerInstances") && root.has("pxWid")) || is_simplified_ldtk(root);
}

void scan_ldtk(const JsonNode& root, Findings& findings) {
    if (is_simplified_ldtk(root)) return scan_simplified_ldtk(root, findings);
    // The project holds a copy of their values, so only the editor misses these files.
    for (const JsonNode& enumeration : root["defs"]["externalEnums"].children) {
        findings.guess(enumeration["externalRelPath"].text, EdgeKind::link);
    }
    for (const JsonNode& tileset : root["defs"]["tilesets"].children) findings.need(tileset["relPath"].text);
    scan_ldtk_world(root, findings);
    for (const JsonNode& world : root["worlds"].children) scan_ldtk_world(world, findings);
    // A level in a file of its own lies in a folder beside the project, and its paths still start at the project.
    scan_ldtk_level(root, PathRule::from_parent, findings);
}

}  // namespace larder::internal

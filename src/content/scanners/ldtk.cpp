#include "content/scanners/formats.hpp"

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

}  // namespace

bool is_ldtk(const JsonNode& root) {
    return root["__header__"]["app"].text == "LDtk" || (root.has("jsonVersion") && root.has("defs")) ||
           (root.has("layerInstances") && root.has("pxWid"));
}

void scan_ldtk(const JsonNode& root, Findings& findings) {
    for (const JsonNode& tileset : root["defs"]["tilesets"].children) findings.need(tileset["relPath"].text);
    scan_ldtk_world(root, findings);
    for (const JsonNode& world : root["worlds"].children) scan_ldtk_world(world, findings);
    // A level in a file of its own lies in a folder beside the project, and its paths still start at the project.
    scan_ldtk_level(root, PathRule::from_parent, findings);
}

}  // namespace larder::internal

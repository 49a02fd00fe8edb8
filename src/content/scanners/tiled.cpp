#include "content/scanners/formats.hpp"
#include "core/address_parts.hpp"

#include <pugixml.hpp>

#include <unordered_map>
#include <unordered_set>

namespace larder::internal {
namespace {

void add_tiled_path(std::string_view path, EdgeKind kind, Findings& findings) {
    // The editor's own resources start with these, and it saves a cleared file property as ".".
    if (path.starts_with(":/") || path.starts_with("qrc:") || path.starts_with("ext:") || path == ".") return;
    // Only properties are links, and the editor lets one name a folder.
    findings.add(path, kind, kind == EdgeKind::link ? PathRule::file_or_folder : PathRule::relative);
}

void scan_tiled_value(const JsonNode& typed, Findings& findings);

/// JSON records no types for the members of a class, except for the items of a list.
void scan_tiled_members(const JsonNode& members, Findings& findings) {
    for (const JsonNode& member : members.children) {
        if (member.kind == JsonNode::Kind::array) {
            for (const JsonNode& item : member.children) scan_tiled_value(item, findings);
        } else if (!extension_of(member.text).empty()) {
            findings.guess(member.text, EdgeKind::link);
        } else {
            scan_tiled_members(member, findings);
        }
    }
}

/// A property, or an item of a list property.
void scan_tiled_value(const JsonNode& typed, Findings& findings) {
    if (typed["type"].text == "file") add_tiled_path(typed["value"].text, EdgeKind::link, findings);
    if (typed["type"].text == "class") scan_tiled_members(typed["value"], findings);
    if (typed["type"].text != "list") return;
    for (const JsonNode& item : typed["value"].children) scan_tiled_value(item, findings);
}

/// Before Tiled 1.2, the values were in one object and their types in another.
void scan_old_tiled_properties(const JsonNode& values, const JsonNode& types, Findings& findings) {
    std::unordered_set<std::string_view> files;
    for (const JsonNode& type : types.children) {
        if (type.text == "file") files.insert(type.key);
    }
    for (const JsonNode& value : values.children) {
        if (files.contains(value.key)) add_tiled_path(value.text, EdgeKind::link, findings);
    }
}

void scan_old_tile_properties(const JsonNode& tileset, Findings& findings) {
    std::unordered_map<std::string_view, const JsonNode*> types_of_tile;
    for (const JsonNode& types : tileset["tilepropertytypes"].children) types_of_tile[types.key] = &types;
    for (const JsonNode& values : tileset["tileproperties"].children) {
        if (const auto types = types_of_tile.extract(values.key)) {
            scan_old_tiled_properties(values, *types.mapped(), findings);
        }
    }
}

/// Any of a map, layer, object, tileset, tile or Wang set: their members do not clash.
void scan_tiled_part(const JsonNode& part, Findings& findings) {
    for (const char* name : {"source", "image", "template"}) add_tiled_path(part[name].text, EdgeKind::need, findings);
    for (const JsonNode& property : part["properties"].children) scan_tiled_value(property, findings);
    scan_old_tiled_properties(part["properties"], part["propertytypes"], findings);
    scan_old_tile_properties(part, findings);
    for (const char* name : {"tilesets", "layers", "objects", "tiles", "terrains", "wangsets", "colors"}) {
        for (const JsonNode& inner : part[name].children) scan_tiled_part(inner, findings);
    }
    for (const char* name : {"tileset", "object", "objectgroup"}) {
        if (part.has(name)) scan_tiled_part(part[name], findings);
    }
}

class TiledXmlWalker final : public pugi::xml_tree_walker {
public:
    explicit TiledXmlWalker(Findings& findings) : findings_(findings) {}

    bool begin(pugi::xml_node& node) override { return for_each(node); }

    bool for_each(pugi::xml_node& node) override {
        const std::string_view name = node.name();
        if (name == "tileset" || name == "image") {
            add_tiled_path(node.attribute("source").value(), EdgeKind::need, findings_);
        } else if (name == "object") {
            add_tiled_path(node.attribute("template").value(), EdgeKind::need, findings_);
        } else if ((name == "property" || name == "item") &&
                   std::string_view{node.attribute("type").value()} == "file") {
            add_tiled_path(node.attribute("value").as_string(node.child_value()), EdgeKind::link, findings_);
        }
        return true;
    }

private:
    Findings& findings_;
};

}  // namespace

bool is_tiled(const JsonNode& root) {
    const std::string& type = root["type"].text;
    const bool has_grid = root.has("tilewidth") && root.has("tileheight");
    return root.has("tiledversion") || (type == "template" && root.has("object")) ||
           (type == "world" && (root.has("maps") || root.has("patterns"))) ||
           (root.has("tilesets") && (type == "map" || root.has("layers"))) ||
           (has_grid && (type == "tileset" || root.has("tilesets") || root.has("tilecount") || root.has("imagewidth") ||
                         root.has("tiles")));
}

void scan_tiled(const JsonNode& root, Findings& findings) {
    scan_tiled_part(root, findings);
    for (const JsonNode& map : root["maps"].children) findings.link(map["fileName"].text);
    for (const JsonNode& pattern : root["patterns"].children)
        findings.link(pattern["regexp"].text, PathRule::name_pattern);
}

bool is_tiled(const pugi::xml_node& root) {
    const std::string_view name = root.name();
    if (name == "template") return !root.child("object").empty();
    return (name == "map" || name == "tileset") &&
           (!root.attribute("tilewidth").empty() || !root.attribute("orientation").empty() ||
            !root.attribute("tiledversion").empty() || !root.child("tileset").attribute("firstgid").empty());
}

void scan_tiled(const pugi::xml_node& root, Findings& findings) {
    TiledXmlWalker walker{findings};
    pugi::xml_node{root}.traverse(walker);
}

}  // namespace larder::internal

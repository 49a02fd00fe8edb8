#include "content/scanners/formats.hpp"

namespace larder::internal {
namespace {

void add_marked_paths(const JsonNode& value, EdgeKind kind, Findings& findings) {
    findings.add(value.text, kind, PathRule::address);
    if (value.kind != JsonNode::Kind::array) return;
    for (const JsonNode& item : value.children) findings.add(item.text, kind, PathRule::address);
}

void scan_prefab_parents(const JsonNode& node, Findings& findings) {
    if (node.key == "extends" || node.key == "prefab") findings.need(node.text, PathRule::address);
    // What is in a component is the game's own, whatever its members are called.
    if (node.key == "components") return;
    for (const JsonNode& child : node.children) scan_prefab_parents(child, findings);
}

}  // namespace

void scan_markers(const JsonNode& root, Findings& findings) {
    if (root.key == "$need") add_marked_paths(root, EdgeKind::need, findings);
    if (root.key == "$link") add_marked_paths(root, EdgeKind::link, findings);
    for (const JsonNode& child : root.children) scan_markers(child, findings);
}

void scan_prefab(const JsonNode& root, Findings& findings) {
    scan_prefab_parents(root, findings);
    add_marked_paths(root["preload"], EdgeKind::need, findings);
}

}  // namespace larder::internal

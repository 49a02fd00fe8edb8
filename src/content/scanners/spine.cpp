#include "content/scanners/formats.hpp"

namespace larder::internal {

bool is_spine(const JsonNode& root) {
    // Before version 2 there was no header.
    return root["skeleton"].has("spine") || (root.has("bones") && root.has("slots") && root.has("skins"));
}

void scan_spine(const JsonNode& root, std::string_view stem, Findings& findings) {
    findings.understood = true;
    findings.guess(stem, EdgeKind::need, PathRule::skeleton_atlas);
    const std::string& sounds = root["skeleton"]["audio"].text;
    for (const JsonNode& event : root["events"].children) {
        const std::string& sound = event["audio"].text;
        if (sound.empty()) continue;
        findings.guess(sound, EdgeKind::link);
        if (!sounds.empty()) findings.guess(sounds + (sounds.ends_with('/') ? "" : "/") += sound, EdgeKind::link);
    }
}

}  // namespace larder::internal

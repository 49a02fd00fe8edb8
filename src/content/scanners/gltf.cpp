#include "content/scanners/formats.hpp"
#include "core/text.hpp"

namespace larder::internal {
namespace {

void add_gltf_uri(const JsonNode& owner, EdgeKind kind, Findings& findings) {
    const std::string& uri = owner["uri"].text;
    if (ascii_lower(std::string_view{uri}.substr(0, 5)) != "data:") findings.add(uri, kind, PathRule::uri);
}

/// Extensions keep sounds and light profiles as they keep images.
void scan_gltf_extension(const JsonNode& node, Findings& findings) {
    add_gltf_uri(node, EdgeKind::link, findings);
    for (const JsonNode& child : node.children) {
        if (child.key != "extras") scan_gltf_extension(child, findings);
    }
}

}  // namespace

bool is_gltf(const JsonNode& root) {
    return root["asset"].has("version") && (root.has("buffers") || root.has("images"));
}

void scan_gltf(const JsonNode& root, Findings& findings) {
    // Version 1 has objects where version 2 has arrays, and has shaders.
    for (const JsonNode& buffer : root["buffers"].children) add_gltf_uri(buffer, EdgeKind::link, findings);
    findings.mark_all(&FoundReference::paired);
    for (const JsonNode& image : root["images"].children) add_gltf_uri(image, EdgeKind::need, findings);
    for (const JsonNode& shader : root["shaders"].children) add_gltf_uri(shader, EdgeKind::link, findings);
    scan_gltf_extension(root["extensions"], findings);
}

Result<ByteRange> find_glb_json(std::string_view header, std::uint64_t file_size) {
    if (!header.starts_with("glTF")) return Error{ErrorCode::wrong_format, "not a GLB file"};
    if (header.size() < glb_header_size) return Error{ErrorCode::corrupt, "the GLB header is cut short"};
    const auto word = [&](std::size_t at) {
        std::uint64_t value = 0;
        for (std::size_t byte = 4; byte-- > 0;) value = value << 8U | static_cast<unsigned char>(header[at + byte]);
        return value;
    };
    if (word(4) != 1 && word(4) != 2) {
        return Error{ErrorCode::unsupported, "GLB version " + std::to_string(word(4)) + " is not known"};
    }
    if (word(4) == 2 && header.substr(16, 4) != "JSON")
        return Error{ErrorCode::corrupt, "the first GLB chunk is not JSON"};
    if (glb_header_size + word(12) > file_size) return Error{ErrorCode::corrupt, "the GLB file is cut short"};
    return ByteRange{glb_header_size, word(12)};
}

}  // namespace larder::internal

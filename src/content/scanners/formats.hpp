#pragma once

#include "content/findings.hpp"
#include "content/scanners/json.hpp"

#include <pugixml.hpp>

#include <string_view>

// The built-in scanners. Text arrives as UTF-8 with no byte order mark. Each `is_` recognises a document by its
// content.
namespace larder::internal {

bool is_gltf(const JsonNode& root);
void scan_gltf(const JsonNode& root, Findings& findings);
/// Where the JSON is in a GLB file, from its first `glb_header_size` bytes and its size.
constexpr std::size_t glb_header_size = 20;
Result<ByteRange> find_glb_json(std::string_view header, std::uint64_t file_size);

bool is_tiled(const JsonNode& root);
void scan_tiled(const JsonNode& root, Findings& findings);
bool is_tiled(const pugi::xml_node& root);
void scan_tiled(const pugi::xml_node& root, Findings& findings);

bool is_ldtk(const JsonNode& root);
void scan_ldtk(const JsonNode& root, Findings& findings);

bool is_bmfont(const JsonNode& root);
void scan_bmfont(const JsonNode& root, Findings& findings);
bool is_bmfont(const pugi::xml_node& root);
void scan_bmfont(const pugi::xml_node& root, Findings& findings);
void scan_bmfont_text(std::string_view text, Findings& findings);
void scan_bmfont_binary(std::string_view bytes, Findings& findings);

bool is_atlas(const JsonNode& root);
void scan_atlas(const JsonNode& root, Findings& findings);
bool is_atlas(const pugi::xml_node& root);
void scan_atlas(const pugi::xml_node& root, Findings& findings);
void scan_atlas_text(std::string_view text, Findings& findings);

void scan_obj(std::string_view text, Findings& findings);
void scan_mtl(std::string_view text, Findings& findings);

void scan_shader(std::string_view text, Findings& findings);
/// For a header that may be C and not a shader, so that `<...>` would name no content.
void scan_shader_header(std::string_view text, Findings& findings);

/// `$need` and `$link`.
void scan_markers(const JsonNode& root, Findings& findings);
void scan_prefab(const JsonNode& root, Findings& findings);

}  // namespace larder::internal

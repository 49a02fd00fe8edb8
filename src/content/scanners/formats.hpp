#pragma once

#include "content/findings.hpp"
#include "content/scanners/json.hpp"

#include <pugixml.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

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
bool is_bmfont_text(std::string_view text);
void scan_bmfont_text(std::string_view text, Findings& findings);
void scan_bmfont_binary(std::string_view bytes, Findings& findings);

bool is_atlas(const JsonNode& root);
void scan_atlas(const JsonNode& root, Findings& findings);
bool is_atlas(const pugi::xml_node& root);
void scan_atlas(const pugi::xml_node& root, Findings& findings);
bool is_atlas_text(std::string_view text);
void scan_atlas_text(std::string_view text, Findings& findings);
/// The names of the regions in a libGDX or Spine atlas, as views of `text`.
std::vector<std::string_view> atlas_text_regions(std::string_view text);

/// Sheets, particles, animations and labels in property lists, and particles in `.pex`. `stem` is the file's name
/// without its extension.
bool is_cocos(const pugi::xml_node& root);
void scan_cocos(const pugi::xml_node& root, std::string_view stem, Findings& findings);
/// Writes the parts of a binary property list that `scan_cocos` reads as XML would have them. False if it is damaged.
bool outline_binary_plist(std::string_view bytes, pugi::xml_document& document);

bool is_gdx_skin(std::string_view text);
void scan_gdx_skin(std::string_view text, std::string_view stem, Findings& findings);
bool is_gdx_particles(std::string_view text);
void scan_gdx_particles(std::string_view text, Findings& findings);

bool is_spine(const JsonNode& root);
/// `root` is absent for a binary skeleton.
void scan_spine(const JsonNode& root, std::string_view stem, Findings& findings);

void scan_obj(std::string_view text, Findings& findings);
void scan_mtl(std::string_view text, Findings& findings);

/// How sure it is, from its name, that a file with `#include` lines is a shader.
enum class ShaderLikelihood : std::uint8_t {
    self_contained,  ///< A shader in a language that has no headers of its own, so `<...>` names content too.
    shader,          ///< A shader whose `<...>` may name the language's headers.
    header,          ///< Perhaps C.
    unknown,
    unlikely,  ///< Prose, data or a program.
};
/// Quick, and false for nearly all text in which `scan_shader` would find nothing.
bool may_hold_includes(std::string_view text);
void scan_shader(std::string_view text, ShaderLikelihood likelihood, Findings& findings);

/// For a file in any format, text or binary, as it is on disk: fills `Findings::strings`.
void scan_paths(std::string_view file, Findings& findings);

/// `$need` and `$link`.
void scan_markers(const JsonNode& root, Findings& findings);
void scan_prefab(const JsonNode& root, Findings& findings);

}  // namespace larder::internal

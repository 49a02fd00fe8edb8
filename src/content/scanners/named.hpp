#pragma once

#include "content/scanners/scan_as.hpp"

#include <cstdint>
#include <string_view>

// What a file's name, or the `[[scan]]` table that matches it, says of its format.
namespace larder::internal {

enum class Named : std::uint8_t {
    unknown,
    prose,   ///< Notes and programs, which may quote an `#include`. Otherwise like `unknown`.
    media,   ///< Pictures, sounds and the like, which refer to nothing.
    binary,  ///< May refer to files, but only `as = "paths"` reads it.
    json,
    xml,
    gltf,
    glb,
    tiled,
    tiled_world,
    ldtk,
    prefab,
    font,
    atlas,
    spine,
    obj,
    mtl,
    glsl_or_hlsl,
    other_shader,
    shader_header,
};

Named named_as(std::string_view address, ScanAs scan_as = ScanAs::by_name);

/// The file's name without its extension, or without both if the second is Unity's `.txt` or `.bytes`.
std::string_view stem_of(std::string_view address);

/// False for the files that no built-in scanner reads, whatever is in them.
bool may_hold_references(std::string_view address);

bool is_plain_media(std::string_view address);
bool is_named_as_known_format(std::string_view address);
bool is_named_as_shader(std::string_view address, ScanAs scan_as);
bool is_named_as_atlas(std::string_view address, ScanAs scan_as);

}  // namespace larder::internal

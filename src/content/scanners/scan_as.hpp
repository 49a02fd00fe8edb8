#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace larder::internal {

/// What a `[[scan]]` table reads its files as. `by_name` is for a file that no table matches.
enum class ScanAs : std::uint8_t { paths, atlas, bmfont, gltf, json, ldtk, mtl, obj, shader, spine, tiled, by_name };

/// The values of `as`, in the order of `ScanAs`.
constexpr std::array<std::string_view, 11> scan_as_names{"paths", "atlas", "bmfont", "gltf",  "json", "ldtk",
                                                         "mtl",   "obj",   "shader", "spine", "tiled"};

}  // namespace larder::internal

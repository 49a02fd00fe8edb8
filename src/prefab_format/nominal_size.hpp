#pragma once

#include <cstdint>

// What the parts of a prefab count for in its estimated size. They are fixed, and not `sizeof`, so that a file is
// within the limit on every system or on none. Raising one would refuse files that load today.
namespace larder::internal::prefab_format::nominal_size {

constexpr std::uint64_t json = 16;
constexpr std::uint64_t string = 32;
constexpr std::uint64_t map_node = 80;
constexpr std::uint64_t component = 16;
constexpr std::uint64_t component_data = 120;
constexpr std::uint64_t prefab_node = 72;

}  // namespace larder::internal::prefab_format::nominal_size

#pragma once

#include <larder/core/result.hpp>

#include <pugixml.hpp>

#include <cstdint>
#include <vector>

namespace tiled {

/// The `count` global tile ids in `holder`, which is a layer's `data` or one of its chunks.
larder::Result<std::vector<std::uint32_t>> read_cells(pugi::xml_node data, pugi::xml_node holder, std::size_t count);

}  // namespace tiled

#pragma once

#include "unity/lookup.hpp"

#include <nlohmann/json.hpp>

#include <cstdint>

namespace larder::internal::unity {

struct Document {
    nlohmann::json json;
    std::uint64_t cost = 0;  ///< An estimate of its memory.
};

/// A GameObject and its descendants, in the `.prefab` format. `prefix` goes before the address of each link.
Document prefab_document(Build& build, const Found& game_object, std::string_view prefix = {});

/// A scene's GameObjects and settings, in the `.scene` format.
Document scene_document(Build& build, const Found& scene, std::string_view prefix = {});

}  // namespace larder::internal::unity

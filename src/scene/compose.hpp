#pragma once

#include "scene/draft.hpp"

// Joins a draft with the prefabs that it names, which must be ready. Each call adds to `Draft::bytes`.
namespace larder::internal::scene {

Result<Prefab> compose_prefab(Draft& draft);

/// Adds the next instance to `draft.scene`.
Result<void> compose_next_instance(Draft& draft);

}  // namespace larder::internal::scene

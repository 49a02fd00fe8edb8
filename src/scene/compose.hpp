#pragma once

#include "scene/data.hpp"

// Makes the public types of a draft. The prefabs that it names must be ready.
namespace larder::internal::scene {

Result<Prefab> make_prefab(prefab_format::Draft& draft);

/// Adds the draft's next instance to `scene`.
Result<void> add_next_instance(prefab_format::Draft& draft, SceneData& scene);

/// Once every instance has been added.
Scene make_scene(prefab_format::Draft& draft, SceneData&& scene);

}  // namespace larder::internal::scene

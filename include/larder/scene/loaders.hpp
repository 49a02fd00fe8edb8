#pragma once

namespace larder {

class Assets;

/// Lets `assets` load `.prefab` files as `Prefab` and `.scene` files as `Scene`. Owner thread.
void add_scene_loaders(Assets& assets);

}  // namespace larder

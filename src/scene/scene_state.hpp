#pragma once

#include <larder/scene/requests.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace larder::internal::scene {

/// Where one load of a scene has got to. docs/prefabs-and-scenes.md draws the moves.
enum class SceneState : std::uint8_t {
    loading,    ///< Its assets are being read.
    preparing,  ///< Its instances are being prepared and its pools filled.
    waiting,    ///< To be first in the queue of scenes to activate. A held scene is not in that queue.
    replacing,  ///< The scenes that it replaces, and any others that are on their way out, are leaving.
    spawning,   ///< Its instances are coming into play.
    active,
    despawning,  ///< Its instances are leaving. If it is the current scene, what the game spawns still joins it.
    releasing,   ///< Nothing joins it any more. The last instances leave, and its demands on the pools are withdrawn.
    abandoning,  ///< It failed or was cancelled before it changed the world. Its demands are withdrawn.
    shrinking,   ///< It holds nothing, and waits for the pools to shrink.
    unloaded,
};

/// `World::clear` may also take a scene from any state to `unloaded`.
inline constexpr std::array<std::pair<SceneState, SceneState>, 15> scene_moves{{
    {SceneState::loading, SceneState::preparing},
    {SceneState::preparing, SceneState::waiting},
    {SceneState::waiting, SceneState::replacing},
    {SceneState::replacing, SceneState::spawning},
    {SceneState::spawning, SceneState::active},

    {SceneState::loading, SceneState::abandoning},
    {SceneState::preparing, SceneState::abandoning},
    {SceneState::waiting, SceneState::abandoning},
    {SceneState::replacing, SceneState::despawning},
    {SceneState::spawning, SceneState::despawning},
    {SceneState::active, SceneState::despawning},

    {SceneState::despawning, SceneState::releasing},
    {SceneState::releasing, SceneState::shrinking},
    {SceneState::abandoning, SceneState::shrinking},
    {SceneState::shrinking, SceneState::unloaded},
}};

constexpr bool is_allowed_move(SceneState from, SceneState to) noexcept {
    return std::ranges::find(scene_moves, std::pair{from, to}) != scene_moves.end();
}

/// The game sees fewer stages than there are states.
constexpr SceneStage stage_of(SceneState state) noexcept {
    switch (state) {
        case SceneState::loading:
            return SceneStage::loading;
        case SceneState::preparing:
            return SceneStage::preparing;
        case SceneState::waiting:
            return SceneStage::waiting;
        case SceneState::replacing:
        case SceneState::spawning:
            return SceneStage::activating;
        case SceneState::active:
            return SceneStage::active;
        case SceneState::unloaded:
            return SceneStage::unloaded;
        default:
            return SceneStage::unloading;
    }
}

}  // namespace larder::internal::scene

#pragma once

#include <larder/scene/detail/backend.hpp>

namespace larder::internal::scene {

/// The instances that go when one scene does. Those spawned after it began to unload are kept apart, so that a game
/// that spawns in every frame cannot keep it from emptying.
class SceneMembers {
public:
    /// The ring for a new instance to join.
    detail::SceneMember* ring() noexcept { return unloading_ ? &late_ : &early_; }

    void begin_unloading() noexcept { unloading_ = true; }
    bool unloading() const noexcept { return unloading_; }

    /// Null if there is none.
    PoolId newest_early() const noexcept { return early_.newest(); }
    PoolId newest_late() const noexcept { return late_.newest(); }

private:
    detail::SceneMember early_;
    detail::SceneMember late_;
    bool unloading_ = false;
};

}  // namespace larder::internal::scene

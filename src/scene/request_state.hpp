#pragma once

#include "assets/notices.hpp"
#include "scene/pool_size.hpp"

#include <larder/scene/any_world.hpp>

#include <memory>
#include <optional>

namespace larder::internal::scene {

class SceneRun;

enum class Goal : std::uint8_t { spawned, warm, prepared, active, unloaded };

/// What the copies of one `WorldRequest` share. While it is pending the world has exactly one reference to it.
struct RequestState {
    explicit RequestState(Goal wanted) noexcept : goal(wanted) {}

    bool pending() const noexcept { return state == State::pending; }

    Goal goal;
    State state = State::pending;
    std::optional<Error> error;
    PoolId id;
    PrefabEntry* prefab = nullptr;  ///< Of a spawn or prewarm, while it is pending,
    Demand demand;                  ///< and what it asks of that prefab's pool.
    std::shared_ptr<SceneRun> scene;
    assets::Listeners listeners;
};

using RequestPtr = std::shared_ptr<RequestState>;

struct RequestAccess {
    template <class Request = WorldRequest>
    static Request make(const std::weak_ptr<WorldCore>& world, RequestPtr state, PoolId id = {}) noexcept {
        Request request;
        WorldRequest& untyped = request;
        untyped.world_ = world;
        untyped.state_ = std::move(state);
        untyped.id_ = id;
        return request;
    }

    static const RequestPtr& state(const WorldRequest& request) noexcept { return request.state_; }
    static std::shared_ptr<WorldCore> world(const WorldRequest& request) noexcept { return request.world_.lock(); }
};

/// Ends a world's requests, and has their callbacks called.
class Requests {
public:
    explicit Requests(assets::Notices& notices) noexcept : notices_(notices) {}

    /// Does nothing if it has ended. An error whose code is `cancelled` cancels it.
    void end(const RequestPtr& request, std::optional<Error> error = std::nullopt);
    void cancel(const RequestPtr& request, const char* why, std::string_view address);

    Subscription subscribe(const WorldRequest& request, const std::shared_ptr<detail::Listener>& listener);

    /// What the requests refer to.
    std::weak_ptr<WorldCore> world;

private:
    assets::Notices& notices_;
};

}  // namespace larder::internal::scene

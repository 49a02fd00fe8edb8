#include <larder/scene/requests.hpp>

#include "scene/world_core.hpp"

#include <algorithm>

namespace larder {
namespace {

using internal::scene::Goal;
using internal::scene::ScenePlan;
using internal::scene::SceneRun;

SceneRun* run_of(const SceneRequest& request) noexcept {
    const auto& state = internal::scene::RequestAccess::state(request);
    return state ? state->scene.get() : nullptr;
}

const ScenePlan* plan_of(const SceneRequest& request) noexcept {
    const SceneRun* run = run_of(request);
    return run != nullptr ? run->plan() : nullptr;
}

/// Does `act` to the request's scene, and gives a new request that waits for `goal`.
template <class Act>
SceneRequest follow_with(const SceneRequest& request, Goal goal, Act act) {
    using internal::scene::RequestAccess;
    const auto world = RequestAccess::world(request);
    if (!world || run_of(request) == nullptr) return {};
    const internal::scene::RunPtr& run = RequestAccess::state(request)->scene;
    act(world->scenes, run);
    return RequestAccess::make<SceneRequest>(world, world->scenes.watch(run, goal));
}

}  // namespace

State WorldRequest::state() const noexcept {
    if (state_) return state_->state;
    if (id_) return State::ready;
    return id_.status().code() == ErrorCode::pool_full ? State::failed : State::cancelled;
}

Error WorldRequest::error() const {
    if (pending() || ready()) detail::abort_with("took the error of a request that has none");
    if (state_) return *state_->error;
    return failed() ? id_.status().error() : Error{ErrorCode::cancelled, "the request is empty"};
}

void WorldRequest::cancel() const noexcept {
    const auto world = world_.lock();
    if (!world || !pending()) return;
    if (state_->scene) return world->scenes.unload(*state_->scene);
    state_->prefab->cancel(state_);
}

Subscription WorldRequest::add_listener(const std::shared_ptr<detail::Listener>& listener) const {
    const auto world = world_.lock();
    return world ? world->requests.subscribe(*this, listener) : Subscription{};
}

PoolId WorldRequest::spawned_id() const noexcept {
    return state_ ? state_->id : id_;
}

void* WorldRequest::spawned_object() const noexcept {
    const auto world = world_.lock();
    return world ? world->object(spawned_id()) : nullptr;
}

SceneStage SceneRequest::stage() const noexcept {
    const SceneRun* run = run_of(*this);
    return run != nullptr ? run->stage() : SceneStage::unloaded;
}

float SceneRequest::progress() const noexcept {
    if (ready()) return 1;
    SceneRun* run = run_of(*this);
    if (run == nullptr) return 0;
    const Goal goal = internal::scene::RequestAccess::state(*this)->goal;
    if (goal == Goal::unloaded) return 0;
    constexpr float almost = 0.999F;
    return std::min(run->progress() / (goal == Goal::prepared ? SceneRun::prepared : 1), almost);
}

const Scene* SceneRequest::scene() const noexcept {
    const ScenePlan* plan = plan_of(*this);
    return plan != nullptr ? &plan->scene() : nullptr;
}

std::span<const PoolId> SceneRequest::instances() const noexcept {
    const ScenePlan* plan = plan_of(*this);
    return plan != nullptr ? plan->spawned() : std::span<const PoolId>{};
}

PoolId SceneRequest::find(std::string_view name) const noexcept {
    const std::span<const PoolId> ids = instances();
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (scene()->instances()[index].prefab.name() == name) return ids[index];
    }
    return {};
}

SceneRequest SceneRequest::activate() const {
    return follow_with(*this, Goal::active, [](auto& scenes, const auto& run) { scenes.activate(*run); });
}

SceneRequest SceneRequest::unload() const {
    return follow_with(*this, Goal::unloaded, [](auto& scenes, const auto& run) { scenes.unload(*run); });
}

}  // namespace larder

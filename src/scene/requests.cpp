#include <larder/scene/requests.hpp>

#include "scene/world_core.hpp"

#include <algorithm>

namespace larder {
namespace {

using internal::scene::SceneRun;

SceneRun* run_of(const SceneRequest& request) noexcept {
    const auto& ticket = internal::scene::RequestAccess::ticket(request);
    return ticket ? ticket->scene.get() : nullptr;
}

/// Does `act` to the request's scene, and gives a new request that waits for `goal`.
template <class Act>
SceneRequest follow_with(const SceneRequest& request, internal::scene::Ticket::Goal goal, Act act) {
    using internal::scene::RequestAccess;
    const auto world = RequestAccess::world(request);
    if (!world || run_of(request) == nullptr) return {};
    const internal::scene::RunPtr& run = RequestAccess::ticket(request)->scene;
    act(world->scenes, run);
    return RequestAccess::make<SceneRequest>(world, world->scenes.watch(run, goal));
}

}  // namespace

State WorldRequest::state() const noexcept {
    if (ticket_) return ticket_->state;
    if (id_) return State::ready;
    return id_.status().code() == ErrorCode::pool_full ? State::failed : State::cancelled;
}

Error WorldRequest::error() const {
    if (pending() || ready()) detail::abort_with("took the error of a request that has none");
    if (ticket_) return *ticket_->error;
    return failed() ? id_.status().error() : Error{ErrorCode::cancelled, "the request is empty"};
}

void WorldRequest::cancel() const noexcept {
    const auto world = world_.lock();
    if (!world || !pending()) return;
    const internal::scene::TicketPtr& ticket = ticket_;
    if (ticket->scene) return world->scenes.unload(*ticket->scene);
    internal::scene::Kind& kind = *ticket->kind;
    world->notices.cancel(ticket, "the request was cancelled", kind.address);
    world->pools.abandon(kind);
}

Subscription WorldRequest::add_listener(const std::shared_ptr<detail::Listener>& listener) const {
    const auto world = world_.lock();
    return world ? world->notices.subscribe(*this, listener) : Subscription{};
}

PoolId WorldRequest::spawned_id() const noexcept {
    return ticket_ ? ticket_->id : id_;
}

void* WorldRequest::spawned_object() const noexcept {
    const auto world = world_.lock();
    return world ? world->object(spawned_id()) : nullptr;
}

SceneStage SceneRequest::stage() const noexcept {
    const SceneRun* run = run_of(*this);
    return run != nullptr ? run->stage : SceneStage::unloaded;
}

float SceneRequest::progress() const noexcept {
    using Goal = internal::scene::Ticket::Goal;
    if (ready()) return 1;
    SceneRun* run = run_of(*this);
    if (run == nullptr) return 0;
    const Goal goal = internal::scene::RequestAccess::ticket(*this)->goal;
    if (goal == Goal::unloaded) return 0;
    constexpr float almost = 0.999F;
    return std::min(run->progress() / (goal == Goal::prepared ? SceneRun::prepared : 1), almost);
}

const Scene* SceneRequest::scene() const noexcept {
    const SceneRun* run = run_of(*this);
    return run != nullptr ? run->scene.get() : nullptr;
}

std::span<const PoolId> SceneRequest::instances() const noexcept {
    const SceneRun* run = run_of(*this);
    return run != nullptr ? run->ids : std::span<const PoolId>{};
}

PoolId SceneRequest::find(std::string_view name) const noexcept {
    const std::span<const PoolId> ids = instances();
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (scene()->instances()[index].prefab.name() == name) return ids[index];
    }
    return {};
}

SceneRequest SceneRequest::activate() const {
    return follow_with(*this, internal::scene::Ticket::Goal::active,
                       [](auto& scenes, const auto& run) { scenes.activate(run); });
}

SceneRequest SceneRequest::unload() const {
    return follow_with(*this, internal::scene::Ticket::Goal::unloaded,
                       [](auto& scenes, const auto& run) { scenes.unload(*run); });
}

}  // namespace larder

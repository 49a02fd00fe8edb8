#include "scene/scene_run.hpp"

#include <algorithm>

namespace larder::internal::scene {

float SceneRun::progress() noexcept {
    constexpr float loaded = 0.7F;
    float now = 0;
    if (state_ == SceneState::loading) {
        now = loaded * assets_.progress().fraction;
    } else if (state_ == SceneState::preparing) {
        now = loaded + (prepared - loaded) * plan_->share_prepared();
    } else if (stage() <= SceneStage::activating) {
        const auto steps = static_cast<float>(plan_->scene().instances().size() + 1);
        now = prepared + (1 - prepared) * static_cast<float>(plan_->spawned().size()) / steps;
    } else if (state_ == SceneState::active) {
        now = 1;
    }
    return most_progress_ = std::max(most_progress_, now);
}

void SceneRun::set_plan(std::string_view address, std::unique_ptr<ScenePlan> plan) {
    address_ = address;
    plan_ = std::move(plan);
}

void SceneRun::move_to(SceneState next, Requests& requests) {
    if (!is_allowed_move(state_, next)) detail::abort_with("a scene made a move that is not in its table: ", address_);
    enter(next, requests);
}

void SceneRun::clear(Requests& requests) {
    enter(SceneState::unloaded, requests);
}

void SceneRun::enter(SceneState next, Requests& requests) {
    state_ = next;
    assets_.release();
    if (is_ending()) members_.begin_unloading();
    for (const RequestPtr& request : pending_requests_) end_if_decided(request, requests);
    std::erase_if(pending_requests_, [](const RequestPtr& request) { return !request->pending(); });
    if (next >= SceneState::shrinking) plan_.reset();
}

void SceneRun::watch(const RequestPtr& request, Requests& requests) {
    end_if_decided(request, requests);
    if (request->pending()) pending_requests_.push_back(request);
}

void SceneRun::end_if_decided(const RequestPtr& request, Requests& requests) const {
    if (request->goal == Goal::unloaded) {
        if (state_ == SceneState::unloaded) requests.end(request);
    } else if (is_ending()) {
        requests.end(request, failure_.value_or(Error{ErrorCode::cancelled, "the scene was unloaded", address_}));
    } else if (state_ >= (request->goal == Goal::prepared ? SceneState::waiting : SceneState::active)) {
        requests.end(request);
    }
}

}  // namespace larder::internal::scene

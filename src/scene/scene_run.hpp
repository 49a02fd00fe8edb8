#pragma once

#include "scene/request_state.hpp"
#include "scene/scene_members.hpp"
#include "scene/scene_plan.hpp"
#include "scene/scene_state.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::scene {

/// One load of one scene, as its requests see it. They may keep it after it is unloaded and after its world has gone,
/// by when it holds nothing.
class SceneRun {
public:
    /// The part of `progress` that is done once it is prepared.
    static constexpr float prepared = 0.9F;

    /// `assets` is a group of the scene alone, because only a group measures progress.
    SceneRun(std::string_view address, Group assets) : address_(address), assets_(std::move(assets)) {}

    const std::string& address() const noexcept { return address_; }
    SceneState state() const noexcept { return state_; }
    SceneStage stage() const noexcept { return stage_of(state_); }
    bool is_ending() const noexcept { return stage() >= SceneStage::unloading; }

    /// Towards being active. Never falls.
    float progress() noexcept;

    /// Empty after `loading`.
    const Group& assets() const noexcept { return assets_; }
    /// Null before `preparing`, and from `shrinking` on.
    ScenePlan* plan() const noexcept { return plan_.get(); }
    SceneMembers& members() noexcept { return members_; }

    /// Before the move to `preparing`. `address` is the scene's own spelling.
    void set_plan(std::string_view address, std::unique_ptr<ScenePlan> plan);
    /// Before the move to `abandoning`, if it is not being cancelled.
    void set_failure(const Error& error) { failure_ = error; }

    /// The one way in which the state changes. It aborts on a move that `scene_moves` lacks, lets go of what the new
    /// state has no use for, and ends the requests that it decides.
    void move_to(SceneState next, Requests& requests);
    /// Goes straight to `unloaded`. Its instances must have gone.
    void clear(Requests& requests);

    /// Has `request` end when its goal is reached, or no longer can be.
    void watch(const RequestPtr& request, Requests& requests);

private:
    void enter(SceneState next, Requests& requests);
    void end_if_decided(const RequestPtr& request, Requests& requests) const;

    std::string address_;
    SceneState state_ = SceneState::loading;
    Group assets_;
    std::unique_ptr<ScenePlan> plan_;
    SceneMembers members_;
    std::optional<Error> failure_;
    std::vector<RequestPtr> pending_requests_;
    float most_progress_ = 0;
};

using RunPtr = std::shared_ptr<SceneRun>;

}  // namespace larder::internal::scene

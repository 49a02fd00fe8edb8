#include "scene/scene_flow.hpp"

#include "assets/flag_scope.hpp"

namespace larder::internal::scene {
namespace {

/// The error of a group's only member.
Error without_group(const Error& error) {
    const std::vector<std::string> chain = error.chain();
    if (chain.size() < 2) return error;
    Error member{error.code(), error.reason(), chain.back()};
    for (std::size_t index = chain.size() - 1; index-- > 1;) member = member.within(chain[index]);
    return member;
}

}  // namespace

std::vector<SceneSnapshot> SceneFlow::snapshot() const {
    std::vector<SceneSnapshot> all;
    all.reserve(rows_.size());
    for (const Row& row : rows_) all.push_back({row.run->address(), row.run->stage(), row.run->progress()});
    return all;
}

RunPtr SceneFlow::load(std::string_view address, const SceneOptions& options, const std::source_location& from) {
    Group group = assets_.load_group<Scene>({.addresses = {std::string{address}}, .priority = options.priority}, from);
    const auto row = rows_.emplace(rows_.end(), std::make_shared<SceneRun>(address, std::move(group)), queue_);
    row->position = row;
    row->options = options;
    row->from = from;
    row_of_.emplace(row->run.get(), &*row);
    row->on_loaded = row->run->assets().on_done([row](const auto&) { row->in_queue.wake(); });
    row->in_queue.wake();
    if (!options.hold) stand_in(*row, &to_activate_);
    return row->run;
}

void SceneFlow::activate(const SceneRun& run) {
    Row* row = row_of(run);
    if (row != nullptr && run.state() <= SceneState::waiting) stand_in(*row, &to_activate_);
}

void SceneFlow::unload(const SceneRun& run) {
    if (Row* row = row_of(run)) unload(*row);
}

void SceneFlow::unload(Row& row) {
    if (row.run->is_ending()) return;
    move(row, row.run->state() <= SceneState::waiting ? SceneState::abandoning : SceneState::despawning);
}

RequestPtr SceneFlow::watch(const RunPtr& run, Goal goal) {
    RequestPtr request = std::make_shared<RequestState>(goal);
    request->scene = run;
    run->watch(request, requests_);
    return request;
}

SceneFlow::Row* SceneFlow::row_of(const SceneRun& run) const {
    const auto found = row_of_.find(&run);
    return found != row_of_.end() ? found->second : nullptr;
}

void SceneFlow::stand_in(Row& row, Line* line) {
    if (row.line == line) return;
    if (row.line != nullptr) row.line->erase(row.in_line);
    row.line = line;
    if (line != nullptr) row.in_line = line->insert(line->end(), &row);
}

void SceneFlow::move(Row& row, SceneState next) {
    if (next == SceneState::active) stand_in(row, row.options.persist ? nullptr : &replaceable_);
    if (next == SceneState::despawning) stand_in(row, &leaving_);
    if (next == SceneState::shrinking) stand_in(row, &shrinking_);
    if (next == SceneState::abandoning || next == SceneState::unloaded) stand_in(row, nullptr);
    row.on_loaded.cancel();
    row.in_queue.wake();
    row.run->move_to(next, requests_);
    choose_current();
}

// It passes from one scene to the next within one step, so that no spawn falls between them.
void SceneFlow::choose_current() {
    if (current_ && current_->state() == SceneState::releasing) {
        row_of(*current_)->takes_game_pools = true;
        current_.reset();
    }
    if (to_activate_.empty()) return;
    const Row& next = *to_activate_.front();
    if (next.options.additive || next.run->stage() != SceneStage::activating) return;
    // A persistent scene is not replaced, and hands over once the others have gone.
    if (!current_ || next.run->state() == SceneState::spawning) current_ = next.run;
}

const AnyHandle* SceneFlow::awaited_by(const Row& row) {
    const SceneRun& run = *row.run;
    if (run.state() == SceneState::loading) return run.assets().pending() ? &run.assets() : nullptr;
    return run.state() == SceneState::preparing ? run.plan()->awaited() : nullptr;
}

AnyHandle SceneFlow::wake_for(const SceneRun& run) {
    const AnyHandle* load = nullptr;
    for (Row* row : {row_of(run), to_activate_.empty() ? nullptr : to_activate_.front()}) {
        if (row == nullptr) continue;
        row->in_queue.wake();
        if (load == nullptr) load = awaited_by(*row);
    }
    return load != nullptr ? *load : AnyHandle{};
}

void SceneFlow::begin_update() {
    queue_.check_sleepers([](const Row& row) { return row.run->state() <= SceneState::preparing; });
}

bool SceneFlow::step() {
    // These two wait for other scenes and for the pools, so only the first in each line can have work.
    if (!to_activate_.empty() && advance(*to_activate_.front())) return true;
    if (!shrinking_.empty() && advance(*shrinking_.front())) return true;
    // More than `check_sleepers` wakes, so that an update with nothing to do takes no step.
    for (std::size_t looks = 0; looks < 2 * looks_per_step; ++looks) {
        Row* row = queue_.next();
        if (row == nullptr) return false;
        if (advance(*row)) return true;
        row->in_queue.sleep();
    }
    return true;
}

bool SceneFlow::advance(Row& row) {
    if (awaited_by(row) != nullptr) return false;
    switch (row.run->state()) {
        case SceneState::loading:
            take_loaded(row);
            return true;
        case SceneState::preparing:
            prepare_next(row);
            return true;
        case SceneState::waiting:
            if (to_activate_.empty() || to_activate_.front() != &row) return false;
            move(row, SceneState::replacing);
            replace_next(row);
            return true;
        case SceneState::replacing:
            return replace_next(row);
        case SceneState::spawning:
            spawn_next(row);
            return true;
        case SceneState::despawning:
            if (!despawn(row.run->members().newest_early())) move(row, SceneState::releasing);
            return true;
        case SceneState::releasing:
        case SceneState::abandoning:
            release_next(row);
            return true;
        case SceneState::shrinking:
            if (prefabs_.shrinking()) return false;
            move(row, SceneState::unloaded);
            row_of_.erase(row.run.get());
            rows_.erase(row.position);
            return true;
        default:
            return false;
    }
}

void SceneFlow::take_loaded(Row& row) {
    SceneRun& run = *row.run;
    if (!run.assets().ready()) {
        run.set_failure(without_group(run.assets().error()));
        return unload(row);
    }
    // The group holds it, so it is ready.
    const Handle<Scene> scene = assets_.load<Scene>(run.address(), {}, row.from);
    run.set_plan(scene.address(), std::make_unique<ScenePlan>(prefabs_, pools_, scene, row.options.additive, row.from));
    move(row, SceneState::preparing);
}

// The adapter may unload the scene meanwhile, but only in a step that is not the last.
void SceneFlow::prepare_next(Row& row) {
    SceneRun& run = *row.run;
    const Result<bool> more = run.plan()->prepare_next();
    if (!more) {
        const Error error = more.error().within(run.address());
        notices_.log(LogLevel::error, error.message());
        if (!run.is_ending()) run.set_failure(error);
        unload(row);
    } else if (!*more) {
        move(row, SceneState::waiting);
    }
}

void SceneFlow::spawn_next(Row& row) {
    ScenePlan& plan = *row.run->plan();
    const Result<bool> more = plan.spawn_next(row.run->members(), persistent_);
    if (!more) return notices_.log(LogLevel::error, more.error().message());
    if (!*more && !plan.settle_next()) move(row, SceneState::active);
}

bool SceneFlow::replace_next(Row& row) {
    if (row.run->plan()->persist_next()) return true;
    if (!row.options.additive && !replaceable_.empty()) {
        for (std::size_t looks = 0; looks < looks_per_step && !replaceable_.empty(); ++looks)
            unload(*replaceable_.front());
        return true;
    }
    if (!leaving_.empty()) return false;
    move(row, SceneState::spawning);
    return true;
}

bool SceneFlow::despawn(PoolId member) {
    if (!member) return false;
    const assets::FlagScope emptying{emptying_};
    const PrefabPool& pool = *pools_.owner_of(member);
    pool.objects().release(member);
    pool.entry->note_despawn(pool);
    return true;
}

void SceneFlow::release_next(Row& row) {
    SceneRun& run = *row.run;
    if (despawn(run.members().newest_late())) return;
    if (run.plan() != nullptr && run.plan()->release_next(run.state() == SceneState::releasing)) return;
    // The pools that the game made by spawning go with the scene that their instances belonged to.
    if (row.takes_game_pools) prefabs_.shrink_all_after_scene();
    move(row, SceneState::shrinking);
}

void SceneFlow::clear() {
    for (Line* line : {&to_activate_, &replaceable_, &leaving_, &shrinking_}) line->clear();
    row_of_.clear();
    persistent_.clear();
    current_.reset();
    for (const Row& row : std::exchange(rows_, {})) row.run->clear(requests_);
}

}  // namespace larder::internal::scene

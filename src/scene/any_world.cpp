#include <larder/scene/any_world.hpp>

#include "assets/flag_scope.hpp"
#include "assets/support/heap_relief.hpp"
#include "scene/world_core.hpp"

#include <algorithm>

namespace larder {
namespace {

using internal::assets::FlagScope;
using internal::scene::Goal;
using internal::scene::PrefabEntry;
using internal::scene::PrefabPool;
using internal::scene::RequestAccess;
using internal::scene::RequestPtr;
using internal::scene::RequestState;
using internal::scene::WorldCore;

Error inside_hook(const char* call) {
    return {ErrorCode::reentrant_call, std::string{call} + " was called inside a hook or a loop"};
}

Error while_clearing(std::string_view address) {
    return {ErrorCode::cancelled, "the world is being cleared", std::string{address}};
}

template <class Request = WorldRequest>
Request refused_request(WorldCore& core, const Error& error) {
    const RequestPtr request = std::make_shared<RequestState>(Goal::spawned);
    core.requests.end(request, error);
    return RequestAccess::make<Request>(core.requests.world, request);
}

// The parts step in rotation, across updates too, so that a small budget starves none.
bool take_step(WorldCore& core, bool with_callbacks) {
    enum Part : unsigned { scenes, prefabs, callbacks, parts };
    for (unsigned tried = 0; tried < parts; ++tried) {
        const unsigned part = std::exchange(core.next_part, (core.next_part + 1) % parts);
        if (part == callbacks) {
            if (with_callbacks && core.notices.call_next()) return true;
            continue;
        }
        const detail::Entered hooks{core.depth};
        if (part == scenes ? core.scenes.step() : core.prefabs.step()) return true;
    }
    return false;
}

/// Wakes whatever a pending request depends on, and gives the load that it waits for, if any.
AnyHandle wake_for(WorldCore& core, const RequestState& request) {
    if (request.prefab == nullptr) return core.scenes.wake_for(*request.scene);
    request.prefab->in_queue().wake();
    return request.prefab->handle();
}

}  // namespace

AnyWorld::AnyWorld(Assets& assets, std::unique_ptr<detail::Backend> backend, WorldOptions options)
    : core_(std::make_shared<WorldCore>(assets, std::move(backend), std::move(options))) {
    core_->requests.world = core_;
    core_->on_asset_event =
        assets.on_event([&prefabs = core_->prefabs](const AssetEvent& event) { prefabs.on_asset_event(event); });
}

AnyWorld::~AnyWorld() {
    if (core_->updating) detail::abort_with("a World was destroyed inside one of its own callbacks");
    core_->on_asset_event.cancel();
}

detail::Backend& AnyWorld::backend() const noexcept {
    return core_->pools.backend();
}

void* AnyWorld::object(PoolId id) const noexcept {
    return core_->object(id);
}

WorldRequest AnyWorld::spawn_any(std::string_view prefab, const SpawnOptions& options,
                                 const std::source_location& from) {
    WorldCore& core = *core_;
    if (core.clearing) return refused_request(core, while_clearing(prefab));
    if (core.scenes.emptying() && !options.persist) {
        return refused_request(core, {ErrorCode::cancelled, "its scene is being unloaded", std::string{prefab}});
    }
    const detail::Entered hooks{core.depth};
    PrefabEntry& entry = core.prefabs.obtain_for_game(prefab, from);
    const PrefabPool* pool = entry.refresh();
    const internal::scene::RunPtr& scene = core.scenes.current();
    const bool joins = scene && !options.persist;
    if (pool != nullptr) {
        const PoolId id = pool->instances->spawn(nullptr, options.lifetime, joins ? scene->members().ring() : nullptr);
        // A full pool is routine in a busy frame, so its refusal stays in the id and allocates nothing.
        if (id || id.status().code() == ErrorCode::pool_full) return RequestAccess::make(core.requests.world, {}, id);
        return refused_request(core, pool->why_refused(id));
    }
    if (!entry.handle().pending()) return refused_request(core, entry.why_no_pool());
    std::shared_ptr<internal::scene::SceneMembers> members;
    if (joins) members = {scene, &scene->members()};
    return RequestAccess::make(core.requests.world, entry.spawn_later(options.lifetime, std::move(members)));
}

WorldRequest AnyWorld::prewarm(std::string_view prefab, const WorldPrewarmOptions& options, std::source_location from) {
    WorldCore& core = *core_;
    if (core.clearing) return refused_request(core, while_clearing(prefab));
    PrefabEntry& entry = core.prefabs.obtain_for_game(prefab, from);
    if (options.persist) entry.make_persistent();
    return RequestAccess::make(core.requests.world, entry.prewarm(options.count));
}

SceneRequest AnyWorld::load_scene(std::string_view address, const SceneOptions& options, std::source_location from) {
    WorldCore& core = *core_;
    if (core.clearing) return refused_request<SceneRequest>(core, while_clearing(address));
    const Goal goal = options.hold ? Goal::prepared : Goal::active;
    return RequestAccess::make<SceneRequest>(core_, core.scenes.watch(core.scenes.load(address, options, from), goal));
}

UpdateReport AnyWorld::update(const UpdateOptions& options) {
    WorldCore& core = *core_;
    if (core.depth != 0) return {.error = inside_hook("update")};
    if (core.updating) return {.error = Error{ErrorCode::reentrant_call, "update was called inside a callback"}};
    const FlagScope updating{core.updating};
    const bool timed = options.budget != Duration::forever();
    const std::chrono::nanoseconds start = timed ? core.assets.now() : std::chrono::nanoseconds{};
    core.notices.begin_update();
    core.prefabs.begin_update();
    core.scenes.begin_update();

    UpdateReport report;
    while (!report.out_of_budget && take_step(core, true)) {
        constexpr std::size_t steps_per_relief = 64;
        if (++report.steps % steps_per_relief == 0) internal::relieve_heap();
        report.out_of_budget =
            report.steps >= options.max_steps || (timed && core.assets.now() - start >= options.budget.nanoseconds());
    }
    return report;
}

Result<void> AnyWorld::wait(const WorldRequest& request) {
    WorldCore& core = *core_;
    if (core.depth != 0) return inside_hook("wait");
    if (request.pending() && RequestAccess::world(request) != core_) {
        return Error{ErrorCode::invalid_argument, "the request belongs to another world"};
    }
    while (request.pending()) {
        const RequestState& state = *RequestAccess::state(request);
        wake_for(core, state);
        while (request.pending() && take_step(core, false)) continue;
        if (!request.pending()) break;
        const AnyHandle load = wake_for(core, state);
        if (!load.pending()) continue;
        if (Result<void> loaded = core.assets.wait(load); !loaded && !load.failed()) return loaded;
    }
    if (request.ready()) return {};
    return request.error();
}

Result<void> AnyWorld::clear() {
    WorldCore& core = *core_;
    if (core.depth != 0) return inside_hook("clear");
    const detail::Entered hooks{core.depth};
    const FlagScope clearing{core.clearing};
    core.prefabs.destroy_objects();
    core.scenes.clear();
    core.prefabs.clear();
    return {};
}

PoolStatus AnyWorld::advance(Duration elapsed) {
    if (!elapsed.valid()) return detail::PoolFault::bad_time;
    if (core_->advancing) return detail::PoolFault::nested_advance;
    const FlagScope advancing{core_->advancing};
    const detail::Entered hooks{core_->depth};
    // By count, since a pool that a hook adds has had no time pass.
    auto pool = core_->pools.all().begin();
    for (std::size_t left = core_->pools.all().size(); left > 0; --left, ++pool) {
        const std::size_t live = pool->objects().size();
        pool->objects().advance(elapsed);
        if (pool->objects().size() != live) pool->entry->note_despawn(*pool);
    }
    return {};
}

PoolStatus AnyWorld::despawn(PoolId id) {
    const PrefabPool* pool = core_->pools.owner_of(id);
    if (pool == nullptr) return id ? detail::PoolFault::stale_id : detail::PoolFault::null_id;
    const detail::Entered hooks{core_->depth};
    const PoolStatus status = pool->objects().release(id);
    pool->entry->note_despawn(*pool);
    return status;
}

PoolStatus AnyWorld::restart_timer(PoolId id, std::optional<Duration> lifetime) {
    const PrefabPool* pool = core_->pools.owner_of(id);
    if (pool == nullptr) return id ? detail::PoolFault::stale_id : detail::PoolFault::null_id;
    return pool->objects().restart_timer(id, lifetime);
}

std::optional<std::chrono::nanoseconds> AnyWorld::time_left(PoolId id) const noexcept {
    const PrefabPool* pool = core_->pools.owner_of(id);
    return pool != nullptr ? pool->objects().time_left(id) : std::nullopt;
}

std::size_t AnyWorld::size() const noexcept {
    std::size_t live = 0;
    for (const PrefabPool& pool : core_->pools.all()) live += pool.objects().size();
    return live;
}

std::size_t AnyWorld::count(std::string_view prefab) const {
    const PrefabEntry* entry = core_->prefabs.find(prefab);
    return entry != nullptr ? entry->live() : 0;
}

std::vector<PoolStats> AnyWorld::pool_stats() const {
    std::vector<PoolStats> all;
    for (const PrefabPool& pool : core_->pools.all()) all.emplace_back(pool.objects().stats()).name = pool.address;
    return all;
}

std::vector<SceneSnapshot> AnyWorld::scenes() const {
    return core_->scenes.snapshot();
}

AnyWorld::Loop::Loop(const AnyWorld& world, std::optional<std::string_view> prefab)
    : core_(*world.core_), end_(core_.pools.all().size()) {
    if (prefab) {
        only_ = core_.prefabs.find(*prefab);
        end_ = only_ != nullptr ? only_->pools().size() : 0;
    }
    ++core_.depth;
}

AnyWorld::Loop::~Loop() {
    --core_.depth;
}

AnyPool* AnyWorld::Loop::next() noexcept {
    if (index_ >= end_) return nullptr;
    if (only_ != nullptr) return &only_->pools()[index_++]->objects();
    last_ = index_++ == 0 ? &core_.pools.all().front() : &*std::next(last_->position);
    return &last_->objects();
}

}  // namespace larder

#include <larder/scene/any_world.hpp>

#include "assets/flag_scope.hpp"
#include "scene/heap_relief.hpp"
#include "scene/world_core.hpp"

#include <algorithm>

namespace larder {
namespace {

using internal::assets::FlagScope;
using internal::scene::Kind;
using internal::scene::KindPool;
using internal::scene::PoolSet;
using internal::scene::RequestAccess;
using internal::scene::Ticket;
using internal::scene::TicketPtr;
using internal::scene::WorldCore;

Error inside_hook(const char* call) {
    return {ErrorCode::reentrant_call, std::string{call} + " was called inside a hook or a loop"};
}

Error while_clearing(std::string_view address) {
    return {ErrorCode::cancelled, "the world is being cleared", std::string{address}};
}

template <class Request = WorldRequest>
Request refused_request(WorldCore& core, const Error& error) {
    const TicketPtr ticket = std::make_shared<Ticket>();
    core.notices.end(ticket, error);
    return RequestAccess::make<Request>(core.notices.world, ticket);
}

// The kinds of step take turns, across updates too, so that a small budget starves none.
bool take_step(WorldCore& core, bool with_callbacks) {
    enum Turn : unsigned { scenes, pools, callbacks, turns };
    for (unsigned tried = 0; tried < turns; ++tried) {
        const unsigned turn = std::exchange(core.next_kind_of_step, (core.next_kind_of_step + 1) % turns);
        if (turn == callbacks) {
            if (with_callbacks && core.notices.call_next()) return true;
            continue;
        }
        const detail::Entered hooks{core.depth};
        if (turn == scenes ? core.scenes.step() : core.pools.step()) return true;
    }
    return false;
}

}  // namespace

AnyWorld::AnyWorld(Assets& assets, std::unique_ptr<detail::Backend> backend, WorldOptions options)
    : core_(std::make_shared<WorldCore>(assets, std::move(backend), std::move(options))) {
    core_->notices.world = core_;
    core_->pressure_watch = assets.on_event([&pools = core_->pools](const AssetEvent& event) {
        if (event.kind == AssetEvent::Kind::memory_pressure) pools.note_pressure();
    });
}

AnyWorld::~AnyWorld() {
    if (core_->updating) detail::abort_with("a World was destroyed inside one of its own callbacks");
    core_->pressure_watch.cancel();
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
    Kind& kind = core.pools.obtain(prefab, from);
    core.pools.touch(kind);
    const KindPool* pool = core.pools.refresh(kind);
    const internal::scene::RunPtr& scene = core.scenes.current();
    const bool joins = scene && !options.persist;
    if (pool != nullptr) {
        const PoolId id = pool->instances->spawn(nullptr, options.lifetime, joins ? &scene->members : nullptr);
        // A full pool is routine in a busy frame, so its refusal stays in the id and allocates nothing.
        if (id || id.status().code() == ErrorCode::pool_full) return RequestAccess::make(core.notices.world, {}, id);
        return refused_request(core, PoolSet::why_refused(*pool, id));
    }
    if (!kind.handle.pending()) return refused_request(core, PoolSet::why_no_pool(kind));
    const TicketPtr ticket = std::make_shared<Ticket>(Ticket{.kind = &kind});
    kind.spawns.push_back({ticket, options.lifetime, joins ? scene : nullptr});
    return RequestAccess::make(core.notices.world, ticket);
}

WorldRequest AnyWorld::prewarm(std::string_view prefab, const WorldPrewarmOptions& options, std::source_location from) {
    WorldCore& core = *core_;
    if (core.clearing) return refused_request(core, while_clearing(prefab));
    Kind& kind = core.pools.obtain(prefab, from);
    core.pools.touch(kind);
    kind.persist |= options.persist;
    kind.warm_to = std::max({kind.warm_to, options.count, kind.current ? kind.current->prefab->pool().prewarm : 0});
    kind.prewarms.push_back(std::make_shared<Ticket>(Ticket{.goal = Ticket::Goal::warm, .kind = &kind}));
    core.pools.wake(kind);
    return RequestAccess::make(core.notices.world, kind.prewarms.back());
}

SceneRequest AnyWorld::load_scene(std::string_view address, const SceneOptions& options, std::source_location from) {
    WorldCore& core = *core_;
    if (core.clearing) return refused_request<SceneRequest>(core, while_clearing(address));
    const Ticket::Goal goal = options.hold ? Ticket::Goal::prepared : Ticket::Goal::active;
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
    core.pools.begin_update();
    core.scenes.begin_update();

    UpdateReport report;
    while (!report.out_of_budget && take_step(core, true)) {
        constexpr std::size_t steps_per_relief = 64;
        if (++report.steps % steps_per_relief == 0) internal::scene::relieve_heap();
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
        core.pools.wake_all();
        while (request.pending() && take_step(core, false)) continue;
        if (!request.pending()) break;
        const Ticket& ticket = *RequestAccess::ticket(request);
        const AnyHandle load = ticket.kind != nullptr ? ticket.kind->handle : core.scenes.awaited_by(ticket);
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
    core.pools.clear();
    core.scenes.clear();
    return {};
}

PoolStatus AnyWorld::advance(Duration elapsed) {
    if (!elapsed.valid()) return detail::PoolFault::bad_time;
    if (core_->advancing) return detail::PoolFault::nested_advance;
    const FlagScope advancing{core_->advancing};
    for (Loop loop{*this, std::nullopt}; AnyPool* pool = loop.next();) pool->advance(elapsed);
    return {};
}

PoolStatus AnyWorld::despawn(PoolId id) {
    const KindPool* pool = core_->pools.owner(id);
    if (pool == nullptr) return id ? detail::PoolFault::stale_id : detail::PoolFault::null_id;
    const detail::Entered hooks{core_->depth};
    return pool->objects().release(id);
}

PoolStatus AnyWorld::restart_timer(PoolId id, std::optional<Duration> lifetime) {
    const KindPool* pool = core_->pools.owner(id);
    if (pool == nullptr) return id ? detail::PoolFault::stale_id : detail::PoolFault::null_id;
    return pool->objects().restart_timer(id, lifetime);
}

std::optional<std::chrono::nanoseconds> AnyWorld::time_left(PoolId id) const noexcept {
    const KindPool* pool = core_->pools.owner(id);
    return pool != nullptr ? pool->objects().time_left(id) : std::nullopt;
}

std::size_t AnyWorld::size() const noexcept {
    std::size_t live = 0;
    for (const auto& pool : core_->pools.pools()) live += pool->objects().size();
    return live;
}

std::size_t AnyWorld::count(std::string_view prefab) const {
    const Kind* kind = core_->pools.find(prefab);
    return kind != nullptr ? kind->live() : 0;
}

std::vector<PoolStats> AnyWorld::pool_stats() const {
    std::vector<PoolStats> all;
    for (const auto& pool : core_->pools.pools()) all.emplace_back(pool->objects().stats()).name = pool->kind->address;
    return all;
}

std::vector<SceneSnapshot> AnyWorld::scenes() const {
    std::vector<SceneSnapshot> all;
    for (const auto& run : core_->scenes.runs()) all.push_back({run->address, run->stage, run->progress()});
    return all;
}

AnyWorld::Loop::Loop(const AnyWorld& world, std::optional<std::string_view> prefab)
    : core_(*world.core_), end_(core_.pools.pools().size()) {
    if (prefab) {
        only_ = core_.pools.find(*prefab);
        end_ = only_ != nullptr ? only_->pools.size() : 0;
    }
    ++core_.depth;
}

AnyWorld::Loop::~Loop() {
    --core_.depth;
}

AnyPool* AnyWorld::Loop::next() noexcept {
    if (index_ >= end_) return nullptr;
    return &(only_ != nullptr ? only_->pools[index_++] : core_.pools.pools()[index_++].get())->objects();
}

}  // namespace larder

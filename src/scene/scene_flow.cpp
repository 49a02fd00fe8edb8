#include "scene/scene_flow.hpp"

#include "assets/flag_scope.hpp"

#include <algorithm>

namespace larder::internal::scene {
namespace {

float share(std::size_t done, std::size_t total) noexcept {
    return total == 0 ? 1 : static_cast<float>(done) / static_cast<float>(total);
}

/// Whether an instance can reuse the objects of the kind's pool.
bool fits_pool(const SceneInstance& instance, const Kind& kind) {
    if (kind.current == nullptr) return false;
    return !instance.overridden || std::ranges::equal(instance.prefab.nodes(), kind.current->prefab->nodes(), {},
                                                      &PrefabNode::parent, &PrefabNode::parent);
}

/// The error of a group's only member.
Error without_group(const Error& error) {
    const std::vector<std::string> chain = error.chain();
    if (chain.size() < 2) return error;
    Error member{error.code(), error.reason(), chain.back()};
    for (std::size_t index = chain.size() - 1; index-- > 1;) member = member.within(chain[index]);
    return member;
}

/// "instances/7: reason", as a mistake in the scene's file.
Error at_instance(const SceneRun& run, std::size_t index, const Error& error) {
    const std::string cause = error.address() == run.address ? error.reason() : error.message();
    return {error.code(), "instances/" + std::to_string(index) + ": " + cause, run.address};
}

void set_objects(SceneRun::Claim& claim, std::size_t count) noexcept {
    if (count <= claim.objects) return;
    claim.kind->claimed_objects += count - claim.objects;
    claim.objects = count;
}

}  // namespace

float SceneRun::progress() noexcept {
    constexpr float loaded = 0.7F;
    constexpr float planned = 0.8F;
    float now = 0;
    if (stage == SceneStage::loading) {
        now = loaded * loading.progress().fraction;
    } else if (stage == SceneStage::preparing) {
        now = loaded + (planned - loaded) * share(plan.size(), scene->instances().size());
        if (claims_warm != 0) now += (prepared - planned) * share(claims_warm, claims.size());
    } else if (stage <= SceneStage::activating) {
        now = prepared + (1 - prepared) * share(ids.size(), plan.size() + 1);
    } else if (stage == SceneStage::active) {
        now = 1;
    }
    return fraction = std::max(fraction, now);
}

RunPtr SceneFlow::load(std::string_view address, const SceneOptions& options, const std::source_location& from) {
    const RunPtr& run = runs_.emplace_back(std::make_shared<SceneRun>());
    run->address = address;
    run->from = from;
    run->options = options;
    run->held = options.hold;
    // A group, because only that measures progress.
    run->loading = assets_.load_group<Scene>({.addresses = {run->address}, .priority = options.priority}, from);
    if (!run->held) to_activate_.push_back(run.get());
    return run;
}

void SceneFlow::activate(const RunPtr& run) {
    if (std::exchange(run->held, false) && run->stage < SceneStage::unloading) to_activate_.push_back(run.get());
}

void SceneFlow::unload(SceneRun& run) {
    if (run.stage >= SceneStage::unloading) return;
    std::erase(to_activate_, &run);
    run.loading.release();
    if (run.began) ++leaving_;
    enter(run, SceneStage::unloading);
}

void SceneFlow::fail(SceneRun& run, const Error& error) {
    if (run.stage < SceneStage::unloading) run.failure = error;
    unload(run);
}

TicketPtr SceneFlow::watch(const RunPtr& run, Ticket::Goal goal) {
    TicketPtr ticket = std::make_shared<Ticket>(Ticket{.goal = goal, .scene = run});
    end_if_due(*run, ticket);
    if (ticket->state == State::pending) run->tickets.push_back(ticket);
    return ticket;
}

void SceneFlow::end_if_due(const SceneRun& run, const TicketPtr& ticket) {
    if (ticket->goal == Ticket::Goal::unloaded) {
        if (run.stage == SceneStage::unloaded) notices_.end(ticket);
    } else if (run.stage >= SceneStage::unloading) {
        notices_.end(ticket, run.failure.value_or(Error{ErrorCode::cancelled, "the scene was unloaded", run.address}));
    } else if (run.stage >= (ticket->goal == Ticket::Goal::prepared ? SceneStage::waiting : SceneStage::active)) {
        notices_.end(ticket);
    }
}

void SceneFlow::enter(SceneRun& run, SceneStage stage) {
    run.stage = stage;
    for (const TicketPtr& ticket : run.tickets) end_if_due(run, ticket);
    std::erase_if(run.tickets, [](const TicketPtr& ticket) { return ticket->state != State::pending; });
}

AnyHandle SceneFlow::awaited_by(const Ticket& ticket) const {
    const auto load_of = [](const SceneRun& run) -> AnyHandle {
        if (run.loading.pending() || run.claims.empty()) return run.loading;
        return run.claims.back().kind->handle;
    };
    AnyHandle own = load_of(*ticket.scene);
    return own.pending() || to_activate_.empty() ? own : load_of(*to_activate_.front());
}

// Stays with one scene while that has work, so that a step does not cost more with many scenes.
bool SceneFlow::step() {
    for (std::size_t tried = 0; tried < runs_.size(); ++tried, ++cursor_) {
        cursor_ %= runs_.size();
        if (advance(RunPtr{runs_[cursor_]})) return true;
    }
    return false;
}

bool SceneFlow::advance(const RunPtr& run) {
    switch (run->stage) {
        case SceneStage::loading:
            return take_loaded(*run);
        case SceneStage::preparing: {
            const Result<bool> progressed = prepare_next(*run);
            if (progressed) return *progressed;
            const Error error = progressed.error().within(run->address);
            notices_.log(LogLevel::error, error.message());
            fail(*run, error);
            return true;
        }
        case SceneStage::waiting:
            return begin_activation(*run);
        case SceneStage::activating:
            return activate_next(run);
        case SceneStage::unloading:
            return unload_next(run);
        default:
            return false;
    }
}

bool SceneFlow::take_loaded(SceneRun& run) {
    if (run.loading.pending()) return false;
    if (!run.loading.ready()) {
        fail(run, without_group(run.loading.error()));
        return true;
    }
    run.handle = assets_.load<Scene>(run.address, {}, run.from);
    run.loading.release();
    run.address = run.handle.address();
    run.scene = run.handle.pin();
    run.plan.reserve(run.scene->instances().size());
    run.ids.reserve(run.scene->instances().size());
    enter(run, SceneStage::preparing);
    return true;
}

// False if it has to wait.
Result<bool> SceneFlow::prepare_next(SceneRun& run) {
    if (run.pools_read < run.scene->pools().size()) {
        const ScenePool& pool = run.scene->pools()[run.pools_read];
        const Result<SceneRun::Claim*> claimed = claim(run, pool.address);
        if (!claimed) return claimed.error();
        if (*claimed == nullptr) return false;
        set_objects(**claimed, pool.prewarm);
        (*claimed)->persist |= pool.persist;
        ++run.pools_read;
        return true;
    }
    if (run.plan.size() < run.scene->instances().size()) return plan_instance(run);
    if (run.claims_warm < run.claims.size()) return warm_next(run);
    enter(run, SceneStage::waiting);
    return true;
}

// Null while the prefab loads. The scene needs it, so that takes a mount or a reload in between.
Result<SceneRun::Claim*> SceneFlow::claim(SceneRun& run, std::string_view address) {
    Kind* kind = address.empty() ? &pools_.in_place_kind() : pools_.find(address);
    if (kind == nullptr || !run.claim_of.contains(kind)) {
        if (!address.empty()) kind = &pools_.obtain(address, run.from);
        run.claim_of.emplace(kind, run.claims.size());
        run.claims.push_back({.kind = kind, .found = kind->current != nullptr ? kind->current->total() : 0});
        ++kind->claims;
        ++kind->coming_scenes;
        kind->unwanted = false;
    }
    if (kind->handle.pending()) return nullptr;
    if (!address.empty() && pools_.refresh(*kind) == nullptr) return PoolSet::why_no_pool(*kind);
    return &run.claims[run.claim_of[kind]];
}

Result<bool> SceneFlow::plan_instance(SceneRun& run) {
    const std::size_t index = run.plan.size();
    const SceneInstance& instance = run.scene->instances()[index];
    const Result<SceneRun::Claim*> found = claim(run, instance.address);
    if (!found) return found.error();
    if (*found == nullptr) return false;
    SceneRun::Claim& claimed = **found;
    if (fits_pool(instance, *claimed.kind)) {
        set_objects(claimed, ++claimed.instances);
        if (const std::size_t max = claimed.kind->current->prefab->pool().max; claimed.instances > max) {
            const std::string reason = "the scene has more instances than the pool's max of " + std::to_string(max);
            return at_instance(run, index, {ErrorCode::pool_full, reason, instance.address});
        }
    }
    Result<detail::ErasedBlueprint> own = instance.overridden ? pools_.prepare(instance.prefab) : nullptr;
    if (!own) return at_instance(run, index, own.error());
    run.plan.push_back({claimed.kind, *std::move(own)});
    return true;
}

Result<bool> SceneFlow::warm_next(SceneRun& run) {
    const SceneRun::Claim& claimed = run.claims[run.claims_warm];
    if (KindPool* pool = claimed.kind->current) {
        // A scene that replaces others gets their objects.
        const std::size_t count = run.options.additive ? claimed.kind->claimed_objects : claimed.objects;
        Result<bool> made = PoolSet::warm_one(*pool, std::max(count, pool->prefab->pool().prewarm));
        if (!made || *made) return made;
    }
    ++run.claims_warm;
    return true;
}

bool SceneFlow::begin_activation(SceneRun& run) {
    if (to_activate_.empty() || to_activate_.front() != &run) return false;
    if (!run.options.additive) {
        for (const RunPtr& other : runs_) {
            if (other->stage == SceneStage::active && !other->options.persist) unload(*other);
        }
    }
    run.began = true;
    for (const SceneRun::Claim& claimed : run.claims) claimed.kind->persist |= claimed.persist;
    enter(run, SceneStage::activating);
    return true;
}

bool SceneFlow::activate_next(const RunPtr& run) {
    if (leaving_ != 0 && run->ids.empty()) return false;
    if (!run->options.additive && current_ != run) current_ = run;
    if (run->ids.size() < run->plan.size()) {
        spawn_next(*run);
        return true;
    }
    for (const SceneRun::Claim& claimed : run->claims) --claimed.kind->coming_scenes;
    run->settled = true;
    run->plan = std::vector<SceneRun::Planned>{};
    to_activate_.pop_front();
    enter(*run, SceneStage::active);
    return true;
}

void SceneFlow::spawn_next(SceneRun& run) {
    const std::size_t index = run.ids.size();
    const SceneInstance& instance = run.scene->instances()[index];
    Kind& kind = *run.plan[index].kind;
    if (instance.overridden && kind.one_offs != nullptr && kind.one_offs->idle() != 0) {
        // A one-off object is never reused.
        kind.one_offs->objects().shrink(kind.one_offs->total() - 1);
        return;
    }
    if (!instance.address.empty()) pools_.refresh(kind);
    detail::ErasedBlueprint own = std::move(run.plan[index].own);
    PoolId* earlier = instance.persist ? &persisted_[{run.address, index}] : nullptr;
    if (const KindPool* pool = earlier != nullptr ? pools_.owner(*earlier) : nullptr;
        pool != nullptr && pool->kind == &kind && pool->objects().contains(*earlier)) {
        return run.ids.push_back(*earlier);
    }
    const KindPool& pool =
        fits_pool(instance, kind) ? *kind.current : pools_.one_offs(kind, instance.prefab.pool().lifetime);
    const PoolId id = pool.instances->spawn(std::move(own), std::nullopt, instance.persist ? nullptr : &run.members);
    if (!id) notices_.log(LogLevel::error, at_instance(run, index, PoolSet::why_refused(pool, id)).message());
    if (earlier != nullptr) *earlier = id;
    run.ids.push_back(id);
}

bool SceneFlow::unload_next(const RunPtr& run) {
    if (const PoolId member = run->members.newest()) {
        const assets::FlagScope emptying{emptying_};
        pools_.owner(member)->objects().release(member);
    } else if (!run->plan.empty()) {
        const SceneRun::Planned dropped = std::move(run->plan.back());
        run->plan.pop_back();
    } else if (!run->claims.empty()) {
        release_claim(*run);
    } else if (!std::exchange(run->emptied, true)) {
        if (run->began) --leaving_;
        // The pools that the game made by spawning go with the scene that their instances belonged to.
        if (current_ == run) {
            current_.reset();
            pools_.trim_all();
        }
        run->scene.reset();
        run->handle.release();
        run->ids = std::vector<PoolId>{};
    } else if (pools_.trimming()) {
        return false;
    } else {
        std::erase(runs_, run);
        enter(*run, SceneStage::unloaded);
    }
    return true;
}

void SceneFlow::release_claim(SceneRun& run) {
    const SceneRun::Claim claimed = run.claims.back();
    run.claims.pop_back();
    Kind& kind = *claimed.kind;
    --kind.claims;
    kind.claimed_objects -= claimed.objects;
    if (!run.settled) --kind.coming_scenes;
    // A scene that never began leaves a pool that is in use as it found it.
    const bool in_use = !run.began && (kind.last_used != 0 || kind.claims != 0);
    pools_.trim(kind, in_use ? std::max<std::size_t>(claimed.found, 1) : 0);
}

void SceneFlow::clear() {
    to_activate_.clear();
    persisted_.clear();
    current_.reset();
    leaving_ = 0;
    for (const RunPtr& run : std::exchange(runs_, {})) {
        enter(*run, SceneStage::unloaded);
        run->claims.clear();
        run->plan.clear();
        run->ids.clear();
        run->scene.reset();
        run->handle.release();
        run->loading.release();
    }
}

}  // namespace larder::internal::scene

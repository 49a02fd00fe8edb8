// What a world does to its pools, one object at a time, within the frame's budget.
#include "scene/pool_set.hpp"
#include "scene/scene_flow.hpp"

#include <algorithm>

namespace larder::internal::scene {
namespace {

/// Under memory pressure, a pool that has live instances and was used within this many updates is left alone.
constexpr std::uint64_t recent_updates = 60;

bool has_waiters(const Kind& kind) noexcept {
    return !kind.spawns.empty() || !kind.prewarms.empty();
}

bool is_persistent(const Kind& kind) noexcept {
    return kind.persist || (kind.current != nullptr && kind.current->prefab->pool().persist);
}

bool can_go(const Kind& kind) {
    if (kind.claims != 0 || has_waiters(kind)) return false;
    return std::ranges::all_of(kind.pools, [](const KindPool* pool) { return pool->total() == 0; });
}

bool may_have_work(const Kind& kind) noexcept {
    return kind.current == nullptr || kind.pools.size() > 1 || has_waiters(kind) || kind.warm_to != 0 || kind.trim_to ||
           kind.unwanted || kind.handle.version() != kind.version_seen;
}

bool destroy_one_above(const KindPool& pool, std::size_t keep) {
    const std::size_t total = pool.total();
    return total > keep && pool.objects().shrink(total - 1) != 0;
}

}  // namespace

Result<bool> PoolSet::warm_one(KindPool& pool, std::size_t count) {
    count = std::min({count, pool.prefab->pool().max, std::size_t{detail::IdParts::slot_limit}});
    if (pool.total() >= count) return false;
    const PoolStatus status = pool.objects().prewarm({.count = count, .max_steps = 1});
    if (status || status.code() == ErrorCode::timed_out) return true;
    return pool.instances->refusal.value_or(status.error()).within(pool.kind->address);
}

void PoolSet::set_trim(Kind& kind, std::optional<std::size_t> keep) noexcept {
    trimming_ = trimming_ - (kind.trim_to ? 1 : 0) + (keep ? 1 : 0);
    kind.trim_to = keep;
}

void PoolSet::trim(Kind& kind, std::size_t keep) {
    if (is_persistent(kind) || has_waiters(kind)) return;
    kind.unwanted = kind.claims == 0 && keep == 0;
    if (kind.current != nullptr) keep = std::max({keep, kind.claimed_objects, kind.current->prefab->pool().prewarm});
    kind.warm_to = kind.unwanted ? 0 : std::min(kind.warm_to, keep);
    set_trim(kind, keep);
    wake(kind);
}

void PoolSet::trim_all() {
    for (const auto& kind : kinds_) trim(*kind);
}

void PoolSet::abandon(Kind& kind) {
    std::erase_if(kind.prewarms, [](const TicketPtr& ticket) { return ticket->state != State::pending; });
    while (!kind.spawns.empty() && kind.spawns.front().ticket->state != State::pending) kind.spawns.pop_front();
    if (has_waiters(kind)) return;
    kind.warm_to = 0;
    if (kind.current == nullptr && kind.claims == 0) kind.unwanted = true;
}

void PoolSet::relieve_pressure() {
    bool found_idle = false;
    Kind* least_recent = nullptr;
    for (const auto& kind : kinds_) {
        const bool in_use = kind->live() != 0 && kind->last_used != 0 && updates_ - kind->last_used <= recent_updates;
        if (in_use || kind->coming_scenes != 0 || has_waiters(*kind) || kind->current == nullptr) continue;
        kind->warm_to = 0;
        if (kind->current->idle() != 0) {
            found_idle = true;
            set_trim(*kind, 0);
        } else if (can_go(*kind) && !is_persistent(*kind)) {
            if (least_recent == nullptr || kind->last_used < least_recent->last_used) least_recent = kind.get();
        }
    }
    // One pool for each report, so that no more assets go than have to.
    if (!found_idle && least_recent != nullptr) least_recent->unwanted = true;
}

void PoolSet::wake(Kind& kind) {
    if (!std::exchange(kind.queued, true)) busy_.push_back(&kind);
}

void PoolSet::wake_all() {
    for (const auto& kind : kinds_) {
        if (may_have_work(*kind)) wake(*kind);
    }
}

void PoolSet::begin_update() {
    ++updates_;
    if (std::exchange(pressure_, false)) relieve_pressure();
    wake_all();
}

// Kinds take turns, so that a long prewarm holds up no other.
bool PoolSet::step() {
    while (!busy_.empty()) {
        Kind& kind = *busy_.front();
        if (tend(kind)) {
            busy_.splice(busy_.end(), busy_, busy_.begin());
            return true;
        }
        busy_.pop_front();
        kind.queued = false;
        if ((kind.unwanted || kind.handle.failed()) && can_go(kind)) {
            remove_kind(kind);
            return true;
        }
    }
    return false;
}

bool PoolSet::tend(Kind& kind) {
    if (kind.handle.pending() || (kind.unwanted && kind.current == nullptr && !has_waiters(kind))) {
        forget_dropped_spawns(kind);
    } else if (&kind != in_place_) {
        const bool new_version = kind.handle.version() != kind.version_seen;
        const KindPool* pool = refresh(kind);
        if (new_version) return true;
        if (pool == nullptr && has_waiters(kind)) {
            end_waiters(kind, why_no_pool(kind));
            return true;
        }
        if (pool != nullptr && (serve_spawn(kind) || warm(kind))) return true;
    }
    return drain_spare_pool(kind) || shrink(kind);
}

void PoolSet::forget_dropped_spawns(Kind& kind) {
    kind.spawns.remove_if([&](const Waiter& waiter) {
        if (waiter.ticket.use_count() == 1) drop_spawn(kind, waiter.ticket);
        return waiter.ticket->state != State::pending;
    });
}

void PoolSet::drop_spawn(Kind& kind, const TicketPtr& ticket) {
    if (ticket->state == State::pending && ticket->listeners.empty() && !std::exchange(kind.warned, true)) {
        notices_.log(LogLevel::warning, kind.address +
                                            ": a spawn was dropped before the prefab had loaded; list the prefab in "
                                            "the scene's pools, prewarm it, or keep the request");
    }
    notices_.cancel(ticket, "the request was dropped", kind.address);
}

bool PoolSet::serve_spawn(Kind& kind) {
    if (kind.spawns.empty()) return false;
    const Waiter waiter = std::move(kind.spawns.front());
    kind.spawns.pop_front();
    const TicketPtr& ticket = waiter.ticket;
    if (ticket.use_count() == 1) drop_spawn(kind, ticket);
    if (waiter.scene && waiter.scene->stage >= SceneStage::unloading) {
        notices_.cancel(ticket, "its scene was unloaded", kind.address);
    }
    if (ticket->state != State::pending) return true;

    const KindPool& pool = *kind.current;
    const PoolId id = pool.instances->spawn(nullptr, waiter.lifetime, waiter.scene ? &waiter.scene->members : nullptr);
    if (!id) {
        notices_.end(ticket, why_refused(pool, id));
    } else if (ticket->state == State::pending) {
        ticket->id = id;
        notices_.end(ticket);
    } else {
        // A hook cancelled it.
        pool.objects().release(id);
    }
    return true;
}

bool PoolSet::warm(Kind& kind) {
    if (kind.warm_to == 0 && kind.prewarms.empty()) return false;
    const Result<bool> made = warm_one(*kind.current, kind.warm_to);
    if (made && *made) return true;
    if (kind.trim_to) set_trim(kind, std::max(*kind.trim_to, kind.warm_to));
    kind.warm_to = 0;
    for (const TicketPtr& ticket : std::exchange(kind.prewarms, {})) {
        notices_.end(ticket, made ? std::nullopt : std::optional{made.error()});
    }
    return true;
}

bool PoolSet::drain_spare_pool(Kind& kind) {
    for (KindPool* pool : kind.pools) {
        if (pool == kind.current) continue;
        if (destroy_one_above(*pool, 0)) return true;
        if (pool->total() != 0 || (pool == kind.one_offs && kind.coming_scenes != 0)) continue;
        remove_pool(*pool);
        return true;
    }
    return false;
}

bool PoolSet::shrink(Kind& kind) {
    if (kind.current != nullptr && (kind.trim_to || kind.unwanted)) {
        const std::size_t wanted_soon = kind.coming_scenes != 0 ? kind.claimed_objects : 0;
        if (destroy_one_above(*kind.current, kind.unwanted ? 0 : std::max(*kind.trim_to, wanted_soon))) return true;
    }
    if (!kind.trim_to) return false;
    set_trim(kind, std::nullopt);
    return true;
}

}  // namespace larder::internal::scene

#include "scene/prefab_entry.hpp"

#include <algorithm>

namespace larder::internal::scene {

PrefabEntry::PrefabEntry(PrefabContext& context, std::string address)
    : context_(context), address_(std::move(address)), in_queue_(context.queue, *this) {}

PrefabEntry::~PrefabEntry() {
    on_loaded_.cancel();
    set_cutback(std::nullopt);
}

void PrefabEntry::set_handle(Handle<Prefab> handle) {
    on_loaded_.cancel();
    handle_ = std::move(handle);
    if (handle_.pending()) on_loaded_ = handle_.on_done([this](const Handle<Prefab>&) { in_queue_.wake(); });
    in_queue_.wake();
}

std::size_t PrefabEntry::live() const noexcept {
    std::size_t count = 0;
    for (const PrefabPool* pool : pools_) count += pool->objects().size();
    return count;
}

Error PrefabEntry::why_no_pool() const {
    if (!handle_.ready()) return handle_.error();
    return refusal_.value_or(Error{ErrorCode::reentrant_call, "spawned inside its own prepare", address_});
}

void PrefabEntry::adopt_version() {
    version_seen_ = handle_.version();
    if (!handle_.ready()) return;
    in_queue_.wake();
    const Prefab prefab = *handle_;
    Result<detail::ErasedBlueprint> blueprint = context_.pools.prepare(prefab);
    if (!blueprint) {
        const std::string why = refusal_.emplace(blueprint.error().within(address_)).message();
        if (current_ != nullptr) return context_.notices.log(LogLevel::warning, "kept the old version: " + why);
        return context_.notices.log(LogLevel::error, why);
    }
    const std::size_t had = current_ != nullptr ? current_->total() : 0;
    new_version_.set(demands_, Holder::new_version, std::max(new_version_.objects(), had));
    current_ = pools_.emplace_back(&context_.pools.add(*this, address_, *blueprint, prefab.pool()));
    current_->prefab = prefab;
    refusal_.reset();
}

PrefabPool& PrefabEntry::one_offs(Duration lifetime) {
    if (one_offs_ == nullptr) {
        one_offs_ = pools_.emplace_back(&context_.pools.add(*this, address_, nullptr, {.lifetime = lifetime}));
    }
    return *one_offs_;
}

bool PrefabEntry::destroy_idle_one_off() const {
    return one_offs_ != nullptr && one_offs_->shrink_towards(0);
}

void PrefabEntry::remove_pool(PrefabPool& pool) {
    if (current_ == &pool) current_ = nullptr;
    if (one_offs_ == &pool) one_offs_ = nullptr;
    std::erase(pools_, &pool);
    context_.pools.remove(pool);
}

void PrefabEntry::remove_pools() {
    while (!pools_.empty()) remove_pool(*pools_.back());
}

RequestPtr PrefabEntry::new_request(Goal goal, Holder holder, std::size_t objects) {
    RequestPtr request = std::make_shared<RequestState>(goal);
    request->prefab = this;
    request->demand.set(demands_, holder, objects);
    in_queue_.wake();
    return request;
}

RequestPtr PrefabEntry::spawn_later(std::optional<Duration> lifetime, std::shared_ptr<SceneMembers> scene) {
    spawns_.push_back({new_request(Goal::spawned, Holder::spawn, 0), lifetime, std::move(scene)});
    return spawns_.back().request;
}

RequestPtr PrefabEntry::prewarm(std::size_t count) {
    return prewarms_.emplace(count, new_request(Goal::warm, Holder::prewarm, count))->second;
}

void PrefabEntry::cancel(const RequestPtr& request) {
    context_.requests.cancel(request, "the request was cancelled", address_);
    if (current_ == nullptr && !demands_.any_request()) game_demand_.withdraw();
    in_queue_.wake();
}

void PrefabEntry::end_requests(const Error& error) {
    while (!spawns_.empty()) context_.requests.end(take_first_spawn().request, error);
    while (!prewarms_.empty()) context_.requests.end(take_first_prewarm(), error);
}

PrefabEntry::PendingSpawn PrefabEntry::take_first_spawn() {
    if (next_spawn_to_check_ == spawns_.begin()) ++next_spawn_to_check_;
    PendingSpawn spawn = std::move(spawns_.front());
    spawns_.pop_front();
    return spawn;
}

RequestPtr PrefabEntry::take_first_prewarm() {
    return std::move(prewarms_.extract(prewarms_.begin()).mapped());
}

void PrefabEntry::cancel_if_dropped(const RequestPtr& request) {
    if (request.use_count() != 1 || !request->pending()) return;
    const bool unheard = request->listeners.empty();
    context_.requests.cancel(request, "the request was dropped", address_);
    if (unheard && !std::exchange(warned_of_dropped_spawn_, true)) {
        context_.notices.log(LogLevel::warning,
                             address_ +
                                 ": a spawn was dropped before the prefab had loaded; list the prefab in the scene's "
                                 "pools, prewarm it, or keep the request");
    }
}

PoolSize PrefabEntry::size() const noexcept {
    static const PoolOptions unknown;
    return size_pool(demands_, current_ != nullptr ? current_->prefab->pool() : unknown, cutback_);
}

bool PrefabEntry::is_persistent() const noexcept {
    return persistence_ || (current_ != nullptr && current_->prefab->pool().persist);
}

bool PrefabEntry::is_empty() const {
    return std::ranges::all_of(pools_, [](const PrefabPool* pool) { return pool->total() == 0; });
}

void PrefabEntry::set_cutback(std::optional<Cutback> cutback) noexcept {
    context_.cutbacks = context_.cutbacks - (cutback_ ? 1 : 0) + (cutback ? 1 : 0);
    cutback_ = cutback;
}

// A request that is still waiting wants the pool for the game again once it is served.
void PrefabEntry::shrink_after_scene() {
    game_demand_.withdraw();
    if (!is_persistent() && !demands_.any_request()) set_cutback(Cutback{});
    in_queue_.wake();
}

void PrefabEntry::shrink_after_abandoned_scene(std::size_t found) {
    const std::size_t keep = cutback_ ? std::min(cutback_->keep, found) : found;
    if (!is_persistent() && !demands_.any_request()) set_cutback(Cutback{.keep = keep});
    in_queue_.wake();
}

PrefabEntry::Spare PrefabEntry::spare() const {
    if (current_ == nullptr || demands_.any(Holder::coming_scene) || demands_.any_request()) return Spare::nothing;
    if (current_->idle() != 0) return Spare::idle_objects;
    return !demands_.any_scene() && !is_persistent() && is_empty() ? Spare::whole_pool : Spare::nothing;
}

void PrefabEntry::give_up(Spare what) {
    if (what == Spare::nothing) return;
    if (what == Spare::whole_pool) game_demand_.withdraw();
    if (what == Spare::idle_objects) set_cutback(Cutback{.cause = Cutback::Cause::memory_pressure});
    in_queue_.wake();
}

bool PrefabEntry::may_have_work() const noexcept {
    return !spawns_.empty() || !prewarms_.empty() || handle_.version() != version_seen_ || handle_.failed();
}

// A prefab that failed is let go whoever wants it, so that the next request for it tries again.
bool PrefabEntry::can_go() const {
    if (demands_.any_scene() || !spawns_.empty() || !prewarms_.empty()) return false;
    return (!size().wanted || handle_.failed()) && is_empty();
}

bool PrefabEntry::step() {
    if (handle_.pending()) return forget_ended_requests() || shrink();
    if (handle_.version() != version_seen_ && size().wanted) {
        adopt_version();
        return true;
    }
    if (current_ != nullptr ? serve_spawn() || grow() : fail_next_request()) return true;
    return drain_spare_pool() || shrink();
}

// True if there may be more to forget.
bool PrefabEntry::forget_ended_requests() {
    if (!prewarms_.empty() && !prewarms_.begin()->second->pending()) {
        prewarms_.erase(prewarms_.begin());
        return true;
    }
    std::size_t forgotten = 0;
    for (std::size_t left = std::min(looks_per_step, spawns_.size()); left > 0 && !spawns_.empty(); --left) {
        if (next_spawn_to_check_ == spawns_.end()) next_spawn_to_check_ = spawns_.begin();
        const auto spawn = next_spawn_to_check_++;
        cancel_if_dropped(spawn->request);
        if (spawn->request->pending()) continue;
        spawns_.erase(spawn);
        ++forgotten;
    }
    return forgotten == looks_per_step;
}

bool PrefabEntry::fail_next_request() {
    if (spawns_.empty() && prewarms_.empty()) return false;
    const RequestPtr request = spawns_.empty() ? take_first_prewarm() : take_first_spawn().request;
    if (request->pending()) context_.requests.end(request, why_no_pool());
    return true;
}

bool PrefabEntry::serve_spawn() {
    if (spawns_.empty()) return false;
    const PendingSpawn spawn = take_first_spawn();
    const RequestPtr& request = spawn.request;
    cancel_if_dropped(request);
    if (spawn.scene && spawn.scene->unloading()) context_.requests.cancel(request, "its scene was unloaded", address_);
    if (!request->pending()) return true;

    want_for_game();
    const PrefabPool& pool = *current_;
    const PoolId id = pool.instances->spawn(nullptr, spawn.lifetime, spawn.scene ? spawn.scene->ring() : nullptr);
    if (!id) {
        context_.requests.end(request, pool.why_refused(id));
    } else if (request->pending()) {
        request->id = id;
        context_.requests.end(request);
    } else {
        // A hook cancelled it.
        pool.objects().release(id);
    }
    return true;
}

bool PrefabEntry::grow() {
    const std::size_t total = current_->total();
    if (!prewarms_.empty()) {
        const std::size_t goal = warm_size(prewarms_.begin()->first, current_->prefab->pool());
        if (!prewarms_.begin()->second->pending()) {
            prewarms_.erase(prewarms_.begin());
            return true;
        }
        if (total >= goal) {
            want_for_game();
            if (cutback_) cutback_->keep = std::max(cutback_->keep, goal);
            context_.requests.end(take_first_prewarm());
            return true;
        }
    }
    const std::size_t at_least = size().at_least;
    if (total >= at_least) {
        new_version_.withdraw();
        return false;
    }
    if (const Result<void> grown = current_->grow_towards(at_least); !grown) {
        new_version_.withdraw();
        if (!prewarms_.empty()) context_.requests.end(take_first_prewarm(), grown.error());
    }
    return true;
}

bool PrefabEntry::drain_spare_pool() {
    for (PrefabPool* pool : pools_) {
        if (pool == current_) continue;
        if (pool->shrink_towards(0)) return true;
        if (pool->total() != 0 || (pool == one_offs_ && demands_.any(Holder::coming_scene))) continue;
        remove_pool(*pool);
        return true;
    }
    return false;
}

bool PrefabEntry::shrink() {
    if (current_ != nullptr && current_->shrink_towards(size().at_most)) return true;
    if (!cutback_) return false;
    set_cutback(std::nullopt);
    return true;
}

}  // namespace larder::internal::scene

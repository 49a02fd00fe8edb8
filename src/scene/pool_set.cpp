// Finding, making and removing kinds and their pools.
#include "scene/pool_set.hpp"

#include "scene/data.hpp"

#include <larder/core/address.hpp>

#include <algorithm>

namespace larder::internal::scene {

std::size_t Kind::live() const noexcept {
    std::size_t count = 0;
    for (const KindPool* pool : pools) count += pool->objects().size();
    return count;
}

PoolSet::PoolSet(Assets& assets, std::unique_ptr<detail::Backend> backend, Notices& notices,
                 std::pmr::memory_resource* memory)
    : assets_(assets), backend_(std::move(backend)), notices_(notices), memory_(memory) {}

KindPool* PoolSet::owner(PoolId id) const noexcept {
    const auto found = by_tag_.find(detail::IdParts::tag(id));
    return found != by_tag_.end() ? found->second : nullptr;
}

Kind* PoolSet::find(std::string_view address) const {
    auto found = by_address_.find(address);
    if (found != by_address_.end()) return found->second;
    if (const Result<std::string> normal = normalize_address(address)) found = by_address_.find(*normal);
    return found != by_address_.end() ? found->second : nullptr;
}

Kind& PoolSet::obtain(std::string_view address, const std::source_location& from) {
    if (const auto known = by_address_.find(address); known != by_address_.end()) {
        Kind& kind = *known->second;
        if (kind.handle.failed()) [[unlikely]] {
            end_waiters(kind, kind.handle.error());
            kind.handle = assets_.load<Prefab>(address, {}, from);
        }
        return kind;
    }
    const Result<std::string> normal = normalize_address(address);
    Kind* kind = nullptr;
    if (normal && *normal != address) {
        kind = &obtain(*normal, from);
    } else {
        kind = kinds_.emplace_back(std::make_unique<Kind>()).get();
        kind->address = address;
        kind->handle = assets_.load<Prefab>(address, {}, from);
    }
    by_address_.emplace(kind->spellings.emplace_back(address), kind);
    return *kind;
}

Kind& PoolSet::in_place_kind() {
    if (in_place_ == nullptr) {
        in_place_ = kinds_.emplace_back(std::make_unique<Kind>()).get();
        in_place_->address = "(no prefab)";
    }
    return *in_place_;
}

Error PoolSet::why_no_pool(const Kind& kind) {
    if (!kind.handle.ready()) return kind.handle.error();
    return kind.refusal.value_or(Error{ErrorCode::reentrant_call, "spawned inside its own prepare", kind.address});
}

Error PoolSet::why_refused(const KindPool& pool, PoolId id) {
    const bool by_adapter = id.status().code() == ErrorCode::loader_failed && pool.instances->refusal;
    return (by_adapter ? *pool.instances->refusal : id.status().error()).within(pool.kind->address);
}

Result<detail::ErasedBlueprint> PoolSet::prepare(const Prefab& prefab) {
    const RejectionScope rejections;
    Result<detail::ErasedBlueprint> blueprint = backend_->prepare(prefab);
    if (rejections.first) return *rejections.first;
    return blueprint;
}

void PoolSet::adopt_version(Kind& kind) {
    kind.version_seen = kind.handle.version();
    if (!kind.handle.ready()) return;
    const Prefab prefab = *kind.handle;
    Result<detail::ErasedBlueprint> blueprint = prepare(prefab);
    if (!blueprint) {
        const std::string why = kind.refusal.emplace(blueprint.error().within(kind.address)).message();
        if (kind.current != nullptr) return notices_.log(LogLevel::warning, "kept the old version: " + why);
        return notices_.log(LogLevel::error, why);
    }
    // A new version starts as warm as the one that it replaces.
    const std::size_t had = kind.current != nullptr ? kind.current->total() : 0;
    kind.warm_to = std::max({kind.warm_to, had, prefab.pool().prewarm});
    kind.current = &add_pool(kind, *blueprint, prefab.pool());
    kind.current->prefab = prefab;
    kind.refusal.reset();
    wake(kind);
}

KindPool& PoolSet::one_offs(Kind& kind, Duration lifetime) {
    if (kind.one_offs == nullptr) kind.one_offs = &add_pool(kind, nullptr, {.lifetime = lifetime});
    return *kind.one_offs;
}

KindPool& PoolSet::add_pool(Kind& kind, const detail::ErasedBlueprint& blueprint, PoolOptions options) {
    options.defer_prewarm = true;
    options.memory = memory_;
    const auto report = [this, &kind](const Error& error) {
        notices_.log(LogLevel::error, error.within(kind.address).message());
    };
    auto pool = std::make_unique<KindPool>(KindPool{nullptr, &kind, std::nullopt});
    // Tags come round again after 262,143 pools.
    while (!pool->instances || by_tag_.contains(pool->instances->tag())) {
        pool->instances = backend_->make_pool(blueprint, options, report);
    }
    by_tag_.emplace(pool->instances->tag(), pool.get());
    kind.pools.push_back(pool.get());
    return *pools_.emplace_back(std::move(pool));
}

void PoolSet::remove_pool(KindPool& pool) {
    Kind& kind = *pool.kind;
    if (kind.current == &pool) kind.current = nullptr;
    if (kind.one_offs == &pool) kind.one_offs = nullptr;
    std::erase(kind.pools, &pool);
    by_tag_.erase(pool.instances->tag());
    const auto place = std::ranges::find(pools_, &pool, &std::unique_ptr<KindPool>::get);
    // Destroyed last, because a blueprint's destructor is the game's code.
    const std::unique_ptr<KindPool> removed = std::move(*place);
    pools_.erase(place);
}

void PoolSet::remove_kind(Kind& kind) {
    set_trim(kind, std::nullopt);
    for (const std::string& spelling : kind.spellings) by_address_.erase(spelling);
    if (in_place_ == &kind) in_place_ = nullptr;
    const auto place = std::ranges::find(kinds_, &kind, &std::unique_ptr<Kind>::get);
    const std::unique_ptr<Kind> removed = std::move(*place);
    kinds_.erase(place);
    while (!kind.pools.empty()) remove_pool(*kind.pools.back());
}

void PoolSet::end_waiters(Kind& kind, const Error& error) {
    for (const Waiter& waiter : std::exchange(kind.spawns, {})) notices_.end(waiter.ticket, error);
    for (const TicketPtr& ticket : std::exchange(kind.prewarms, {})) notices_.end(ticket, error);
}

void PoolSet::clear() {
    // Pools are emptied before any is removed, so that an object's hook can still despawn another.
    for (const auto& pool : pools_) pool->objects().release_all();
    for (const auto& pool : pools_) pool->objects().shrink(0);
    busy_.clear();
    while (!kinds_.empty()) {
        Kind& kind = *kinds_.front();
        end_waiters(kind, Error{ErrorCode::cancelled, "the world was cleared", kind.address});
        remove_kind(kind);
    }
}

}  // namespace larder::internal::scene

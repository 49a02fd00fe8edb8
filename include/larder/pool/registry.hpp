#pragma once

#include <larder/core/result.hpp>
#include <larder/pool/detail/directory.hpp>
#include <larder/pool/pool.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace larder {

/// Owns pools of any types, and finds them by name, by prototype or by an id. It belongs to one thread, and no call
/// blocks. Hooks may call it. A pointer to one of its pools is good until that pool is removed; do not move from or
/// assign to the pool.
class PoolRegistry {
public:
    /// `memory` serves the registry and each pool that names no resource of its own, and must outlive them.
    explicit PoolRegistry(std::pmr::memory_resource* memory = nullptr) : pools_(detail::or_default(memory)) {}
    PoolRegistry(const PoolRegistry&) = delete;
    PoolRegistry& operator=(const PoolRegistry&) = delete;

    /// Destroys the pools, newest first.
    ~PoolRegistry() {
        while (AnyPool* pool = pools_.newest()) destroy(*pool);
    }

    /// Makes a pool from a prototype, as `Pool`'s constructor does.
    /// Fails with `already_exists`, or for an empty name or bad options, and then has made nothing.
    template <class T>
    Result<Pool<T>*> create(std::string_view name, T prototype, const PoolOptions& options = {},
                            std::type_identity_t<PoolHooks<T>> hooks = {})
        requires(!requires(T& factory) { requires !std::is_void_v<decltype(factory())>; })
    {
        return create_named<T>(name, std::move(prototype), options, std::move(hooks));
    }

    /// The same from a factory, with the type given: `create<Body>("crates", make_crate)`.
    template <class T, detail::FactoryOf<T> Factory>
    Result<Pool<T>*> create(std::string_view name, Factory factory, const PoolOptions& options = {},
                            PoolHooks<T> hooks = {}) {
        return create_named<T>(name, std::move(factory), options, std::move(hooks));
    }

    /// The pool for `prototype`, which the first call makes from a copy of it, with these options and hooks.
    /// A prototype is known by its address and type: remove its pool before it moves or is destroyed.
    template <class T>
    Result<Pool<T>*> pool_for(const T& prototype, const PoolOptions& options = {},
                              std::type_identity_t<PoolHooks<T>> hooks = {}) {
        if (AnyPool* pool = pools_.find(key_of(prototype))) return static_cast<Pool<T>*>(pool);
        if (const PoolStatus allowed = fault_in_new(options); !allowed) return allowed.error();
        return add<T>({}, key_of(prototype), prototype, options, std::move(hooks));
    }
    template <class T>
    void pool_for(const T&&, const PoolOptions& = {}, std::type_identity_t<PoolHooks<T>> = {}) = delete;

    /// How many pools there are.
    std::size_t size() const noexcept { return pools_.size(); }
    bool contains(std::string_view name) const noexcept { return pools_.find(name) != nullptr; }

    /// Null if there is no such pool, or if it holds another type than `T`.
    AnyPool* find(std::string_view name) noexcept { return pools_.find(name); }
    template <class T>
    Pool<T>* find(std::string_view name) noexcept {
        return as<T>(pools_.find(name));
    }

    /// The pool that gave out `id`, even if the id is stale. Null if it is not one of these.
    AnyPool* owner(PoolId id) noexcept { return pools_.find(id); }

    /// Destroys a pool and its objects, live ones included, with their hooks. Fails with `not_found`, or with
    /// `reentrant_call` inside one of that pool's hooks or loops.
    PoolStatus remove(std::string_view name) noexcept {
        AnyPool* pool = pools_.find(name);
        return pool != nullptr ? remove(*pool) : detail::PoolFault::unknown_name;
    }
    PoolStatus remove(AnyPool& pool) noexcept {
        if (pools_.find_tag(pool.core().slots().tag()) != &pool) return detail::PoolFault::unknown_name;
        if (pool.core().busy()) return detail::PoolFault::in_use;
        destroy(pool);
        return {};
    }

    /// As `Pool::acquire`. The null id's `status` may also be `not_found` or `wrong_type`.
    PoolId acquire(std::string_view name) {
        AnyPool* pool = pools_.find(name);
        return pool != nullptr ? pool->core().acquire_plain() : refusal_for(name);
    }
    template <class T>
    PoolId acquire(std::string_view name, AcquireOptions<T> options = {}) {
        return acquire<T>(name, detail::NoSetup{}, std::move(options));
    }
    template <class T, detail::ObjectCallback<T> Setup>
    PoolId acquire(std::string_view name, Setup setup, AcquireOptions<T> options = {}) {
        Pool<T>* pool = find<T>(name);
        return pool != nullptr ? pool->acquire(std::move(setup), std::move(options)) : refusal_for(name);
    }

    /// Acquires from `pool_for(prototype)`.
    template <class T>
    PoolId acquire_from(const T& prototype, std::type_identity_t<AcquireOptions<T>> options = {}) {
        if (options.lifetime && !options.lifetime->valid())
            return detail::IdParts::refusal(detail::PoolFault::bad_time);
        const Result<Pool<T>*> pool = pool_for(prototype);
        return pool ? (*pool)->acquire(std::move(options))
                    : detail::IdParts::refusal(detail::PoolFault::too_many_pools);
    }
    template <class T>
    void acquire_from(const T&&, std::type_identity_t<AcquireOptions<T>> = {}) = delete;

    /// Null unless `id` names a live `T` in one of these pools.
    template <class T>
    T* get(PoolId id) noexcept {
        Pool<T>* pool = as<T>(owner(id));
        return pool != nullptr ? pool->get(id) : nullptr;
    }

    /// Releases into whichever pool gave out `id`. Fails with `stale_id` or `wrong_pool`.
    PoolStatus release(PoolId id) {
        if (AnyPool* pool = owner(id)) return pool->release(id);
        return id ? detail::PoolFault::wrong_pool : detail::PoolFault::null_id;
    }

    /// Advances every pool, oldest first. Fails for a negative time, and inside a hook that any `advance` runs.
    PoolStatus advance(Duration elapsed) {
        if (!elapsed.valid()) return detail::PoolFault::bad_time;
        bool nested = false;
        pools_.each([&](AnyPool& pool, std::string_view) { nested = nested || pool.core().advancing(); });
        if (nested) return detail::PoolFault::nested_advance;
        pools_.each([&](AnyPool& pool, std::string_view) { pool.advance(elapsed); });
        return {};
    }

    /// Releases the live objects of every pool, and returns how many.
    std::size_t release_all() {
        std::size_t released = 0;
        pools_.each([&](AnyPool& pool, std::string_view) { released += pool.release_all(); });
        return released;
    }

    /// Shrinks every pool without `persist`, and returns how many objects that destroyed.
    std::size_t shrink_all() {
        std::size_t destroyed = 0;
        pools_.each([&](AnyPool& pool, std::string_view) { destroyed += pool.persists() ? 0 : pool.shrink(); });
        return destroyed;
    }

    /// One entry for each pool, oldest first. A pool that was made for a prototype shows its type's name.
    std::vector<PoolStats> stats() const {
        std::vector<PoolStats> all;
        all.reserve(size());
        pools_.each([&](const AnyPool& pool, std::string_view name) {
            all.emplace_back(pool.stats()).name = name.empty() ? pool.type().name : name;
        });
        return all;
    }

private:
    using Directory = detail::PoolDirectory;

    template <class T>
    static Pool<T>* as(AnyPool* pool) noexcept {
        return pool != nullptr && pool->type() == type_id<T>() ? static_cast<Pool<T>*>(pool) : nullptr;
    }

    template <class T>
    static Directory::PrototypeKey key_of(const T& prototype) noexcept {
        return {reinterpret_cast<std::uintptr_t>(std::addressof(prototype)), type_id<T>().hash};
    }

    PoolId refusal_for(std::string_view name) const noexcept {
        return detail::IdParts::refusal(contains(name) ? detail::PoolFault::wrong_type
                                                       : detail::PoolFault::unknown_name);
    }

    detail::PoolFault fault_in_new(const PoolOptions& options) const noexcept {
        return size() < Directory::most_pools ? detail::fault_in(options) : detail::PoolFault::too_many_pools;
    }

    template <class T, class Maker>
    Result<Pool<T>*> create_named(std::string_view name, Maker&& maker, const PoolOptions& options,
                                  PoolHooks<T> hooks) {
        if (name.empty()) return Error{ErrorCode::invalid_argument, "a pool's name is empty"};
        if (contains(name)) return Error{ErrorCode::already_exists, "a pool has this name already", std::string{name}};
        if (const PoolStatus allowed = fault_in_new(options); !allowed)
            return allowed.error().within(std::string{name});
        return add<T>(name, {}, std::forward<Maker>(maker), options, std::move(hooks));
    }

    /// The pool is listed before it prewarms, so that its create hook finds it, and cannot take its name.
    template <class T, class Maker>
    Pool<T>* add(std::string_view name, Directory::PrototypeKey prototype, Maker&& maker, PoolOptions options,
                 PoolHooks<T>&& hooks) {
        const bool deferred = std::exchange(options.defer_prewarm, true);
        if (options.memory == nullptr) options.memory = pools_.memory();
        Pool<T> made(std::forward<Maker>(maker), options, std::move(hooks));
        const auto pool =
            std::allocate_shared<Pool<T>>(std::pmr::polymorphic_allocator<>{pools_.memory()}, std::move(made));
        detail::Slots& slots = static_cast<AnyPool&>(*pool).core().slots();
        while (pools_.find_tag(slots.tag()) != nullptr) slots.change_tag();
        pools_.insert(pool, slots.tag(), name, prototype);
        detail::AtExit undo{[&] { destroy(*pool); }};
        if (!deferred) pool->prewarm();
        undo.dismiss();
        return pool.get();
    }

    /// The objects go while the pool is still listed, so that their hooks can release by id.
    void destroy(AnyPool& pool) noexcept {
        pool.core().close();
        pools_.erase(pool.core().slots().tag());
    }

    Directory pools_;
};

}  // namespace larder

#pragma once

#include <larder/pool/any_pool.hpp>
#include <larder/pool/detail/iteration.hpp>
#include <larder/pool/detail/typed_pool.hpp>
#include <larder/pool/lease.hpp>

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace larder {

/// Owns objects at stable addresses, and hands them out again and again under new ids. `AnyPool` has the calls that
/// release, time, prewarm and shrink. A pool belongs to one thread, and no call blocks.
///
/// Moving a pool keeps its ids, leases and pointers valid; the moved-from pool can only be assigned to or destroyed.
/// The destructor releases and destroys every object, with hooks, and drops what they throw.
template <class T>
class Pool : public AnyPool {
    static_assert(std::is_object_v<T> && !std::is_const_v<T> && !std::is_array_v<T>,
                  "a pool holds plain objects: not const ones, references or arrays");

public:
    using value_type = T;
    using iterator = detail::PoolIterator<T>;
    using const_iterator = detail::PoolIterator<const T>;

    /// Each object is a copy of `prototype`, and is assigned from it on every acquire. `status` reports bad options.
    explicit Pool(T prototype, const PoolOptions& options = {}, PoolHooks<T> hooks = {})
        requires std::is_copy_constructible_v<T>
        : AnyPool(make_core(options, hooks)) {
        typed().use_prototype(std::move(prototype));
        start();
    }

    /// Each object comes from `factory()`, which returns a `T`, or a `std::optional<T>` if it can fail. The factory
    /// must be copyable; `T` need not even be movable. Nothing resets these objects but hooks.
    template <detail::FactoryOf<T> Factory>
    explicit Pool(Factory factory, const PoolOptions& options = {}, PoolHooks<T> hooks = {})
        : AnyPool(make_core(options, hooks)) {
        typed().use_factory(std::move(factory));
        start();
    }

    /// Uses `T()` as the prototype, or as the factory if `T` cannot be copied.
    Pool() : Pool(PoolOptions{}) {}
    explicit Pool(const PoolOptions& options, PoolHooks<T> hooks = {}) : AnyPool(make_core(options, hooks)) {
        if constexpr (std::is_copy_constructible_v<T>) {
            typed().use_prototype(T());
        } else {
            typed().use_factory([] { return T(); });
        }
        start();
    }

    /// Hands out an idle object, or makes one. If it cannot, the id is null and its `status` says why.
    /// If the factory or a hook throws, no object stays live.
    PoolId acquire() { return typed().acquire(); }
    PoolId acquire(AcquireOptions<T> options) {
        return typed().acquire(detail::NoSetup{}, lifetime_in(options), callback_in(options));
    }

    /// Also calls `setup(T&)` or `setup(T&, PoolId)`, after the reset and before the acquire hooks.
    template <detail::ObjectCallback<T> Setup>
    PoolId acquire(Setup setup, AcquireOptions<T> options = {}) {
        return typed().acquire(std::move(setup), lifetime_in(options), callback_in(options));
    }

    /// As `acquire`, with a lease that owns the object.
    Lease<T> lease(AcquireOptions<T> options = {}) { return {typed(), acquire(std::move(options))}; }
    template <detail::ObjectCallback<T> Setup>
    Lease<T> lease(Setup setup, AcquireOptions<T> options = {}) {
        return {typed(), acquire(std::move(setup), std::move(options))};
    }

    /// Moves in an object that was made elsewhere, as a live one: the acquire hooks run, and no create hook or reset.
    /// At the maximum it takes an idle object's place, or else follows `when_full`. If refused, `object` is untouched.
    PoolId adopt(T&& object, AcquireOptions<T> options = {}) {
        return typed().adopt(object, lifetime_in(options), callback_in(options));
    }

    /// Null unless `id` names a live object of this pool. The pointer is good until that object is released.
    T* get(PoolId id) noexcept { return typed().find(id); }
    const T* get(PoolId id) const noexcept { return typed().find(id); }

    /// Discards, as `discard` does, each object for which `gone(T&)` is true, live or idle. Returns how many.
    template <std::predicate<T&> Predicate>
    std::size_t discard_if(Predicate gone) {
        std::size_t discarded = typed().discard_idle_if(gone);
        for_each([&](T& object, PoolId id) {
            if (gone(object) && discard(id)) ++discarded;
        });
        return discarded;
    }

    /// Calls `visit(T&)` or `visit(T&, PoolId)` on each live object, in slot order. It may acquire and release: no
    /// object is visited twice or after its release. Those acquired meanwhile are left for the next loop, except that
    /// a loop inside another loop may visit them.
    template <class Visit>
    void for_each(Visit&& visit) {
        detail::visit_live<T>(core().slots(), visit);
    }
    template <class Visit>
    void for_each(Visit&& visit) const {
        detail::visit_live<const T>(core().slots(), visit);
    }

    /// Iterators follow the rules of `for_each`, and have `id()`. One that is not at the end must not outlive the pool.
    iterator begin() noexcept { return iterator{core().slots()}; }
    iterator end() noexcept { return {}; }
    const_iterator begin() const noexcept { return const_iterator{core().slots()}; }
    const_iterator end() const noexcept { return {}; }

private:
    static detail::PoolCore* make_core(const PoolOptions& options, PoolHooks<T>& hooks) {
        std::pmr::polymorphic_allocator<> allocator{detail::or_default(options.memory)};
        return allocator.new_object<detail::TypedPool<T>>(options, std::move(hooks));
    }

    Duration lifetime_in(const AcquireOptions<T>& options) const noexcept {
        return options.lifetime.value_or(core().options().lifetime);
    }

    static PoolHook<T>* callback_in(AcquireOptions<T>& options) noexcept {
        return options.on_release ? &options.on_release : nullptr;
    }

    detail::TypedPool<T>& typed() const noexcept { return static_cast<detail::TypedPool<T>&>(core()); }

    void start() {
        if (!core().options().defer_prewarm) prewarm();
    }
};

}  // namespace larder

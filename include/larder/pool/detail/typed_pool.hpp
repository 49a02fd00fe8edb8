#pragma once

#include <larder/pool/detail/core.hpp>
#include <larder/pool/hooks.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

namespace larder::detail {

template <class Make, class T>
concept FactoryOf =
    !std::same_as<Make, T> && std::invocable<Make&> &&
    (std::is_convertible_v<std::invoke_result_t<Make&>, T> || std::same_as<std::invoke_result_t<Make&>, T> ||
     std::same_as<std::invoke_result_t<Make&>, std::optional<T>>);

/// The setup of an acquire that has none.
struct NoSetup {
    template <class T>
    void operator()(T& /*object*/) const noexcept {}
};

/// The steps of a pool that touch its objects. The contracts are those of `Pool`.
template <class T>
class TypedPool final : public PoolCore {
public:
    TypedPool(const PoolOptions& options, PoolHooks<T>&& hooks)
        : PoolCore(options, slab_shape<T>, sizeof(TypedPool)), hooks_(std::move(hooks)), callbacks_(&memory_) {
        trivial_reset_ = std::is_trivially_copy_assignable_v<T>;
        validates_ = static_cast<bool>(hooks_.validate);
        has_acquire_hook_ = static_cast<bool>(hooks_.on_acquire);
        has_release_hooks_ = hooks_.on_release || requires(T& object) { object.on_pool_release(); };
    }

    /// The only code that copies a `T`: some types claim to be copyable and then fail to compile.
    void use_prototype(T&& prototype) {
        prototype_.emplace(std::move(prototype));
        make_ = [this](void* place) { return ::new (place) T(*prototype_) != nullptr; };
        reset_ = [](TypedPool& pool, std::uint32_t index) { pool.copy_prototype_to(index); };
    }

    template <class Make>
    void use_factory(Make factory) {
        make_ = [make = std::move(factory)](void* place) mutable {
            if constexpr (std::same_as<std::invoke_result_t<Make&>, std::optional<T>>) {
                std::optional<T> made = make();
                if (!made) return false;
                ::new (place) T(std::move(*made));
            } else {
                ::new (place) T(make());
            }
            return true;
        };
    }

    void dispose() noexcept override { std::pmr::polymorphic_allocator<>{memory_.upstream()}.delete_object(this); }
    TypeId type() const noexcept override { return type_id<T>(); }
    PoolId acquire_plain() override { return acquire(); }

    T& at(std::uint32_t index) const noexcept { return *slots_.slabs().template at<T>(index); }
    T* find(PoolId id) const noexcept { return slots_.is_live(id) ? std::addressof(at(IdParts::index(id))) : nullptr; }

    /// A pool with a lifetime has deadlines, so its path is never direct.
    PoolId acquire() {
        PoolId id;
        std::uint32_t index = 0;
        if (can_acquire_directly()) {
            index = slots_.hold_idle_simply();
            id = hand_out_directly(index, NoSetup{});
        } else {
            id = acquire_in_steps(NoSetup{}, options_.lifetime, nullptr);
            index = IdParts::index(id);
        }
        // This equals `id`. It shows the compiler the index, so that a `get` that follows need not wait for the stamp.
        return IdParts::join(IdParts::stamp(id), index);
    }

    /// `on_release` is null or a hook to move from.
    template <class Setup>
    PoolId acquire(Setup&& setup, Duration lifetime, PoolHook<T>* on_release) {
        if (lifetime != Duration::forever() || on_release != nullptr || !can_acquire_directly()) {
            return acquire_in_steps(std::forward<Setup>(setup), lifetime, on_release);
        }
        return hand_out_directly(slots_.hold_idle_simply(), std::forward<Setup>(setup));
    }

    PoolId adopt(T& object, Duration lifetime, PoolHook<T>* on_release) {
        if (!prepare(lifetime, on_release)) return IdParts::refusal(PoolFault::bad_time);
        const Held held = hold_room();
        if (held.fault != PoolFault::none) return IdParts::refusal(held.fault);
        {
            const Entered call{calls_};
            AtExit undo{[&] { slots_.vacate(held.index); }};
            ::new (place_of(held.index)) T(std::move(object));
            undo.dismiss();
        }
        ++counts_.adopted;
        NoSetup setup;
        const PoolId id = slots_.next_id(held.index);
        hand_out(held.index, id, setup, lifetime, on_release);
        return id;
    }

    template <class Predicate>
    std::size_t discard_idle_if(Predicate& gone) {
        std::size_t discarded = 0;
        const Entered call{calls_};
        for (std::size_t end = slots_.idle().empty() ? 0 : slots_.highest_idle() + 1; end > 0; --end) {
            const auto index = static_cast<std::uint32_t>(end - 1);
            if (!slots_.idle().contains(index)) continue;
            slots_.hold_idle_briefly(index);
            AtExit keep{[&] { slots_.make_idle(index); }};
            if (!gone(at(index))) continue;
            keep.dismiss();
            slots_.idle_ages().fell_to(slots_.idle().size());
            discard_held(index);
            ++discarded;
        }
        return discarded;
    }

private:
    void* place_of(std::uint32_t index) const noexcept { return slots_.slabs().template at<T>(index); }

    bool can_acquire_directly() const noexcept { return direct_acquire_ && !slots_.idle().empty(); }

    template <class Setup>
    PoolId hand_out_directly(std::uint32_t index, Setup&& setup) {
        // The id is read first, so that whatever uses it does not wait for the reset's writes.
        const PoolId id = slots_.next_id(index);
        reset(index);
        slots_.make_live_simply(index);
        note_peak();
        if constexpr (!std::is_same_v<Setup, NoSetup> || has_own_acquire_hook) run_acquire_hooks(id, setup);
        ++counts_.reused;
        return id;
    }

    template <class Setup>
    LARDER_OUT_OF_LINE PoolId acquire_in_steps(Setup&& setup, Duration lifetime, PoolHook<T>* on_release) {
        if (!prepare(lifetime, on_release)) return IdParts::refusal(PoolFault::bad_time);
        const Held held = hold_object();
        if (held.fault != PoolFault::none) return IdParts::refusal(held.fault);
        const PoolId id = slots_.next_id(held.index);
        reset(held.index);
        hand_out(held.index, id, setup, lifetime, on_release);
        counts_.reused += held.reused ? 1 : 0;
        return id;
    }

    bool prepare(Duration lifetime, const PoolHook<T>* on_release) {
        if (!lifetime.valid()) return false;
        prepare_timer(lifetime);
        if (on_release != nullptr && callbacks_.empty()) {
            extend(callbacks_, at_least_one(slots_.extent()));
            has_release_hooks_ = true;
            choose_paths();
        }
        return true;
    }

    void reset(std::uint32_t index) {
        if (reset_ == nullptr) return;
        if constexpr (std::is_trivially_copy_assignable_v<T>) {
            at(index) = *prototype_;
        } else {
            reset_(*this, index);
        }
    }

    /// If the copy throws, the half-reset object is idle again, or gone if it had to be destroyed first.
    void copy_prototype_to(std::uint32_t index) {
        const Entered call{calls_};
        if constexpr (std::is_copy_assignable_v<T>) {
            AtExit undo{[&] { slots_.make_idle(index); }};
            at(index) = std::as_const(*prototype_);
            undo.dismiss();
        } else {
            AtExit undo{[&] {
                slots_.vacate(index);
                ++counts_.destroyed;
            }};
            destruct_object(index);
            make_(place_of(index));
            undo.dismiss();
        }
    }

    template <class Setup>
    void hand_out(std::uint32_t index, PoolId id, Setup& setup, Duration lifetime, PoolHook<T>* on_release) {
        slots_.make_live(index);
        note_peak();
        start_timer(index, lifetime);
        if (on_release != nullptr) callbacks_[index] = std::move(*on_release);
        if (!std::is_same_v<Setup, NoSetup> || has_own_acquire_hook || has_acquire_hook_) run_acquire_hooks(id, setup);
    }

    void note_peak() noexcept {
        if (slots_.live_count() > counts_.peak) counts_.peak = slots_.live_count();
    }

    /// Any step may release the object, which ends the sequence. If one throws, the caller never learns the id, so
    /// the object goes back.
    template <class Setup>
    void run_acquire_hooks(PoolId id, Setup& setup) {
        const std::uint32_t index = IdParts::index(id);
        const Entered call{calls_};
        AtExit undo{[&] {
            if (!slots_.is_live(id)) return;
            slots_.hold_live(index);
            take_callback(index);
            put_back(index);
        }};
        call_with(setup, at(index), id);
        if constexpr (has_own_acquire_hook) {
            if (slots_.is_live(id)) at(index).on_pool_acquire();
        }
        if (hooks_.on_acquire && slots_.is_live(id)) hooks_.on_acquire(at(index), id);
        undo.dismiss();
    }

    PoolHook<T> take_callback(std::uint32_t index) noexcept {
        return callbacks_.empty() ? PoolHook<T>{} : std::exchange(callbacks_[index], {});
    }

    bool create_object(std::uint32_t index) override {
        if (!make_(place_of(index))) return false;
        T& object = at(index);
        AtExit undo{[&] { destruct_object(index); }};
        if constexpr (requires { object.on_pool_create(); }) object.on_pool_create();
        if (hooks_.on_create) hooks_.on_create(object);
        undo.dismiss();
        return true;
    }

    bool validate_object(std::uint32_t index) override { return hooks_.validate(at(index)); }

    void run_release_hooks(std::uint32_t index, PoolId id) override {
        T& object = at(index);
        if (!callbacks_.empty()) take_callback(index)(object, id);
        hooks_.on_release(object, id);
        if constexpr (requires { object.on_pool_release(); }) object.on_pool_release();
    }

    void run_destroy_hooks(std::uint32_t index) override {
        T& object = at(index);
        if (hooks_.on_destroy) hooks_.on_destroy(object);
        if constexpr (requires { object.on_pool_destroy(); }) object.on_pool_destroy();
    }

    void destruct_object(std::uint32_t index) noexcept override {
        take_callback(index);
        std::destroy_at(std::addressof(at(index)));
    }

    void grow_callbacks(Extent slots) override {
        if (!callbacks_.empty()) extend(callbacks_, slots);
    }

    static constexpr bool has_own_acquire_hook = requires(T& object) { object.on_pool_acquire(); };

    void (*reset_)(TypedPool&, std::uint32_t) = nullptr;  // Null with a factory.
    std::function<bool(void*)> make_;
    PoolHooks<T> hooks_;
    Table<PoolHook<T>> callbacks_;  // Empty until an acquire carries one.
    std::optional<T> prototype_;
};

}  // namespace larder::detail

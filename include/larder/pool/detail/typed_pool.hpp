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
        validates_ = static_cast<bool>(hooks_.validate);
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
    PoolId acquire_plain() override { return acquire(NoSetup{}, options_.lifetime, nullptr); }

    T& at(std::uint32_t index) const noexcept { return *slots_.slabs().template at<T>(index); }
    T* find(PoolId id) const noexcept { return slots_.is_live(id) ? std::addressof(at(IdParts::index(id))) : nullptr; }

    /// `on_release` is null or a hook to move from.
    template <class Setup>
    PoolId acquire(Setup&& setup, Duration lifetime, PoolHook<T>* on_release) {
        if (!prepare(lifetime, on_release)) return IdParts::refusal(PoolFault::bad_time);
        const Held held = hold_object();
        if (held.fault != PoolFault::none) return IdParts::refusal(held.fault);
        reset(held.index);
        const PoolId id = hand_out(held.index, setup, lifetime, on_release);
        counts_.reused += held.reused ? 1 : 0;
        return id;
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
        return hand_out(held.index, setup, lifetime, on_release);
    }

    template <class Predicate>
    std::size_t discard_idle_if(Predicate& gone) {
        std::size_t discarded = 0;
        const Entered call{calls_};
        for (std::size_t end = slots_.idle().empty() ? 0 : slots_.idle().highest() + 1; end > 0; --end) {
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

    bool prepare(Duration lifetime, const PoolHook<T>* on_release) {
        if (!lifetime.valid()) return false;
        prepare_timer(lifetime);
        if (on_release != nullptr && callbacks_.empty()) {
            extend(callbacks_, at_least_one(slots_.extent()));
            has_release_hooks_ = true;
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
    PoolId hand_out(std::uint32_t index, Setup& setup, Duration lifetime, PoolHook<T>* on_release) {
        const PoolId id = slots_.make_live(index);
        counts_.peak = (std::max)(counts_.peak, slots_.live_count());
        start_timer(index, lifetime);
        if (on_release != nullptr) callbacks_[index] = std::move(*on_release);
        if (!std::is_same_v<Setup, NoSetup> || has_own_acquire_hook || hooks_.on_acquire) run_acquire_hooks(id, setup);
        return id;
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

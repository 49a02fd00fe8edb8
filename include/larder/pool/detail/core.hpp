#pragma once

#include <larder/core/type_id.hpp>
#include <larder/pool/detail/lease_link.hpp>
#include <larder/pool/detail/out_of_line.hpp>
#include <larder/pool/detail/scopes.hpp>
#include <larder/pool/detail/slots.hpp>
#include <larder/pool/options.hpp>
#include <larder/pool/stats.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>

namespace larder::detail {

/// A pool's rules, whatever its type: when objects are made, released and destroyed. `TypedPool` supplies the steps
/// that touch an object. The contracts are those of `AnyPool`.
///
/// A small pool fits in the cache, so its time goes on instructions. While it uses few features, acquire and release
/// take a *direct* path, which leaves their steps out and is short enough to be inlined into the game.
class PoolCore {
public:
    PoolCore(const PoolCore&) = delete;
    PoolCore& operator=(const PoolCore&) = delete;

    /// Frees this object, after `close`.
    virtual void dispose() noexcept = 0;
    virtual TypeId type() const noexcept = 0;
    virtual PoolId acquire_plain() = 0;

    Slots& slots() noexcept { return slots_; }
    LeaseLink& leases() noexcept { return leases_; }
    PoolOptions& options() noexcept { return options_; }
    PoolFault fault() const noexcept { return fault_; }
    bool busy() const noexcept { return calls_ != 0 || slots_.in_loop(); }
    bool advancing() const noexcept { return advancing_ != 0; }

    PoolStats stats() const {
        PoolStats stats = counts_;
        stats.live = slots_.live_count();
        stats.idle = slots_.idle().size();
        stats.bytes += memory_.bytes();
        return stats;
    }

    PoolFault release(PoolId id) {
        const std::uint32_t index = IdParts::index(id);
        if (!direct_release_ || !slots_.is_live(id) || slots_.in_last_generation(index)) return release_in_steps(id);
        // A trivial reset only writes, and in a small pool that does not wait for the cache.
        if (!trivial_reset_) prefetch(slots_.slabs().address(index));
        slots_.release_simply(index);
        return PoolFault::none;
    }

    std::size_t release_all() {
        std::size_t released = 0;
        slots_.loop().each([&](std::uint32_t index) {
            ++released;
            release_at(index);
        });
        return released;
    }

    PoolFault discard(PoolId id) noexcept {
        if (!slots_.is_live(id)) return slots_.why_not_live(id);
        slots_.hold_live(IdParts::index(id));
        discard_held(IdParts::index(id));
        return PoolFault::none;
    }

    PoolFault restart_timer(PoolId id, std::optional<Duration> lifetime) {
        if (!slots_.is_live(id)) return slots_.why_not_live(id);
        if (!lifetime && options_.lifetime == Duration::forever()) return PoolFault::no_lifetime;
        const Duration chosen = lifetime.value_or(options_.lifetime);
        if (!chosen.valid()) return PoolFault::bad_time;
        prepare_timer(chosen);
        if (slots_.deadlines().in_use()) slots_.deadlines().cancel(IdParts::index(id));
        start_timer(IdParts::index(id), chosen);
        return PoolFault::none;
    }

    std::optional<std::chrono::nanoseconds> time_left(PoolId id) noexcept {
        if (!slots_.is_live(id) || !slots_.deadlines().in_use()) return std::nullopt;
        const std::int64_t deadline = slots_.deadlines().of(IdParts::index(id));
        if (deadline == Deadlines::never) return std::nullopt;
        return std::chrono::nanoseconds{(std::max)(deadline, now_) - now_};
    }

    PoolFault advance(Duration elapsed) {
        if (!elapsed.valid()) return PoolFault::bad_time;
        if (advancing_ != 0) return PoolFault::nested_advance;
        const Entered advancing{advancing_};
        const std::int64_t step = elapsed.nanoseconds().count();
        now_ += step;
        if (now_ >= Duration::forever().nanoseconds().count()) slots_.deadlines().rebase(std::exchange(now_, 0));
        if (options_.shrink_after != Duration::forever() && fault_ == PoolFault::none) shrink_unneeded(step);
        const auto expire = [this](std::uint32_t index) {
            ++counts_.expired;
            release_at(index);
        };
        slots_.deadlines().sweep(now_, [this](std::uint32_t index) { return slots_.state_address(index); }, expire);
        return PoolFault::none;
    }

    PoolFault prewarm(const PrewarmOptions& request) {
        using Clock = std::chrono::steady_clock;
        const std::size_t count = request.count.value_or(options_.prewarm);
        if (fault_ != PoolFault::none) return fault_;
        if (count > options_.max) return PoolFault::prewarm_above_max;
        if (count > IdParts::slot_limit) return PoolFault::too_many_objects;
        if (!request.budget.valid()) return PoolFault::bad_time;
        if (count <= slots_.objects()) return PoolFault::none;

        const bool timed = request.budget != Duration::forever();
        const Clock::time_point start = timed ? Clock::now() : Clock::time_point{};
        const std::size_t missing = count - slots_.objects();
        reserve(missing);
        for (std::size_t left = (std::min)(missing, request.max_steps); left > 0 && slots_.objects() < count; --left) {
            const Held made = hold_created();
            if (made.fault != PoolFault::none) return made.fault;
            slots_.make_idle(made.index);
            if (timed && Clock::now() - start >= request.budget.nanoseconds()) break;
        }
        return slots_.objects() < count ? PoolFault::still_warming : PoolFault::none;
    }

    std::size_t shrink(std::optional<std::size_t> keep) {
        const std::size_t floor = keep.value_or(shrink_floor());
        std::size_t destroyed = 0;
        // Bounded at the start, because a destroy hook may make more.
        for (const std::size_t most = slots_.idle().size(); destroyed < most && can_shrink(floor); ++destroyed) {
            destroy_highest_idle();
        }
        return destroyed;
    }

    /// Releases and destroys every object. Each attempt disposes of at least one, even if its hook throws.
    void close() noexcept {
        if (busy()) abort_with("a pool was destroyed inside one of its own hooks or loops");
        fault_ = PoolFault::closing;
        choose_paths();
        while (slots_.objects() != 0) {
            run_to_end([this] {
                release_all();
                shrink(0);
            });
        }
        leases_.disband();
    }

protected:
    /// A slot that is held for the caller, or why there is none.
    struct Held {
        std::uint32_t index = Slots::none;
        PoolFault fault = PoolFault::none;
        bool reused = false;
    };

    PoolCore(const PoolOptions& options, SlabShape shape, std::size_t own_size)
        : fault_(fault_in(options)),
          options_(options),
          memory_(or_default(options.memory)),
          slots_(shape, options.when_full == WhenFull::recycle_oldest, &memory_) {
        counts_.bytes = own_size;
        if (fault_ != PoolFault::none) return;
        prepare_timer(options.lifetime);
        if (options.shrink_after != Duration::forever()) {
            slots_.idle_ages().start(options.shrink_after.nanoseconds().count());
        }
    }
    ~PoolCore() = default;

    /// Makes the object and runs its create hooks. If it throws or gives false, no object is left.
    virtual bool create_object(std::uint32_t index) = 0;
    virtual bool validate_object(std::uint32_t index) = 0;
    virtual void run_release_hooks(std::uint32_t index, PoolId id) = 0;
    virtual void run_destroy_hooks(std::uint32_t index) = 0;
    virtual void destruct_object(std::uint32_t index) noexcept = 0;
    virtual void grow_callbacks(Extent slots) = 0;

    /// Call after a change to anything that it reads.
    void choose_paths() noexcept {
        const bool simple = slots_.simple() && fault_ == PoolFault::none;
        direct_acquire_ = simple && !validates_ && !has_acquire_hook_ && options_.shrink_after == Duration::forever();
        direct_release_ = simple && !has_release_hooks_;
    }

    /// Holds an object to hand out: an idle one, else a new one, else the oldest live one.
    Held hold_object() {
        if (slots_.idle().empty() || validates_ || fault_ != PoolFault::none) [[unlikely]]
            return search_for_object();
        return {.index = slots_.hold_lowest_idle(), .reused = true};
    }

    /// Holds a slot with no object in it, for an adoption. At the maximum, another object gives up its place.
    Held hold_room() {
        if (fault_ != PoolFault::none) return {.fault = fault_};
        if (slots_.objects() >= options_.max && slots_.idle().empty()) recycle_oldest();
        if (can_shrink(options_.max - 1)) destroy_highest_idle();
        return counting_refusal(slots_.objects() < options_.max ? hold_vacant() : Held{.fault = PoolFault::full});
    }

    /// Does the allocation that `start_timer` needs, while a failure can still change nothing.
    void prepare_timer(Duration lifetime) {
        if (lifetime == Duration::forever() || slots_.deadlines().in_use()) return;
        slots_.deadlines().grow(slots_.extent());
        choose_paths();
    }

    void start_timer(std::uint32_t index, Duration lifetime) noexcept {
        if (lifetime == Duration::forever()) return;
        // A timer that a hook starts during `advance` is never due in that same call.
        slots_.deadlines().set(index, now_ + std::max<std::int64_t>(lifetime.nanoseconds().count(), advancing_));
    }

    /// Makes a held object idle, or destroys it if its slot has to retire.
    void put_back(std::uint32_t index) noexcept {
        if (slots_.worn_out(index)) [[unlikely]] {
            retire(index);
        } else {
            slots_.make_idle(index);
        }
    }

    void discard_held(std::uint32_t index) noexcept {
        const Entered call{calls_};
        destruct_object(index);
        slots_.vacate(index);
        ++counts_.destroyed;
    }

    PoolFault fault_;  // Why the pool makes and hands out nothing.
    bool trivial_reset_ = false;
    bool validates_ = false;
    bool has_acquire_hook_ = false;  // In `PoolHooks`. The type's own is known at compile time.
    bool has_release_hooks_ = false;
    bool direct_acquire_ = false;
    bool direct_release_ = false;
    std::uint32_t calls_ = 0;  // How deep the pool is in the game's code.
    PoolOptions options_;
    MeteredMemory memory_;
    Slots slots_;
    PoolStats counts_;

private:
    LARDER_OUT_OF_LINE PoolFault release_in_steps(PoolId id) {
        if (!slots_.is_live(id)) return slots_.why_not_live(id);
        // The next acquire is likely to reset this object.
        prefetch(slots_.slabs().address(IdParts::index(id)));
        release_at(IdParts::index(id));
        return PoolFault::none;
    }

    LARDER_OUT_OF_LINE Held search_for_object() {
        if (fault_ != PoolFault::none) return {.fault = fault_};
        for (bool recycled = false;; recycled = true) {
            while (!slots_.idle().empty()) {
                const std::uint32_t index = slots_.hold_lowest_idle();
                if (!validates_ || survives_validation(index)) return {.index = index, .reused = true};
            }
            if (slots_.objects() < options_.max) return counting_refusal(hold_created());
            if (recycled || !recycle_oldest()) return counting_refusal({.fault = PoolFault::full});
        }
    }

    void release_at(std::uint32_t index) {
        if (has_release_hooks_) return release_with_hooks(index);
        slots_.hold_live(index);
        put_back(index);
    }

    LARDER_OUT_OF_LINE void release_with_hooks(std::uint32_t index) {
        const PoolId id = slots_.id_at(index);
        slots_.hold_live(index);
        const Entered call{calls_};
        const AtExit finish{[&] { put_back(index); }};
        run_release_hooks(index, id);
    }

    LARDER_OUT_OF_LINE void retire(std::uint32_t index) noexcept {
        run_to_end([&] { destroy_held(index); });
    }

    /// Recycling does not nest: a release hook that acquires would otherwise run through the whole pool.
    bool recycle_oldest() {
        if (options_.when_full != WhenFull::recycle_oldest || recycling_ != 0 || slots_.live_count() == 0) return false;
        const Entered recycling{recycling_};
        ++counts_.recycled;
        release_at(slots_.oldest_live());
        return true;
    }

    Held counting_refusal(Held held) noexcept {
        if (held.fault != PoolFault::none) ++counts_.refused;
        return held;
    }

    void reserve(std::size_t count) {
        const Extent extent = slots_.extent_for(count);
        if (extent.size == slots_.extent().size) return;
        grow_callbacks(extent);
        slots_.grow(extent);
        choose_paths();
    }

    Held hold_vacant() {
        reserve(1);
        const std::uint32_t index = slots_.hold_vacant();
        return {.index = index, .fault = index == Slots::none ? PoolFault::too_many_objects : PoolFault::none};
    }

    Held hold_created() {
        const Held held = hold_vacant();
        if (held.fault != PoolFault::none) return held;
        const Entered call{calls_};
        AtExit undo{[&] { slots_.vacate(held.index); }};
        if (!create_object(held.index)) return {.fault = PoolFault::factory_refused};
        undo.dismiss();
        ++counts_.created;
        return held;
    }

    /// Discards a held object that is not valid. If the check throws, the object is idle again.
    bool survives_validation(std::uint32_t index) {
        const Entered call{calls_};
        AtExit undo{[&] { slots_.make_idle(index); }};
        const bool valid = validate_object(index);
        undo.dismiss();
        if (!valid) discard_held(index);
        return valid;
    }

    void destroy_held(std::uint32_t index) {
        const Entered call{calls_};
        const AtExit finish{[&] { discard_held(index); }};
        if (!validates_ || validate_object(index)) run_destroy_hooks(index);
    }

    void destroy_highest_idle() {
        const std::uint32_t index = slots_.highest_idle();
        slots_.hold_idle(index);
        destroy_held(index);
    }

    std::size_t shrink_floor() const noexcept { return options_.shrink_to.value_or(options_.prewarm); }
    bool can_shrink(std::size_t floor) const noexcept { return slots_.objects() > floor && !slots_.idle().empty(); }

    void shrink_unneeded(std::int64_t step) {
        IdleAges& ages = slots_.idle_ages();
        ages.advance(slots_.idle().size(), step);
        while (ages.overdue() != 0 && can_shrink(shrink_floor())) {
            ages.forget_oldest();
            destroy_highest_idle();
        }
    }

    std::int64_t now_ = 0;
    std::uint32_t advancing_ = 0;
    std::uint32_t recycling_ = 0;
    LeaseLink leases_;
};

}  // namespace larder::detail

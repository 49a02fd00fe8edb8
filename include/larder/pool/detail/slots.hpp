#pragma once

#include <larder/pool/detail/acquire_order.hpp>
#include <larder/pool/detail/deadlines.hpp>
#include <larder/pool/detail/idle_ages.hpp>
#include <larder/pool/detail/live_set.hpp>
#include <larder/pool/detail/out_of_line.hpp>
#include <larder/pool/detail/prefetch.hpp>
#include <larder/pool/detail/slabs.hpp>
#include <larder/pool/detail/tags.hpp>

#include <algorithm>
#include <cstdint>

namespace larder::detail {

/// The state of every slot. It runs none of the game's code.
///
/// A slot is vacant, idle, live, retired or *held*. Every change passes through held, in which no id, loop or search
/// can reach the slot; that is when the game's code runs on its object, and why that code may call the pool.
class Slots {
public:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    Slots(SlabShape shape, bool ordered, std::pmr::memory_resource* memory)
        : ordered_(ordered),
          states_(memory),
          slabs_(shape, memory),
          live_(memory),
          idle_(memory),
          vacant_(memory),
          deadlines_(memory),
          order_(memory),
          idle_ages_(memory) {}

    std::uint32_t tag() const noexcept { return static_cast<std::uint32_t>(~key_ >> IdParts::generation_bits); }
    /// Only before the first id is made.
    void change_tag() noexcept { key_ = key_for(next_pool_tag()); }

    Extent extent() const noexcept { return {capacity_, room_}; }
    /// Live, idle and held.
    std::size_t objects() const noexcept { return objects_; }
    std::size_t live_count() const noexcept { return live_.size(); }
    const IndexSet& idle() const noexcept { return idle_; }
    std::uint32_t highest_idle() noexcept { return idle_.highest(); }
    const Slabs& slabs() const noexcept { return slabs_; }
    Deadlines& deadlines() noexcept { return deadlines_; }
    IdleAges& idle_ages() noexcept { return idle_ages_; }
    std::uint32_t oldest_live() const noexcept { return order_.oldest(); }

    LiveSet::Loop loop() noexcept { return LiveSet::Loop{live_}; }
    bool in_loop() const noexcept { return live_.in_loop(); }

    bool is_live(PoolId id) const noexcept {
        const std::uint32_t index = IdParts::index(id);
        return index < capacity_ && IdParts::stamp(id) == stamp_of(states_[index]);
    }

    PoolFault why_not_live(PoolId id) const noexcept {
        if (!id) return PoolFault::null_id;
        return IdParts::tag(id) == tag() ? PoolFault::stale_id : PoolFault::wrong_pool;
    }

    /// The slot must be live.
    PoolId id_at(std::uint32_t index) const noexcept { return IdParts::join(stamp_of(states_[index]), index); }

    /// The id that a held slot will have when it is live.
    PoolId next_id(std::uint32_t index) const noexcept { return IdParts::join(stamp_of(~states_[index]), index); }

    const void* state_address(std::uint32_t index) const noexcept { return &states_[index]; }

    /// The next size of the tables on the way to holding `count` more objects. There is room for them all at once, and
    /// it is filled in pieces, so that no one object of a long prewarm pays for the rest. Growing by an eighth keeps
    /// the slack small.
    Extent extent_for(std::size_t count) const noexcept {
        constexpr std::size_t piece = 2048;
        const std::size_t needed = used_ + count - (std::min)(count, vacant_.size());
        if (needed <= capacity_) return extent();
        const std::size_t wanted = needed <= room_ ? room_ : std::max<std::size_t>(needed, room_ + room_ / 8);
        const std::size_t room = std::min<std::size_t>(groups_of(64, wanted) * 64, IdParts::slot_limit);
        return {(std::min)(room, capacity_ + piece), room};
    }

    /// If memory runs out part of the way, some tables are longer than they need be and nothing else has changed.
    void grow(Extent slots) {
        extend(states_, slots);
        slabs_.grow(slots);
        live_.grow(slots);
        idle_.grow(slots);
        vacant_.grow(slots);
        if (deadlines_.in_use()) deadlines_.grow(slots);
        if (ordered_) order_.grow(slots);
        capacity_ = static_cast<std::uint32_t>(slots.size);
        room_ = static_cast<std::uint32_t>(slots.room);
    }

    /// Vacant to held, with memory for an object. Gives `none` if the capacity is used up.
    std::uint32_t hold_vacant() {
        const std::uint32_t index = vacant_.empty() ? used_ : vacant_.lowest();
        if (index == capacity_) return none;
        slabs_.occupy(index);
        if (index == used_) {
            ++used_;
        } else {
            vacant_.erase(index);
        }
        ++objects_;
        return index;
    }

    /// Held to vacant, or to retired if the slot has no generation left.
    void vacate(std::uint32_t index) noexcept {
        slabs_.vacate(index);
        if (!worn_out(index)) vacant_.insert(index);
        --objects_;
    }

    /// Idle to held.
    void hold_idle(std::uint32_t index) noexcept {
        idle_.erase(index);
        idle_ages_.fell_to(idle_.size());
    }

    /// Idle to held, only to be looked at: the object still counts as unneeded.
    void hold_idle_briefly(std::uint32_t index) noexcept { idle_.erase(index); }

    /// Taking the lowest keeps live objects close together, and leaves the highest slabs to be freed.
    std::uint32_t hold_lowest_idle() noexcept {
        const std::uint32_t index = idle_.take_lowest();
        const std::uint32_t group = index / IndexSet::group_size;
        if (capacity_ >= beyond_the_cache && group != prefetched_group_) prefetch_idle(group);
        idle_ages_.fell_to(idle_.size());
        return index;
    }

    /// Held to idle. The slot must not be worn out.
    void make_idle(std::uint32_t index) noexcept { idle_.insert(index); }

    /// Held to live.
    void make_live(std::uint32_t index) noexcept {
        make_live_simply(index);
        if (ordered_) order_.append(index);
    }

    /// Live to held, which makes the slot's id stale.
    void hold_live(std::uint32_t index) noexcept {
        end_generation(index);
        if (deadlines_.in_use()) deadlines_.cancel(index);
        if (ordered_) order_.erase(index);
    }

    /// Whether the slots make one group of an `IndexSet`, with no deadlines and no order.
    bool simple() const noexcept {
        return capacity_ != 0 && capacity_ <= IndexSet::group_size && !ordered_ && !deadlines_.in_use();
    }

    /// `hold_lowest_idle` for simple slots, without the idle ages.
    std::uint32_t hold_idle_simply() noexcept { return idle_.take_lowest_of(0); }

    /// `make_live` for slots with no order.
    void make_live_simply(std::uint32_t index) noexcept {
        states_[index] = ~states_[index];
        live_.insert(index);
    }

    /// Live to idle, for simple slots. The slot must not be in its last generation.
    void release_simply(std::uint32_t index) noexcept {
        end_generation(index);
        idle_.insert_in_only_group(index);
    }

    /// Whether a live slot will be worn out by its release.
    bool in_last_generation(std::uint32_t index) const noexcept { return states_[index] == ~last_generation; }

    /// Whether a held slot has given out its last generation.
    bool worn_out(std::uint32_t index) const noexcept { return states_[index] > last_generation; }

private:
    /// A live slot holds its generation with every bit flipped, which is negative. Any other holds its next generation.
    using State = std::int32_t;
    static constexpr State last_generation = IdParts::last_generation;

    /// The key flips a live state back and adds the tag, so one comparison checks an id's pool and generation and that
    /// its slot is live. For a slot that is not, the result has high bits that no id's stamp has.
    static std::uint64_t key_for(std::uint64_t tag) noexcept { return ~(tag << IdParts::generation_bits); }
    std::uint64_t stamp_of(State state) const noexcept { return static_cast<std::uint64_t>(state) ^ key_; }

    /// Below this many slots, `prefetch_idle` costs more than it saves.
    static constexpr std::uint32_t beyond_the_cache = 1U << 18;

    /// Acquires go through a group's idle slots in order. In a large pool those are far apart and out of the cache, and
    /// asking for them together makes the misses overlap.
    LARDER_OUT_OF_LINE void prefetch_idle(std::uint32_t group) noexcept {
        idle_.visit_lowest_of(group, 64, [&](std::uint32_t index) {
            prefetched_group_ = group;
            prefetch(&states_[index]);
            prefetch(slabs_.address(index));
            if (deadlines_.in_use()) deadlines_.prefetch_slot(index);
        });
    }

    void end_generation(std::uint32_t index) noexcept {
        states_[index] = ~states_[index] + 1;
        live_.erase(index);
    }

    std::uint64_t key_ = key_for(next_pool_tag());
    std::uint32_t capacity_ = 0;
    std::uint32_t used_ = 0;  // Slots from here on have never been used, and are not in `vacant_`.
    std::uint32_t prefetched_group_ = 0;
    bool ordered_;
    std::size_t objects_ = 0;
    Table<State> states_;  // Never shortened, so that old ids stay stale.
    Slabs slabs_;
    LiveSet live_;
    IndexSet idle_;
    IndexSet vacant_;
    Deadlines deadlines_;
    AcquireOrder order_;
    IdleAges idle_ages_;
    std::uint32_t room_ = 0;  // The capacity that the tables can reach without moving.
};

}  // namespace larder::detail

#pragma once

#include <larder/pool/detail/acquire_order.hpp>
#include <larder/pool/detail/deadlines.hpp>
#include <larder/pool/detail/idle_ages.hpp>
#include <larder/pool/detail/live_set.hpp>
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

    std::uint32_t tag() const noexcept { return tag_; }
    /// Only before the first id is made.
    void change_tag() noexcept { tag_ = next_pool_tag(); }

    Extent extent() const noexcept { return {capacity_, room_}; }
    /// Live, idle and held.
    std::size_t objects() const noexcept { return objects_; }
    std::size_t live_count() const noexcept { return live_.size(); }
    const IndexSet& idle() const noexcept { return idle_; }
    const Slabs& slabs() const noexcept { return slabs_; }
    Deadlines& deadlines() noexcept { return deadlines_; }
    IdleAges& idle_ages() noexcept { return idle_ages_; }
    std::uint32_t oldest_live() const noexcept { return order_.oldest(); }

    LiveSet::Loop loop() noexcept { return LiveSet::Loop{live_}; }
    bool in_loop() const noexcept { return live_.in_loop(); }

    bool is_live(PoolId id) const noexcept {
        const std::uint32_t index = IdParts::index(id);
        return IdParts::tag(id) == tag_ && index < capacity_ && states_[index] == (IdParts::generation(id) | live_flag);
    }

    PoolFault why_not_live(PoolId id) const noexcept {
        if (!id) return PoolFault::null_id;
        return IdParts::tag(id) == tag_ ? PoolFault::stale_id : PoolFault::wrong_pool;
    }

    PoolId id_at(std::uint32_t index) const noexcept {
        return IdParts::join(tag_, states_[index] & IdParts::last_generation, index);
    }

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
        idle_ages_.fell_to(idle_.size());
        return index;
    }

    /// Held to idle. The slot must not be worn out.
    void make_idle(std::uint32_t index) noexcept { idle_.insert(index); }

    /// Held to live.
    PoolId make_live(std::uint32_t index) noexcept {
        const std::uint32_t generation = states_[index];
        states_[index] = generation | live_flag;
        live_.insert(index);
        if (ordered_) order_.append(index);
        return IdParts::join(tag_, generation, index);
    }

    /// Live to held, which makes the slot's id stale.
    void hold_live(std::uint32_t index) noexcept {
        states_[index] = (states_[index] & ~live_flag) + 1;
        live_.erase(index);
        if (deadlines_.in_use()) deadlines_.cancel(index);
        if (ordered_) order_.erase(index);
    }

    /// Whether a held slot has given out its last generation.
    bool worn_out(std::uint32_t index) const noexcept { return states_[index] > IdParts::last_generation; }

private:
    static constexpr std::uint32_t live_flag = 1U << 31;

    std::uint32_t tag_ = next_pool_tag();
    std::uint32_t capacity_ = 0;
    std::uint32_t used_ = 0;  // Slots from here on have never been used, and are not in `vacant_`.
    bool ordered_;
    std::size_t objects_ = 0;
    Table<std::uint32_t> states_;  // A generation and `live_flag`. Never shortened, so that old ids stay stale.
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

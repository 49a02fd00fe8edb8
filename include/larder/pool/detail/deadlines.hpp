#pragma once

#include <larder/pool/detail/index_set.hpp>
#include <larder/pool/detail/prefetch.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <emmintrin.h>
#define LARDER_HAS_SSE2
#endif

namespace larder::detail {

/// An exact deadline for each slot, under a tree of bounds: one for each line of 8 slots, each block of 64 lines and
/// each region of 64 blocks. No bound is later than anything below it, so a sweep enters only what is due.
/// Cancelling leaves the bounds too early, and the sweep that reaches them corrects them.
class Deadlines {
public:
    static constexpr std::int64_t never = (std::numeric_limits<std::int64_t>::max)();

    explicit Deadlines(std::pmr::memory_resource* memory)
        : lines_(memory), line_bounds_(memory), block_bounds_(memory), region_bounds_(memory) {}

    /// False until the first `grow`.
    bool in_use() const noexcept { return !lines_.empty(); }

    void grow(Extent slots) {
        const Extent lines = groups_of(8, at_least_one(slots));
        const Extent blocks = groups_of(64, lines);
        extend(region_bounds_, groups_of(64, blocks));
        extend(block_bounds_, blocks);
        extend(line_bounds_, {blocks.size * 64, blocks.room * 64});
        extend(lines_, lines);
    }

    std::int64_t of(std::uint32_t index) const noexcept { return lines_[index / 8].slots[index % 8].time; }

    /// Starts to bring in what `set` will write.
    void prefetch_slot(std::uint32_t index) const noexcept {
        prefetch(&lines_[index / 8]);
        prefetch(&line_bounds_[index / 8]);
    }

    void cancel(std::uint32_t index) noexcept { lines_[index / 8].slots[index % 8] = {}; }

    void set(std::uint32_t index, std::int64_t deadline) noexcept {
        lines_[index / 8].slots[index % 8].time = deadline;
        line_bounds_[index / 8].lower_to(deadline);
        block_bounds_[index / 8 / 64].lower_to(deadline);
        region_bounds_[index / 8 / 64 / 64].lower_to(deadline);
        earliest_.lower_to(deadline);
    }

    /// Calls `expire(index)` for each slot that is due, in order. It must cancel that slot. It may also grow, cancel
    /// others, and set deadlines later than `now`. `touches(index)` is an address that `expire` will need.
    template <class Touches, class Expire>
    void sweep(std::int64_t now, Touches touches, Expire expire) {
        if (earliest_.time > now) return;
        for (std::uint32_t region = 0; region < region_bounds_.size(); ++region) {
            if (region_bounds_[region].time <= now) sweep_region(region, now, touches, expire);
        }
        earliest_ = earliest_of(region_bounds_.data(), region_bounds_.size());
    }

    /// Moves the clock's zero forward by `shift`.
    void rebase(std::int64_t shift) noexcept {
        const auto move = [shift](Time& entry) {
            if (entry.time != never) entry.time = (std::max)(entry.time, shift) - shift;
        };
        for (Line& line : lines_) std::for_each(line.slots.begin(), line.slots.end(), move);
        for (auto* bounds : {&line_bounds_, &block_bounds_, &region_bounds_}) {
            std::for_each(bounds->begin(), bounds->end(), move);
        }
        move(earliest_);
    }

private:
    struct Time {
        void lower_to(std::int64_t other) noexcept { time = (std::min)(time, other); }

        std::int64_t time = never;
    };

    struct alignas(64) Line {
        std::array<Time, 8> slots;
    };

    static Time earliest_of(const Time* times, std::size_t count) noexcept {
        Time earliest;
        for (std::size_t at = 0; at < count; ++at) earliest.lower_to(times[at].time);
        return earliest;
    }

    /// Written out, because g++ -O2 does not unroll the loop. `std::min` here would compile to branches.
    static Time earliest_of_eight(const Time* times) noexcept {
        const auto earlier = [](Time left, Time right) {
            return Time{left.time < right.time ? left.time : right.time};
        };
        return earlier(earlier(earlier(times[0], times[1]), earlier(times[2], times[3])),
                       earlier(earlier(times[4], times[5]), earlier(times[6], times[7])));
    }

    /// A bit for each of eight times, set if it is due.
    static std::uint64_t due_among(const Time* times, std::int64_t now) noexcept {
#ifdef LARDER_HAS_SSE2
        // A due time gives a negative difference, and packing keeps each sign.
        const __m128i limit = _mm_set1_epi64x(now + 1);
        const auto two = [&](int at) {
            return _mm_sub_epi64(_mm_loadu_si128(reinterpret_cast<const __m128i*>(times + at)), limit);
        };
        const __m128i signs = _mm_packs_epi32(_mm_packs_epi32(two(0), two(2)), _mm_packs_epi32(two(4), two(6)));
        return static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_packs_epi16(signs, _mm_setzero_si128())));
#else
        std::uint64_t due = 0;
        for (int at = 7; at >= 0; --at) due = due * 2 + (times[at].time <= now ? 1 : 0);
        return due;
#endif
    }

    std::size_t blocks_in(std::uint32_t region) const noexcept {
        return std::min<std::size_t>(64, block_bounds_.size() - std::size_t{region} * 64);
    }

    /// Finds all the region's due lines before it reads one, so that their cache misses overlap.
    template <class Touches, class Expire>
    void sweep_region(std::uint32_t region, std::int64_t now, Touches& touches, Expire& expire) {
        const std::uint32_t first = region * 64;
        std::array<std::uint64_t, 64> due_lines;
        std::uint64_t due_blocks = 0;
        for (std::uint32_t block = first; block < first + blocks_in(region); ++block) {
            if (block_bounds_[block].time > now) continue;
            std::uint64_t due = 0;
            for (std::uint32_t at = 0; at < 64; at += 8) due |= due_among(&line_bounds_[block * 64 + at], now) << at;
            // A block that had something due is likely to have more next time, so its bound is left early until then.
            if (due == 0) block_bounds_[block] = earliest_of(&line_bounds_[std::size_t{block} * 64], 64);
            due_lines[block - first] = due;
            due_blocks |= bit_of(block);
            for (; due != 0; due &= due - 1) {
                const std::uint32_t line = block * 64 + lowest_bit(due);
                prefetch(&lines_[line]);
                prefetch(touches(line * 8));
            }
        }
        for (; due_blocks != 0; due_blocks &= due_blocks - 1) {
            const std::uint32_t block = first + lowest_bit(due_blocks);
            for (std::uint64_t due = due_lines[block - first]; due != 0; due &= due - 1) {
                sweep_line(block * 64 + lowest_bit(due), now, expire);
            }
        }
        region_bounds_[region] = earliest_of(&block_bounds_[first], blocks_in(region));
    }

    /// `expire` may move the tables, so no reference is kept across it.
    template <class Expire>
    void sweep_line(std::uint32_t line, std::int64_t now, Expire& expire) {
        for (std::uint64_t due = due_among(lines_[line].slots.data(), now); due != 0; due &= due - 1) {
            const std::uint32_t index = line * 8 + lowest_bit(due);
            if (of(index) <= now) expire(index);
        }
        line_bounds_[line] = earliest_of_eight(lines_[line].slots.data());
    }

    Table<Line> lines_;
    Table<Time> line_bounds_;
    Table<Time> block_bounds_;
    Table<Time> region_bounds_;
    Time earliest_;
};

}  // namespace larder::detail

#undef LARDER_HAS_SSE2

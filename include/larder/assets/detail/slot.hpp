#pragma once

#include <atomic>
#include <cstdint>

namespace larder {

/// A request leaves `pending` once, for one of the other three. With hot reload, `failed` can become `ready`.
enum class State : std::uint8_t { pending, ready, failed, cancelled };

namespace detail {

/// The part of an asset's record that handles reach without a call.
struct Slot {
    // Both counts share one word, so that any thread can tell in one step whether it drops the last.
    static constexpr std::uint64_t one_handle = 1;
    static constexpr std::uint64_t one_need = std::uint64_t{1} << 32U;

    std::atomic<std::uint64_t> counts{0};
    const void* value = nullptr;
    std::uint64_t type = 0;
    std::uint32_t version = 0;
    std::atomic<State> state{State::pending};
};

/// A line of the game's code, and how many of the handles that it asked for still exist.
struct RequestSite {
    RequestSite(const char* in_file, std::uint32_t at_line) noexcept : file(in_file), line(at_line) {}

    const char* file;
    std::uint32_t line;
    std::atomic<std::uint32_t> handles{0};
};

void drop_last_handle(Slot& slot, bool skip_grace) noexcept;

inline void drop_handle(Slot& slot, bool skip_grace) noexcept {
    for (std::uint64_t counts = slot.counts.load(std::memory_order_relaxed); counts % Slot::one_need > 1;) {
        if (slot.counts.compare_exchange_weak(counts, counts - Slot::one_handle, std::memory_order_release)) return;
    }
    drop_last_handle(slot, skip_grace);
}

void drop_need(Slot& slot) noexcept;
bool on_owner_thread(const Slot& slot) noexcept;

/// The library's way into the private parts of the public classes.
struct Access;

}  // namespace detail
}  // namespace larder

#pragma once

#include <larder/pool/id.hpp>

#include <atomic>
#include <cstdint>
#include <ios>

namespace larder::detail {

/// A pool tag, never zero, which repeats only when all have been used. Any thread.
///
/// Each shared library may have its own copy of the counter below, so it counts only within a block. The blocks come
/// from `xalloc`, the one counter that the C++ runtime keeps for the whole process. Libraries that each link their own
/// runtime have their own `xalloc` too; the address of an object in that runtime sets their ranges apart.
inline std::uint32_t next_pool_tag() noexcept {
    constexpr std::uint64_t block_size = 256;
    static std::atomic<std::uint64_t> counter{0};

    std::uint64_t seen = counter.load(std::memory_order_relaxed);
    std::uint64_t serial = 0;
    do {
        serial = seen % block_size != 0 ? seen : static_cast<std::uint64_t>(std::ios_base::xalloc()) * block_size;
    } while (!counter.compare_exchange_strong(seen, serial + 1, std::memory_order_relaxed));

    const std::uint64_t runtime = reinterpret_cast<std::uintptr_t>(&std::locale::classic());
    const std::uint64_t offset = runtime * 0x9e3779b97f4a7c15U >> 32;
    return static_cast<std::uint32_t>((serial + offset) % IdParts::last_tag) + 1;
}

}  // namespace larder::detail

#pragma once

#include <larder/pool/status.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace larder {

namespace detail {
struct IdParts;
}

/// Names one use of one pooled object, from its acquire to its release. It is 8 bytes, owns nothing, and is safe to
/// keep: a pool refuses it once it is stale. Its value means nothing in another run of the program.
class PoolId {
public:
    /// The null id.
    constexpr PoolId() noexcept = default;

    /// False for a null id. Only the pool knows whether an id is still live.
    constexpr explicit operator bool() const noexcept { return bits_ >= first_id; }

    /// For an engine's user-data field. Zero if null.
    constexpr std::uint64_t value() const noexcept { return *this ? bits_ : 0; }
    static constexpr PoolId from_value(std::uint64_t value) noexcept { return PoolId{value >= first_id ? value : 0}; }

    /// For a null id from `acquire`, why there was no object.
    constexpr PoolStatus status() const noexcept {
        if (*this) return {};
        return bits_ == 0 ? detail::PoolFault::null_id : static_cast<detail::PoolFault>(bits_);
    }

    /// All null ids are equal.
    friend constexpr bool operator==(PoolId left, PoolId right) noexcept { return left.value() == right.value(); }
    friend constexpr std::strong_ordering operator<=>(PoolId left, PoolId right) noexcept {
        return left.value() <=> right.value();
    }

private:
    friend detail::IdParts;

    // No pool has the tag zero, which leaves the values below this to say why an id is null.
    static constexpr std::uint64_t first_id = std::uint64_t{1} << 46;

    constexpr explicit PoolId(std::uint64_t bits) noexcept : bits_(bits) {}

    std::uint64_t bits_ = 0;
};

namespace detail {

/// From the top bit down, an id is a pool's tag, a slot's generation and that slot's index. The first two are its
/// *stamp*.
struct IdParts {
    static constexpr int index_bits = 24;
    static constexpr int generation_bits = 22;
    static constexpr int tag_shift = index_bits + generation_bits;
    static constexpr std::uint32_t slot_limit = 1U << index_bits;
    static constexpr std::uint32_t last_generation = (1U << generation_bits) - 1;
    static constexpr std::uint32_t last_tag = (1U << (64 - tag_shift)) - 1;
    static_assert(PoolId::first_id == std::uint64_t{1} << tag_shift);

    static constexpr PoolId join(std::uint64_t stamp, std::uint32_t index) noexcept {
        return PoolId{stamp << index_bits | index};
    }
    static constexpr PoolId refusal(PoolFault why) noexcept { return PoolId{static_cast<std::uint64_t>(why)}; }

    static constexpr std::uint32_t tag(PoolId id) noexcept { return static_cast<std::uint32_t>(id.bits_ >> tag_shift); }
    static constexpr std::uint64_t stamp(PoolId id) noexcept { return id.bits_ >> index_bits; }
    static constexpr std::uint32_t index(PoolId id) noexcept {
        return static_cast<std::uint32_t>(id.bits_ & (slot_limit - 1));
    }
};

}  // namespace detail
}  // namespace larder

template <>
struct std::hash<larder::PoolId> {
    std::size_t operator()(larder::PoolId id) const noexcept {
        const std::uint64_t mixed = id.value() * 0x9e3779b97f4a7c15U;
        return static_cast<std::size_t>(mixed ^ mixed >> 32);
    }
};

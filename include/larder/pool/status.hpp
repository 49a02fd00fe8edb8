#pragma once

#include <larder/core/result.hpp>

#include <cstdint>

namespace larder {

namespace detail {

enum class PoolFault : std::uint8_t {
    none,
    null_id,
    stale_id,
    wrong_pool,
    wrong_type,
    full,
    factory_refused,
    closing,
    nested_advance,
    in_use,
    still_warming,
    unknown_name,
    bad_time,
    no_lifetime,
    zero_max,
    prewarm_above_max,
    recycle_without_max,
    too_many_objects,
    too_many_pools,
};

struct PoolFaultText {
    ErrorCode code;
    const char* reason;
};

constexpr PoolFaultText describe(PoolFault fault) noexcept {
    using enum PoolFault;
    switch (fault) {
        case none:
            break;
        case null_id:
            return {ErrorCode::stale_id, "the id is null"};
        case stale_id:
            return {ErrorCode::stale_id, "the object was already released"};
        case wrong_pool:
            return {ErrorCode::wrong_pool, "the id belongs to another pool"};
        case wrong_type:
            return {ErrorCode::wrong_type, "the pool holds another type"};
        case full:
            return {ErrorCode::pool_full, "the pool is at its maximum"};
        case factory_refused:
            return {ErrorCode::loader_failed, "the pool's factory made no object"};
        case closing:
            return {ErrorCode::cancelled, "the pool is being destroyed"};
        case nested_advance:
            return {ErrorCode::reentrant_call, "advance was called from a hook that advance ran"};
        case in_use:
            return {ErrorCode::reentrant_call, "the pool is running a hook or a loop"};
        case still_warming:
            return {ErrorCode::timed_out, "prewarming is not finished; call prewarm again"};
        case unknown_name:
            return {ErrorCode::not_found, "the registry has no such pool"};
        case bad_time:
            return {ErrorCode::invalid_argument, "a duration is negative or not a number"};
        case no_lifetime:
            return {ErrorCode::invalid_argument, "the pool has no lifetime of its own, so give one"};
        case zero_max:
            return {ErrorCode::invalid_argument, "max is zero; leave it out for a pool that grows"};
        case prewarm_above_max:
            return {ErrorCode::invalid_argument, "prewarm is above max"};
        case recycle_without_max:
            return {ErrorCode::invalid_argument, "recycle_oldest needs a max"};
        case too_many_objects:
            return {ErrorCode::limit_exceeded, "a pool has at most 16,777,216 slots"};
        case too_many_pools:
            return {ErrorCode::limit_exceeded, "a registry holds at most 65,536 pools"};
    }
    return {ErrorCode{}, ""};
}

}  // namespace detail

/// Whether a pool did what was asked: true, or why not. It allocates nothing, and may be ignored.
class PoolStatus {
public:
    constexpr PoolStatus() noexcept = default;
    constexpr PoolStatus(detail::PoolFault fault) noexcept : fault_(fault) {}

    constexpr explicit operator bool() const noexcept { return fault_ == detail::PoolFault::none; }

    /// Why it failed. After a success this equals no named code.
    constexpr ErrorCode code() const noexcept { return detail::describe(fault_).code; }

    /// Why it failed, as a string literal. Empty after a success.
    constexpr const char* reason() const noexcept { return detail::describe(fault_).reason; }

    /// The failure as an `Error`, which allocates. Aborts after a success.
    Error error() const {
        if (*this) detail::abort_with("took the error of a PoolStatus that succeeded");
        return {code(), reason()};
    }

private:
    detail::PoolFault fault_ = detail::PoolFault::none;
};

}  // namespace larder

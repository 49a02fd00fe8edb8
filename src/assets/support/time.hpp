#pragma once

#include <larder/core/duration.hpp>

#include <chrono>

namespace larder::internal::assets {

using Time = std::chrono::nanoseconds;

constexpr Time to_time(Duration length) noexcept {
    return length == Duration::forever() ? Time::max() : length.nanoseconds();
}

/// `start + length`, or the end of time if that would overflow.
constexpr Time later(Time start, Time length) noexcept {
    return length > Time{} && start > Time::max() - length ? Time::max() : start + length;
}

inline Time steady_now() noexcept {
    return std::chrono::steady_clock::now().time_since_epoch();
}

/// How many records or links one slice of bookkeeping visits. `update` looks at the clock between slices.
constexpr int visits_in_a_slice = 16;

}  // namespace larder::internal::assets

#pragma once

// Cancellation. These are `std::stop_token` and its relatives wherever the standard library has them, and otherwise
// classes with the same members.
//
// Larder's CMake targets and pkg-config files define LARDER_STD_STOP_TOKEN as it was when the library was built, so
// that a game with other flags still agrees with it on layouts.

#include <version>

#ifndef LARDER_STD_STOP_TOKEN
#ifdef __cpp_lib_jthread
#define LARDER_STD_STOP_TOKEN 1
#else
#define LARDER_STD_STOP_TOKEN 0
#endif
#endif

#if LARDER_STD_STOP_TOKEN
#include <stop_token>
#else
#include <larder/core/detail/stop.hpp>
#endif

namespace larder {

#if LARDER_STD_STOP_TOKEN
using StopToken = std::stop_token;
using StopSource = std::stop_source;
template <class Callback>
using StopCallback = std::stop_callback<Callback>;

/// `StopSource{no_stop_state}` allocates nothing, and can never be stopped.
inline constexpr std::nostopstate_t no_stop_state{};
#else
using detail::StopCallback;
using detail::StopSource;
using detail::StopToken;
inline constexpr detail::NoStopState no_stop_state{};
#endif

}  // namespace larder

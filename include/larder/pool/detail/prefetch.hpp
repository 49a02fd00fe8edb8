#pragma once

#if defined(__SSE__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#include <xmmintrin.h>
#define LARDER_HAS_PREFETCH
#endif

namespace larder::detail {

/// Starts to bring a cache line in, on processors for which every compiler offers that. Any address is allowed.
inline void prefetch([[maybe_unused]] const void* address) noexcept {
#ifdef LARDER_HAS_PREFETCH
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

}  // namespace larder::detail

#undef LARDER_HAS_PREFETCH

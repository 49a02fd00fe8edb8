#pragma once

#include <sodium.h>

#include <cstddef>

namespace larder::internal::site {

/// Lets libsodium choose the fastest code for this processor. Only making keys depends on the answer.
inline bool start_sodium() noexcept {
    static const bool started = sodium_init() >= 0;
    return started;
}

inline const unsigned char* sodium_bytes(const std::byte* bytes) noexcept {
    return reinterpret_cast<const unsigned char*>(bytes);
}
inline unsigned char* sodium_bytes(std::byte* bytes) noexcept {
    return reinterpret_cast<unsigned char*>(bytes);
}

}  // namespace larder::internal::site

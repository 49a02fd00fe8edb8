#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace larder::internal::pack {

/// XXH3, 64 bits, with no seed: the one hash of the pack format.
std::uint64_t hash_bytes(std::span<const std::byte> bytes) noexcept;

inline std::uint64_t hash_text(std::string_view text) noexcept {
    return hash_bytes(std::as_bytes(std::span{text}));
}

/// `hash_bytes` of bytes that come in parts.
class Hasher {
public:
    Hasher();
    Hasher(const Hasher&) = delete;
    /// Takes on the other's state.
    Hasher& operator=(const Hasher& other) noexcept;
    ~Hasher();

    void reset() noexcept;
    void add(std::span<const std::byte> bytes) noexcept;
    std::uint64_t result() const noexcept;
    /// Another 64 bits, for where a collision would go unnoticed: the upper half of XXH3's 128-bit hash.
    std::uint64_t extension() const noexcept;

private:
    void* state_;
};

}  // namespace larder::internal::pack

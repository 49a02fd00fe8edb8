#pragma once

#include <larder/core/result.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The formats of a site are specified in docs/site-format.md. Nothing in this module blocks or touches a file, any
// thread may call it, and its errors name no file.
namespace larder::internal::site {

/// BLAKE2b with 256 bits and no key.
using Digest = std::array<std::byte, 32>;

Digest digest_of(std::span<const std::byte> bytes) noexcept;

/// In lower case.
std::string hex_of(std::span<const std::byte> bytes);
/// Fills `into`. False unless `text` is exactly that many bytes, in either letter case.
bool parse_hex(std::string_view text, std::span<std::byte> into) noexcept;

/// What a signature says, directly or not, about some bytes that are yet to be downloaded.
struct Seal {
    std::uint64_t size = 0;
    Digest digest{};

    static Seal of(std::span<const std::byte> bytes) noexcept { return {bytes.size(), digest_of(bytes)}; }

    /// Fails with `untrusted` unless these are the bytes.
    Result<void> check(std::span<const std::byte> bytes) const;

    friend bool operator==(const Seal&, const Seal&) = default;
};

}  // namespace larder::internal::site

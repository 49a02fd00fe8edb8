#pragma once

#include "site/head.hpp"

#include <larder/live.hpp>

#include <optional>
#include <string>
#include <vector>

namespace larder::internal::live {

/// What a signed head said of its newest release.
struct Stamp {
    std::string channel{};
    site::PublicKey signer{};
    site::Release release{};
    std::uint64_t shipped_hash = 0;  ///< Of the catalog that was shipped when the head was read; zero if none was.
};

/// The one file of the player's folder that changes. Replacing it commits an update.
struct State {
    std::optional<Stamp> current{};  ///< The downloaded release.
    std::optional<Stamp> pending{};  ///< One whose download has begun, so that what it has is kept.
    std::vector<Stamp> newest{};     ///< The last that was taken from each channel. It outlasts `revert`.
    std::vector<site::PublicKey> retired{};
    LiveGroup pins{};

    /// Not stored. There is a file, but it is damaged or from a later version.
    bool was_unreadable = false;

    const Stamp* newest_of(std::string_view channel) const;
    void set_newest(const Stamp& stamp);
};

constexpr std::uint64_t max_state_size = std::uint64_t{16} << 20;

std::vector<std::byte> write_state(const State& state);
/// The error names no file.
Result<State> parse_state(std::span<const std::byte> file);

}  // namespace larder::internal::live

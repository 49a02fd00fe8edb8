#pragma once

#include "site/digest.hpp"
#include "site/keys.hpp"

#include <larder/core/bytes.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::site {

/// A reply that is longer than this is no head.
constexpr std::size_t max_head_size = std::size_t{64} << 10;
constexpr std::size_t max_earlier_releases = 400;
/// The most that a catalog or a patch's index may hold, compressed or not.
constexpr std::size_t max_catalog_size = std::size_t{1} << 30;

struct Release {
    std::uint64_t sequence = 0;  ///< From 1, and higher in each later head of the channel.
    Digest id{};                 ///< `ReleaseCatalog::id`. Publishing a pack again gives the same one.
    Seal catalog{};              ///< Of the file at `catalog_path`.
    bool shipped = false;        ///< It keeps its patch for good.
};

struct EarlierRelease {
    Release release{};
    Seal index{};                  ///< Of the start of the file at `patch_path`.
    std::uint64_t patch_size = 0;  ///< Of that whole file.
};

/// What a channel's newest release is, and how to get there.
struct Head {
    std::string channel{};
    Release newest{};
    std::vector<EarlierRelease> earlier{};  ///< The latest first. No two releases in a head have the same id.
    PublicKey signer{};

    /// Null if there is no patch from the release with that id.
    const EarlierRelease* patch_from(const Digest& id) const noexcept;
};

/// Up to 64 of `a`-`z`, `0`-`9`, `.`, `-` and `_`, starting with a letter or digit. Else `invalid_argument`.
Result<void> check_channel_name(std::string_view channel);

/// The file, signed by `key`, whose public half takes the place of `head.signer`.
Bytes write_head(const Head& head, const PrivateKey& key);

/// Checks that one of `trusted` signed the file, and only then parses it. Fails with `wrong_format` for another kind of
/// file, such as a web page; with `untrusted` for a stranger's key, a changed byte or another channel's head; and with
/// `unsupported` for a later version.
Result<Head> read_head(std::span<const std::byte> file, std::span<const PublicKey> trusted, std::string_view channel);

/// Takes the word of the key that the file names, which shows damage and not tampering. For a file on one's own disk.
Result<Head> read_own_head(std::span<const std::byte> file);

/// Checks no signature. For the two above, and for fuzzing.
Result<Head> parse_head(std::span<const std::byte> file);

}  // namespace larder::internal::site

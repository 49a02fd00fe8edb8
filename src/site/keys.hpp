#pragma once

#include <larder/core/result.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::site {

using Signature = std::array<std::byte, 64>;

/// An Ed25519 key that checks signatures.
struct PublicKey {
    std::array<std::byte, 32> bytes{};

    /// `larder-public-` and 64 hex digits. Space around it is ignored. The error never quotes `text`, which may be a
    /// private key given by mistake.
    static Result<PublicKey> parse(std::string_view text);
    std::string text() const;

    bool has_signed(std::span<const std::byte> message, const Signature& signature) const noexcept;

    friend bool operator==(const PublicKey&, const PublicKey&) = default;
};

/// The keys in a file such as `public.txt`, in order: one a line, with `#` before comments. There is at least one.
Result<std::vector<PublicKey>> parse_public_keys(std::string_view file);

/// The same for a file in pieces, each of which is one line or several. No pieces give no keys.
Result<std::vector<PublicKey>> parse_public_key_list(std::span<const std::string> pieces);

/// An Ed25519 key that signs. Its memory is wiped when it is destroyed.
class PrivateKey {
public:
    /// From the system's source of randomness.
    static Result<PrivateKey> generate();
    /// A file such as `larder.key`: one line of `larder-private-` and 64 hex digits, among any comments.
    static Result<PrivateKey> parse(std::string_view file);

    PrivateKey(const PrivateKey&) = default;
    PrivateKey& operator=(const PrivateKey&) = default;
    ~PrivateKey();

    std::string text() const;
    const PublicKey& public_key() const noexcept { return public_; }

    /// The same message always gives the same signature.
    Signature sign(std::span<const std::byte> message) const noexcept;

private:
    using Seed = std::array<std::byte, 32>;
    explicit PrivateKey(const Seed& seed) noexcept;

    std::array<std::byte, 64> secret_{};  ///< Starts with the seed.
    PublicKey public_;
};

}  // namespace larder::internal::site

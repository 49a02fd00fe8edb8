#include "site/digest.hpp"

#include "site/libsodium.hpp"

namespace larder::internal::site {

Digest digest_of(std::span<const std::byte> bytes) noexcept {
    start_sodium();
    Digest digest;
    crypto_generichash_blake2b(sodium_bytes(digest.data()), digest.size(), sodium_bytes(bytes.data()), bytes.size(),
                               nullptr, 0);
    return digest;
}

std::string hex_of(std::span<const std::byte> bytes) {
    std::string text(2 * bytes.size() + 1, '\0');
    sodium_bin2hex(text.data(), text.size(), sodium_bytes(bytes.data()), bytes.size());
    text.pop_back();
    return text;
}

bool parse_hex(std::string_view text, std::span<std::byte> into) noexcept {
    return text.size() == 2 * into.size() && sodium_hex2bin(sodium_bytes(into.data()), into.size(), text.data(),
                                                            text.size(), nullptr, nullptr, nullptr) == 0;
}

Result<void> Seal::check(std::span<const std::byte> bytes) const {
    if (bytes.size() != size) {
        return Error{ErrorCode::untrusted,
                     "it has " + std::to_string(bytes.size()) + " bytes, and " + std::to_string(size) + " were signed"};
    }
    if (digest_of(bytes) != digest) return Error{ErrorCode::untrusted, "its bytes are not those that were signed"};
    return {};
}

}  // namespace larder::internal::site

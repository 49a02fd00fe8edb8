#include "site/keys.hpp"

#include "core/text.hpp"
#include "site/digest.hpp"
#include "site/libsodium.hpp"

#include <algorithm>

namespace larder::internal::site {
namespace {

constexpr std::string_view public_prefix = "larder-public-";
constexpr std::string_view private_prefix = "larder-private-";

std::string_view without_space(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

struct KeyLine {
    std::size_t number = 0;
    std::string_view text;
};

/// The lines that hold more than a comment.
std::vector<KeyLine> key_lines(std::string_view text) {
    std::vector<KeyLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        const std::string_view key = without_space(line.substr(0, line.find('#')));
        if (!key.empty()) lines.push_back({number, key});
    }
    return lines;
}

bool has_prefix(std::string_view text, std::string_view prefix) {
    return ascii_lower(text.substr(0, prefix.size())) == prefix;
}

bool parse_key(std::string_view text, std::string_view prefix, std::span<std::byte> into) {
    return has_prefix(text, prefix) && parse_hex(text.substr(prefix.size()), into);
}

bool is_path_of_keys(std::string_view text) {
    return text.ends_with(".txt") || text.ends_with(".key");
}

Error path_in_place_of_key(const std::string& kind) {
    return {ErrorCode::invalid_argument,
            "this is a path, and not a " + kind + " key; give the text that is in the file"};
}

}  // namespace

Result<PublicKey> PublicKey::parse(std::string_view text) {
    text = without_space(without_bom(text));
    PublicKey key;
    if (parse_key(text, public_prefix, key.bytes)) return key;
    if (has_prefix(text, private_prefix)) {
        return Error{ErrorCode::invalid_argument,
                     "this is a private key, which must stay secret; use the public keys in public.txt"};
    }
    if (is_path_of_keys(text)) return path_in_place_of_key("public");
    return Error{ErrorCode::invalid_argument, "not a public key, which is \"larder-public-\" and 64 hex digits"};
}

std::string PublicKey::text() const {
    return std::string{public_prefix} + hex_of(bytes);
}

bool PublicKey::has_signed(std::span<const std::byte> message, const Signature& signature) const noexcept {
    start_sodium();
    return crypto_sign_ed25519_verify_detached(sodium_bytes(signature.data()), sodium_bytes(message.data()),
                                               message.size(), sodium_bytes(bytes.data())) == 0;
}

Result<std::vector<PublicKey>> parse_public_keys(std::string_view file) {
    const std::string text = decode_text(file);
    std::vector<PublicKey> keys;
    for (const KeyLine& line : key_lines(text)) {
        const Result<PublicKey> key = PublicKey::parse(line.text);
        if (!key) return Error{key.error().code(), "line " + std::to_string(line.number) + ": " + key.error().reason()};
        keys.push_back(*key);
    }
    if (keys.empty()) return Error{ErrorCode::invalid_argument, "it holds no public key"};
    return keys;
}

Result<std::vector<PublicKey>> parse_public_key_list(std::span<const std::string> pieces) {
    if (pieces.empty()) return std::vector<PublicKey>{};
    std::string file;
    for (const std::string& piece : pieces) {
        const std::string text = decode_text(piece);
        file += text.ends_with('\n') ? text : text + '\n';
    }
    return parse_public_keys(file);
}

PrivateKey::PrivateKey(const Seed& seed) noexcept {
    start_sodium();
    crypto_sign_ed25519_seed_keypair(sodium_bytes(public_.bytes.data()), sodium_bytes(secret_.data()),
                                     sodium_bytes(seed.data()));
}

PrivateKey::~PrivateKey() {
    sodium_memzero(secret_.data(), secret_.size());
}

Result<PrivateKey> PrivateKey::generate() {
    if (!start_sodium()) return Error{ErrorCode::io, "libsodium cannot start"};
    Seed seed;
    randombytes_buf(seed.data(), seed.size());
    PrivateKey key{seed};
    sodium_memzero(seed.data(), seed.size());
    return key;
}

Result<PrivateKey> PrivateKey::parse(std::string_view file) {
    std::string text = decode_text(file);
    const std::vector<KeyLine> lines = key_lines(text);
    Seed seed{};
    Result<PrivateKey> key = Error{ErrorCode::invalid_argument,
                                   "not a private key, which is one line of \"larder-private-\" and 64 hex digits"};
    if (lines.size() == 1 && parse_key(lines[0].text, private_prefix, seed)) {
        key = PrivateKey{seed};
    } else if (!lines.empty() && has_prefix(lines[0].text, public_prefix)) {
        key =
            Error{ErrorCode::invalid_argument, "this is a public key; signing needs a private one, such as larder.key"};
    } else if (lines.size() == 1 && is_path_of_keys(lines[0].text)) {
        key = path_in_place_of_key("private");
    }
    sodium_memzero(seed.data(), seed.size());
    sodium_memzero(text.data(), text.size());
    return key;
}

std::string PrivateKey::text() const {
    return std::string{private_prefix} + hex_of(std::span{secret_}.first(sizeof(Seed)));
}

Signature PrivateKey::sign(std::span<const std::byte> message) const noexcept {
    Signature signature;
    crypto_sign_ed25519_detached(sodium_bytes(signature.data()), nullptr, sodium_bytes(message.data()), message.size(),
                                 sodium_bytes(secret_.data()));
    return signature;
}

}  // namespace larder::internal::site

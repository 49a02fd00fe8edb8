#pragma once

#include "pack/format.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// The fields that a site's files are made of. Unlike a cache's records, they are compact and will never change.
namespace larder::internal::site {

using ByteSpan = std::span<const std::byte>;

constexpr pack::Magic head_magic{'L', 'A', 'R', 'D', 'R', 'H', 'E', 'D'};
constexpr pack::Magic catalog_file_magic{'L', 'A', 'R', 'D', 'R', 'C', 'T', 'Z'};
constexpr pack::Magic patch_magic{'L', 'A', 'R', 'D', 'R', 'P', 'A', 'T'};
/// Each of the three has its own, and all are at their first.
constexpr std::uint32_t first_version = 1;

class WireWriter {
public:
    template <class Value>
        requires std::has_unique_object_representations_v<Value>
    void fixed(const Value& value) {
        raw(pack::bytes_of(value));
    }
    void raw(ByteSpan bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    /// Seven bits to a byte, the lowest first.
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<std::byte>(value | 0x80));
        bytes_.push_back(static_cast<std::byte>(value));
    }
    /// Short if `value` is near `guess`, on either side.
    void difference(std::uint64_t value, std::uint64_t guess) {
        const std::uint64_t step = value - guess;
        number((step << 1) ^ (0 - (step >> 63)));
    }
    void sized(ByteSpan bytes) {
        number(bytes.size());
        raw(bytes);
    }
    void text(std::string_view letters) { sized(std::as_bytes(std::span{letters})); }

    ByteSpan bytes() const noexcept { return bytes_; }
    std::vector<std::byte> take() && noexcept { return std::move(bytes_); }

private:
    std::vector<std::byte> bytes_;
};

/// Gives zeros once anything has been wrong.
class WireReader {
public:
    explicit WireReader(ByteSpan bytes) noexcept : rest_(bytes) {}

    bool intact() const noexcept { return intact_; }
    bool is_finished() const noexcept { return intact_ && rest_.empty(); }
    /// Gives `intact`.
    bool require(bool condition) noexcept { return intact_ = intact_ && condition; }
    ByteSpan rest() const noexcept { return rest_; }

    template <class Value>
    Value fixed() noexcept {
        const ByteSpan bytes = raw(sizeof(Value));
        return intact_ ? pack::record_at<Value>(bytes.data()) : Value{};
    }
    ByteSpan raw(std::uint64_t size) noexcept {
        const ByteSpan taken = rest_.first(require(size <= rest_.size()) ? static_cast<std::size_t>(size) : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::uint64_t number() noexcept {
        std::uint64_t value = 0;
        for (unsigned shift = 0; require(shift < 64); shift += 7) {
            const auto part = fixed<std::uint8_t>();
            value |= std::uint64_t{part & 0x7fU} << shift;
            if (part < 0x80) break;
        }
        return intact_ ? value : 0;
    }
    template <class Value>
    Value number_up_to(Value most) noexcept {
        const std::uint64_t value = number();
        return require(value <= most) ? static_cast<Value>(value) : Value{};
    }
    /// Of items that each take at least a byte of what is left.
    std::size_t count(std::size_t most) noexcept { return number_up_to(std::min(most, rest_.size())); }
    std::uint64_t difference(std::uint64_t guess) noexcept {
        const std::uint64_t code = number();
        return guess + ((code >> 1) ^ (0 - (code & 1)));
    }
    ByteSpan sized() noexcept { return raw(number()); }
    std::string_view text() noexcept {
        const ByteSpan bytes = sized();
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

private:
    ByteSpan rest_;
    bool intact_ = true;
};

inline Error malformed_part(std::string_view part) {
    return {ErrorCode::corrupt, "damaged: " + std::string{part} + " is malformed"};
}

/// Reads the magic and the version that start a file. `kind` is such as "patch".
inline Result<void> read_file_start(WireReader& reader, const pack::Magic& magic, std::string_view kind) {
    if (reader.fixed<pack::Magic>() != magic)
        return Error{ErrorCode::wrong_format, "not a Larder " + std::string{kind}};
    const auto version = reader.fixed<std::uint32_t>();
    if (version > first_version)
        return pack::too_new("version " + std::to_string(version) + " of the " + std::string{kind});
    if (version == 0) return malformed_part("the version");
    return {};
}

}  // namespace larder::internal::site

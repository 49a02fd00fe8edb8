#pragma once

#include "core/text.hpp"
#include "unity/failure.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

namespace larder::internal::unity {

using ByteSpan = std::span<const std::byte>;

inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Two lower-case digits for each byte, in order.
inline std::string hex_of(ByteSpan bytes) {
    std::string hex;
    for (const std::byte byte : bytes) hex += to_hex(std::to_integer<std::uint64_t>(byte)).substr(14);
    return hex;
}

/// Whether `size` bytes from `offset` lie within `total`.
constexpr bool fits(std::uint64_t offset, std::uint64_t size, std::uint64_t total) {
    return offset <= total && size <= total - offset;
}

/// Reads numbers and strings in order, and fails at the end of the bytes.
class Cursor {
public:
    /// `overrun` is the reason to give when a read passes the end.
    Cursor(ByteSpan bytes, std::endian order, const char* overrun) : bytes_(bytes), order_(order), overrun_(overrun) {}

    std::size_t position() const { return position_; }
    std::size_t remaining() const { return bytes_.size() - position_; }

    ByteSpan take(std::uint64_t size) {
        if (size > remaining()) fail_overrun();
        const ByteSpan taken{bytes_.data() + position_, static_cast<std::size_t>(size)};
        position_ += taken.size();
        return taken;
    }

    /// The last padding may be left out.
    void align(std::size_t multiple) {
        position_ = std::min(bytes_.size(), (position_ + multiple - 1) / multiple * multiple);
    }

    template <class Number>
    Number read() {
        std::array<std::byte, sizeof(Number)> raw;
        std::memcpy(raw.data(), take(raw.size()).data(), raw.size());
        if (order_ != std::endian::native) std::reverse(raw.begin(), raw.end());
        return std::bit_cast<Number>(raw);
    }

    /// A count of items that each take at least `item_size` of the remaining bytes.
    std::size_t count(std::uint64_t item_size) {
        const auto items = read<std::uint32_t>();
        if (items > INT32_MAX || (item_size > 0 && items > remaining() / item_size)) fail_overrun();
        return items;
    }

    std::string_view counted_text() { return as_text(take(count(1))); }

    std::string_view terminated_text() {
        const std::size_t length = as_text(bytes_.subspan(position_)).find('\0');
        if (length == std::string_view::npos) fail_overrun();
        return as_text(take(length + 1).first(length));
    }

private:
    [[noreturn]] void fail_overrun() const { fail(ErrorCode::corrupt, overrun_); }

    ByteSpan bytes_;
    std::size_t position_ = 0;
    std::endian order_;
    const char* overrun_;
};

}  // namespace larder::internal::unity

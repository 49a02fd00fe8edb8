#pragma once

#include <larder/pool/detail/table.hpp>

#include <array>
#include <cstdint>

namespace larder::detail {

/// The live slots from oldest to newest, as a ring that is linked both ways.
class AcquireOrder {
public:
    explicit AcquireOrder(std::pmr::memory_resource* memory) : links_(memory) {}

    void grow(Extent slots) { extend(links_, slots); }

    /// The ring must not be empty.
    std::uint32_t oldest() const noexcept { return oldest_; }

    void append(std::uint32_t index) noexcept {
        if (oldest_ == none) {
            oldest_ = index;
        } else {
            join(unpack(links_[oldest_].older), index);
        }
        join(index, oldest_);
    }

    void erase(std::uint32_t index) noexcept {
        const std::uint32_t newer = unpack(links_[index].newer);
        join(unpack(links_[index].older), newer);
        if (oldest_ == index) oldest_ = newer == index ? none : newer;
    }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    using Packed = std::array<std::uint8_t, 3>;  // An index has 24 bits.
    struct Links {
        Packed older;
        Packed newer;
    };

    static Packed pack(std::uint32_t index) noexcept {
        return {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index >> 8),
                static_cast<std::uint8_t>(index >> 16)};
    }
    static std::uint32_t unpack(const Packed& bytes) noexcept {
        return bytes[0] | std::uint32_t{bytes[1]} << 8 | std::uint32_t{bytes[2]} << 16;
    }

    void join(std::uint32_t older, std::uint32_t newer) noexcept {
        links_[older].newer = pack(newer);
        links_[newer].older = pack(older);
    }

    Table<Links> links_;
    std::uint32_t oldest_ = none;
};

}  // namespace larder::detail

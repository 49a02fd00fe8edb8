#pragma once

#include <larder/assets/detail/slot.hpp>
#include <larder/core/source.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace larder {

/// Reads and seeks in an asset while holding about 256 KiB of it. It shares ownership of its source, so it outlives
/// an unmount and `Assets` itself. One thread at a time; a copy has a position of its own.
class Stream {
public:
    std::uint64_t size() const noexcept { return size_; }
    std::uint64_t position() const noexcept { return position_; }

    /// Clamped to the end. Reads nothing.
    void seek(std::uint64_t position) noexcept { position_ = position < size_ ? position : size_; }

    /// Fills `into`, with fewer bytes only at the end, and gives the count. Blocks. A failure leaves the position.
    /// It fails with `io` once a live update has replaced the file, so that it never mixes two versions.
    Result<std::size_t> read(std::span<std::byte> into);

private:
    friend detail::Access;
    Stream() = default;

    std::shared_ptr<Source> source_;
    Storage storage_;
    std::string address_;
    std::uint64_t size_ = 0;
    std::uint64_t version_ = 0;
    std::uint64_t position_ = 0;
    std::uint64_t block_start_ = 0;
    Bytes block_;
};

}  // namespace larder

#pragma once

#include "zip/entry.hpp"

#include <zlib.h>

#include <cstdint>
#include <memory>
#include <span>

namespace larder::internal::zip {

/// A place in a deflated entry, from which it goes forward. It takes about 40 KiB. One thread at a time, but any number
/// may `copy` one that none is moving.
class Inflater {
public:
    /// `data` is where the stored bytes start. `file` and `entry` must outlive it and its copies.
    static Result<Inflater> start(const ZipFile& file, const Entry& entry, std::uint64_t data);

    Result<Inflater> copy() const;

    std::uint64_t position() const noexcept { return position_; }

    /// Fills `into`, which must not pass the entry's end. On reaching that, checks the size and the CRC. After a
    /// failure it is of no more use.
    Result<void> read(std::span<std::byte> into);

private:
    struct EndStream {
        void operator()(z_stream* stream) const noexcept;
    };

    Inflater(const ZipFile& file, const Entry& entry, std::uint64_t data);

    /// Gives the count, which is short only at the end of the stream.
    Result<std::size_t> inflate_into(std::span<std::byte> into);

    const ZipFile* file_;
    const Entry* entry_;
    std::uint64_t data_;
    std::unique_ptr<z_stream, EndStream> stream_;
    Bytes input_;                 ///< Read from the file, and not yet consumed.
    std::uint64_t consumed_ = 0;  ///< Of the stored bytes.
    std::uint64_t position_ = 0;
    std::uint32_t crc_ = 0;
    bool ended_ = false;
};

}  // namespace larder::internal::zip

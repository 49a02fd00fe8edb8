#pragma once

#include <larder/core/bytes.hpp>

#include "unity/cursor.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace larder::internal::unity {

/// Where buffers come from, and the largest that a file may ask for.
struct Memory {
    std::pmr::memory_resource* resource = nullptr;
    std::uint64_t max_size = std::uint64_t{4} << 30U;

    void check(std::uint64_t size) const;
    ByteBuffer allocate(std::uint64_t size) const;
};

/// The first four have Unity's numbers. The last is LZMA behind the longer header of a `.lzma` file.
enum class Codec : std::uint8_t { stored, lzma, lz4, lz4hc, lzma_file };

/// The codec in the low bits of an archive's or a block's flags.
Codec codec_in(std::uint32_t flags);

struct Block {
    Codec codec = Codec::stored;
    std::uint64_t stored_offset = 0;
    std::uint64_t stored_size = 0;
    std::uint64_t plain_size = 0;
};

/// A range of the stream that an archive's blocks decompress to.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    /// Clamped to the end.
    Extent part(std::uint64_t from, std::uint64_t most) const {
        from = std::min(from, size);
        return {offset + from, std::min(most, size - from)};
    }
};

/// Blocks read as one stream, and decompressed only as far as they are read. Any thread.
///
/// An LZMA block cannot be entered in the middle, so what it has given is kept. An LZ4 block is kept while it is one
/// of the last few used, or while any bytes read from it live.
class BlockStream {
public:
    BlockStream(Bytes file, const std::vector<Block>& blocks, Memory memory);
    ~BlockStream();

    std::uint64_t size() const { return size_; }
    const Memory& memory() const { return memory_; }
    std::vector<Block> blocks() const;

    /// The bytes outlive the stream.
    Bytes read(Extent extent) const;

    /// Gives `take` the extent in order, a bounded piece at a time.
    template <class Take>
    void read_pieces(Extent extent, Take&& take) const {
        constexpr std::uint64_t piece_size = std::uint64_t{1} << 20U;
        for (std::uint64_t done = 0; done < extent.size; done += piece_size) take(read(extent.part(done, piece_size)));
    }

    /// About how much of the file an extent that has been read takes.
    double stored_size(Extent extent) const;

private:
    class LzmaBlock;
    struct Slot {
        Block block;
        std::uint64_t plain_offset = 0;
        mutable std::weak_ptr<ByteBuffer> lz4;
        mutable std::unique_ptr<LzmaBlock> lzma;
    };

    const Slot* slot_at(std::uint64_t offset) const;
    Bytes stored_bytes(const Block& block) const;
    Bytes read_within(const Slot& slot, std::size_t offset, std::size_t size) const;
    std::shared_ptr<ByteBuffer> decoded_lz4(const Slot& slot) const;
    double stored_position(std::uint64_t offset) const;

    Bytes file_;
    Memory memory_;
    std::vector<Slot> slots_;
    std::uint64_t size_ = 0;
    mutable std::mutex mutex_;
    mutable std::array<std::shared_ptr<ByteBuffer>, 3> recent_;
    mutable std::size_t next_recent_ = 0;
};

}  // namespace larder::internal::unity

#include "unity/blocks.hpp"

#include "core/text.hpp"

#include <lz4.h>
#include <lzma.h>

#include <limits>

namespace larder::internal::unity {
namespace {

bool is_lz4(Codec codec) {
    return codec == Codec::lz4 || codec == Codec::lz4hc;
}

/// No valid data expands more than this, which bounds what a small file can make us allocate.
std::uint64_t largest_plain_size(const Block& block) {
    if (block.codec == Codec::stored) return block.stored_size;
    if (is_lz4(block.codec)) return std::min<std::uint64_t>(block.stored_size * 255, LZ4_MAX_INPUT_SIZE);
    return block.stored_size * 8192;
}

void decode_lz4(const Bytes& stored, std::span<std::byte> plain) {
    const int size =
        LZ4_decompress_safe(reinterpret_cast<const char*>(stored.data()), reinterpret_cast<char*>(plain.data()),
                            static_cast<int>(stored.size()), static_cast<int>(plain.size()));
    if (size != static_cast<int>(plain.size())) fail_damaged("an LZ4 block does not decompress");
}

}  // namespace

void Memory::check(std::uint64_t size) const {
    const std::uint64_t limit = std::min<std::uint64_t>(max_size, std::numeric_limits<std::size_t>::max() / 2);
    if (size <= limit) return;
    fail(ErrorCode::limit_exceeded,
         "it needs " + format_size(size) + " in one piece, and max_read_size allows " + format_size(limit));
}

ByteBuffer Memory::allocate(std::uint64_t size) const {
    check(size);
    return ByteBuffer{static_cast<std::size_t>(size), resource};
}

Codec codec_in(std::uint32_t flags) {
    const std::uint32_t number = flags & 0x3fU;
    if (number > static_cast<std::uint32_t>(Codec::lz4hc)) {
        fail(ErrorCode::unsupported, "unknown compression " + std::to_string(number) + "; LZMA and LZ4 are supported");
    }
    return static_cast<Codec>(number);
}

class BlockStream::LzmaBlock {
public:
    LzmaBlock(const Block& block, ByteSpan stored, const Memory& memory)
        : plain_(std::make_shared<ByteBuffer>(memory.allocate(block.plain_size))) {
        Cursor header{stored, std::endian::little, "damaged: an LZMA block has no header"};
        const std::uint32_t properties = header.read<std::uint8_t>();
        const auto dictionary = std::min<std::uint64_t>(header.read<std::uint32_t>(), block.plain_size);
        if (block.codec == Codec::lzma_file) header.take(8);

        lzma_options_lzma options{};
        options.dict_size = std::max<std::uint32_t>(static_cast<std::uint32_t>(dictionary), LZMA_DICT_SIZE_MIN);
        options.lc = properties % 9;
        options.lp = properties / 9 % 5;
        options.pb = properties / 45;
        const std::array<lzma_filter, 2> filters{{{LZMA_FILTER_LZMA1, &options}, {LZMA_VLI_UNKNOWN, nullptr}}};
        const lzma_ret status = lzma_raw_decoder(&stream_, filters.data());
        if (status == LZMA_MEM_ERROR) throw std::bad_alloc{};
        if (status != LZMA_OK) fail_damaged("an LZMA block has impossible settings");
        stream_.avail_in = header.remaining();
        stream_.next_in = reinterpret_cast<const std::uint8_t*>(stored.data() + header.position());
    }
    LzmaBlock(const LzmaBlock&) = delete;
    LzmaBlock& operator=(const LzmaBlock&) = delete;
    ~LzmaBlock() { lzma_end(&stream_); }

    Bytes read(std::size_t offset, std::size_t size) {
        while (decoded_ < offset + size) decode_step();
        return {plain_->span().subspan(offset, size), plain_};
    }

    double stored_position(std::size_t offset) const {
        if (offset >= decoded_) return consumed_.back();
        const std::size_t index = offset / step;
        const std::size_t step_size = std::min(step, decoded_ - index * step);
        const double share = static_cast<double>(offset % step) / static_cast<double>(step_size);
        return consumed_[index] + share * (consumed_[index + 1] - consumed_[index]);
    }

private:
    static constexpr std::size_t step = 8192;

    void decode_step() {
        const std::size_t size = std::min(step, plain_->size() - decoded_);
        if (!broken_) {
            stream_.next_out = reinterpret_cast<std::uint8_t*>(plain_->data() + decoded_);
            stream_.avail_out = size;
            lzma_ret status = LZMA_OK;
            while (status == LZMA_OK && stream_.avail_out > 0) status = lzma_code(&stream_, LZMA_RUN);
            // A block need not have an end marker, so what follows its last byte is not judged.
            broken_ = stream_.avail_out > 0 || (status != LZMA_OK && decoded_ + size < plain_->size());
        }
        if (broken_) fail_damaged("an LZMA block does not decompress");
        consumed_.push_back(static_cast<double>(stream_.total_in));
        decoded_ += size;
        if (decoded_ == plain_->size()) lzma_end(&stream_);
    }

    std::shared_ptr<ByteBuffer> plain_;
    lzma_stream stream_{};
    std::size_t decoded_ = 0;
    std::vector<double> consumed_{0};  ///< The stored bytes before each step.
    bool broken_ = false;
};

BlockStream::BlockStream(Bytes file, const std::vector<Block>& blocks, Memory memory)
    : file_(std::move(file)), memory_(memory) {
    slots_.reserve(blocks.size());
    for (const Block& block : blocks) {
        if (!fits(block.stored_offset, block.stored_size, file_.size())) {
            fail(ErrorCode::corrupt, "truncated: its blocks run past the end of the file");
        }
        if (block.plain_size > largest_plain_size(block) || (is_lz4(block.codec) && block.stored_size > INT32_MAX)) {
            fail_damaged("a block claims more than its stored bytes can hold");
        }
        if (block.plain_size > 0) slots_.push_back({block, size_, {}, {}});
        size_ += block.plain_size;
    }
}

BlockStream::~BlockStream() = default;

std::vector<Block> BlockStream::blocks() const {
    std::vector<Block> all(slots_.size());
    std::ranges::transform(slots_, all.begin(), &Slot::block);
    return all;
}

const BlockStream::Slot* BlockStream::slot_at(std::uint64_t offset) const {
    return &*(std::ranges::upper_bound(slots_, offset, {}, &Slot::plain_offset) - 1);
}

Bytes BlockStream::stored_bytes(const Block& block) const {
    return file_.slice(static_cast<std::size_t>(block.stored_offset), static_cast<std::size_t>(block.stored_size));
}

std::shared_ptr<ByteBuffer> BlockStream::decoded_lz4(const Slot& slot) const {
    std::unique_lock lock{mutex_};
    if (auto kept = slot.lz4.lock()) return kept;
    lock.unlock();
    auto plain = std::make_shared<ByteBuffer>(memory_.allocate(slot.block.plain_size));
    decode_lz4(stored_bytes(slot.block), plain->span());
    lock.lock();
    slot.lz4 = recent_[next_recent_++ % recent_.size()] = plain;
    return plain;
}

Bytes BlockStream::read_within(const Slot& slot, std::size_t offset, std::size_t size) const {
    if (slot.block.codec == Codec::stored) return stored_bytes(slot.block).slice(offset, size);
    if (is_lz4(slot.block.codec)) {
        const std::shared_ptr<ByteBuffer> plain = decoded_lz4(slot);
        return {plain->span().subspan(offset, size), plain};
    }
    const std::lock_guard lock{mutex_};
    if (!slot.lzma) slot.lzma = std::make_unique<LzmaBlock>(slot.block, stored_bytes(slot.block), memory_);
    return slot.lzma->read(offset, size);
}

Bytes BlockStream::read(Extent extent) const {
    if (!fits(extent.offset, extent.size, size_)) fail_damaged("it refers to data past its end");
    if (extent.size == 0) return {};
    const Slot* slot = slot_at(extent.offset);
    auto offset = static_cast<std::size_t>(extent.offset - slot->plain_offset);
    if (fits(offset, extent.size, slot->block.plain_size)) {
        return read_within(*slot, offset, static_cast<std::size_t>(extent.size));
    }
    ByteBuffer joined = memory_.allocate(extent.size);
    for (std::span<std::byte> rest = joined.span(); !rest.empty(); ++slot, offset = 0) {
        const std::size_t size = std::min(rest.size(), static_cast<std::size_t>(slot->block.plain_size - offset));
        if (is_lz4(slot->block.codec) && size == slot->block.plain_size) {
            decode_lz4(stored_bytes(slot->block), rest.first(size));
        } else {
            std::memcpy(rest.data(), read_within(*slot, offset, size).data(), size);
        }
        rest = rest.subspan(size);
    }
    return std::move(joined).freeze();
}

double BlockStream::stored_position(std::uint64_t offset) const {
    const Slot& slot = *slot_at(offset);
    const auto start = static_cast<double>(slot.block.stored_offset);
    const auto within = static_cast<std::size_t>(offset - slot.plain_offset);
    if (slot.lzma) return start + slot.lzma->stored_position(within);
    return start + static_cast<double>(within) / static_cast<double>(slot.block.plain_size) *
                       static_cast<double>(slot.block.stored_size);
}

double BlockStream::stored_size(Extent extent) const {
    if (extent.size == 0) return 0;
    const std::lock_guard lock{mutex_};
    return stored_position(extent.offset + extent.size) - stored_position(extent.offset);
}

}  // namespace larder::internal::unity

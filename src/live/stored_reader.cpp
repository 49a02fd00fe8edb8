#include "live/stored_reader.hpp"

#include "core/platform/process.hpp"
#include "core/text.hpp"
#include "pack/files.hpp"

namespace larder::internal::live {

/// One try at a read, with the chunks where they were when it began.
class StoredReader::Attempt {
public:
    Attempt(StoredReader& reader, const AssetKey& asset, ByteRange range, const StopToken& stop)
        : reader_(reader), asset_(asset), stop_(stop), start_(std::min(range.offset, asset.size)) {
        size_ = std::min(range.size, asset.size - start_);
        first_ = size_ == 0 ? 0 : start_ / pack::chunk_size;
    }

    bool locate() {
        const std::uint64_t end = size_ == 0 ? asset_.chunks() : pack::chunk_count(start_ + size_);
        for (std::uint64_t number = first_; number < end; ++number) {
            std::optional<StoredChunk> chunk = reader_.index_.find({asset_, number});
            if (!chunk) return false;
            chunks_.push_back({*std::move(chunk), nullptr});
        }
        return true;
    }

    /// Gives what keeps the chunks' segments open.
    Result<Storage> open() {
        std::vector<Segment::Use> uses;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            Chunk& chunk = chunks_[index];
            if (index > 0 && chunk.segment == chunks_[index - 1].segment) {
                chunk.use = chunks_[index - 1].use;
                continue;
            }
            Result<Segment::Use> use = chunk.segment->open();
            if (!use) return blame(index, use.error());
            chunk.use = *std::move(use);
            if (index > 0) uses.push_back(chunk.use);
        }
        if (uses.empty()) return Storage{chunks_.empty() ? nullptr : chunks_.front().use};
        uses.push_back(chunks_.front().use);
        return Storage{std::make_shared<std::vector<Segment::Use>>(std::move(uses))};
    }

    /// After `open`. Gives `visit` each stretch of a segment that holds the chunks.
    template <class Visit>
    void for_each_stretch(Visit visit) const {
        const auto end_of = [](const Chunk& chunk) { return chunk.record.offset + chunk.record.stored_size; };
        const auto is_break = [&](const Chunk& one, const Chunk& next) {
            return next.use != one.use || next.record.offset - end_of(one) > 2 * sizeof(SegmentRecord);
        };
        for (auto first = chunks_.begin(); first != chunks_.end();) {
            const auto last = std::min(std::adjacent_find(first, chunks_.end(), is_break), chunks_.end() - 1);
            visit(first->use, ByteRange{first->record.offset, end_of(*last) - first->record.offset});
            first = last + 1;
        }
    }

    Result<ReadData> run() {
        Result<Storage> storage = open();
        if (!storage) return storage.error();
        if (size_ > 0) for_each_stretch([](const Segment::Use& use, ByteRange range) { use->begin_read(range); });
        Result<Bytes> bytes = size_ == 0 ? Bytes{} : is_one_plain_run() ? view() : copy();
        if (!bytes) return bytes.error();
        return ReadData{*std::move(bytes), *std::move(storage)};
    }

    /// Whether the failure made the index forget something, so that another try will go differently.
    bool forgot() const noexcept { return forgot_; }

private:
    struct Chunk : StoredChunk {
        Segment::Use use;
    };

    ChunkKey key(std::size_t index) const { return {asset_, first_ + index}; }

    bool is_plain(std::size_t index) const {
        const pack::ChunkRecord& record = chunks_[index].record;
        return record.codec == pack::ChunkCodec::stored && record.stored_size == key(index).plain_size();
    }

    bool is_one_plain_run() const {
        const Chunk& first = chunks_.front();
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            const bool adjoins = chunks_[index].record.offset == first.record.offset + index * pack::chunk_size;
            if (!is_plain(index) || !adjoins || chunks_[index].use != first.use) return false;
        }
        return !first.use->empty() && first.record.offset % pack::stored_alignment == 0;
    }

    Result<Bytes> view() {
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            if (stop_.stop_requested()) return Error{ErrorCode::cancelled};
            const Chunk& chunk = chunks_[index];
            if (auto stored = chunk.segment->fetch(chunk.use, chunk.record, nullptr); !stored) {
                return blame(index, stored.error());
            }
        }
        const Chunk& first = chunks_.front();
        const std::byte* start = first.use->bytes().data() + first.record.offset + start_ % pack::chunk_size;
        return Bytes{{start, static_cast<std::size_t>(size_)}, first.use};
    }

    Result<Bytes> copy() {
        if (size_ > reader_.max_read_size_) {
            return Error{ErrorCode::limit_exceeded, "a read of " + format_size(size_) + " is over max_read_size, " +
                                                        format_size(reader_.max_read_size_) + "; read it in ranges"};
        }
        Result<ByteBuffer> buffer = pack::allocate(size_, reader_.memory_);
        if (!buffer) return buffer.error();
        const pack::DecoderPool::Loan decoder = reader_.decoders_.borrow();
        std::span<std::byte> unfilled = buffer->span();
        auto skip = static_cast<std::size_t>(start_ % pack::chunk_size);
        std::vector<std::byte> whole;
        for (std::size_t index = 0; index < chunks_.size(); ++index, skip = 0) {
            if (stop_.stop_requested()) return Error{ErrorCode::cancelled};
            const std::size_t size = key(index).plain_size();
            const std::span wanted = unfilled.first(std::min(size - skip, unfilled.size()));
            prepare_to_fill(wanted);
            whole.resize(wanted.size() == size ? 0 : size);
            if (auto decoded = decode(index, *decoder, whole.empty() ? wanted : whole); !decoded) {
                return blame(index, decoded.error());
            }
            if (!whole.empty()) std::memcpy(wanted.data(), whole.data() + skip, wanted.size());
            unfilled = unfilled.subspan(wanted.size());
        }
        return std::move(*buffer).freeze();
    }

    Result<void> decode(std::size_t index, pack::Decoder& decoder, std::span<std::byte> plain) {
        const Chunk& chunk = chunks_[index];
        if (chunk.use->empty() && !is_plain(index)) stored_.resize(chunk.record.stored_size);
        const auto stored =
            chunk.segment->fetch(chunk.use, chunk.record, is_plain(index) ? plain.data() : stored_.data());
        if (!stored) return stored.error();
        if (!decoder.decompress(chunk.record.codec, *stored, plain)) return Error{ErrorCode::corrupt};
        return {};
    }

    Error blame(std::size_t index, const Error& error) {
        Segment& segment = *chunks_[index].segment;
        if (error.code() == ErrorCode::not_found) segment.lost = true;
        if (error.code() == ErrorCode::corrupt) reader_.index_.forget(key(index), segment);
        forgot_ = error.code() == ErrorCode::not_found || error.code() == ErrorCode::corrupt;
        return error;
    }

    StoredReader& reader_;
    AssetKey asset_;
    const StopToken& stop_;
    std::uint64_t start_;
    std::uint64_t size_ = 0;
    std::uint64_t first_ = 0;
    std::vector<Chunk> chunks_;
    std::vector<std::byte> stored_;
    bool forgot_ = false;
};

std::optional<Result<ReadData>> StoredReader::read(const AssetKey& asset, ByteRange range, const StopToken& stop) {
    // A chunk whose file is gone may just have been moved.
    while (true) {
        Attempt attempt{*this, asset, range, stop};
        if (!attempt.locate()) return std::nullopt;
        Result<ReadData> data = attempt.run();
        if (!attempt.forgot()) return data;
    }
}

void StoredReader::plan_read(const AssetKey& asset, ReadAhead& plan) {
    const StopToken never_stopped;
    Attempt attempt{*this, asset, {}, never_stopped};
    if (!attempt.locate() || !attempt.open()) return;
    attempt.for_each_stretch([&](const Segment::Use& use, ByteRange range) { plan.add(use, range); });
}

}  // namespace larder::internal::live

#include "live/segment_format.hpp"

#include "pack/hash.hpp"

namespace larder::internal::live {
namespace {

struct TableEnd {
    std::uint64_t count = 0;
    std::uint64_t hash = 0;  ///< Of the table.
};

template <class Record>
Result<Record> read_record(PackFile& file, std::uint64_t offset) {
    std::array<std::byte, sizeof(Record)> bytes{};
    if (auto read = file.read(offset, bytes); !read) return read.error();
    return pack::record_at<Record>(bytes.data());
}

Error damaged_segment() {
    return {ErrorCode::corrupt, "damaged: it is not a whole segment"};
}

}  // namespace

SegmentRecord SegmentRecord::checked() const noexcept {
    SegmentRecord record = *this;
    const std::span fields = pack::bytes_of(*this).first(sizeof(SegmentRecord) - sizeof check);
    record.check = static_cast<std::uint32_t>(pack::hash_bytes(fields));
    return record;
}

bool SegmentRecord::fits(std::uint64_t file_size) const noexcept {
    return number < asset.chunks() && stored_size > 0 && stored_size <= pack::chunk_size && offset <= file_size &&
           stored_size <= file_size - offset && codec <= pack::ChunkCodec::zstd;
}

std::vector<std::byte> write_table(std::span<const SegmentRecord> chunks) {
    std::vector<std::byte> bytes(chunks.size_bytes() + sizeof(TableEnd));
    std::byte* next = bytes.data();
    for (SegmentRecord record : chunks) {
        record.kind = RecordKind::table;
        record = record.checked();
        next = std::ranges::copy(pack::bytes_of(record), next).out;
    }
    const TableEnd end{chunks.size(), pack::hash_bytes(std::span{bytes}.first(chunks.size_bytes()))};
    std::ranges::copy(pack::bytes_of(end), next);
    return bytes;
}

Result<std::vector<SegmentRecord>> read_table(PackFile& segment) {
    constexpr std::uint64_t smallest = sizeof(SegmentHeader) + sizeof(TableEnd);
    const std::uint64_t size = segment.size();
    if (size < smallest) return damaged_segment();
    const Result<SegmentHeader> header = read_record<SegmentHeader>(segment, 0);
    if (!header) return header.error();
    const Result<TableEnd> end = read_record<TableEnd>(segment, size - sizeof(TableEnd));
    if (!end) return end.error();
    constexpr std::uint64_t most_chunks = 1U << 22U;  // No writer comes near it.
    if (*header != SegmentHeader{} || end->count > std::min(most_chunks, (size - smallest) / footprint(1))) {
        return damaged_segment();
    }

    std::vector<SegmentRecord> chunks(static_cast<std::size_t>(end->count));
    const std::span table = std::as_writable_bytes(std::span{chunks});
    const std::uint64_t start = size - sizeof(TableEnd) - table.size();
    if (auto read = segment.read(start, table); !read) return read.error();
    const auto fits = [&](const SegmentRecord& record) { return record.fits(start); };
    if (pack::hash_bytes(table) != end->hash || !std::ranges::all_of(chunks, fits)) return damaged_segment();
    return chunks;
}

Result<bool> PartReader::advance() {
    const std::uint64_t size = part_.size();
    if (next_ == 0 && size >= sizeof(SegmentHeader)) {
        const Result<SegmentHeader> header = read_record<SegmentHeader>(part_, 0);
        if (!header) return header.error();
        if (*header != SegmentHeader{}) return false;
        next_ = sizeof(SegmentHeader);
    }
    if (next_ > size || size - next_ < sizeof(SegmentRecord)) return false;
    const Result<SegmentRecord> record = read_record<SegmentRecord>(part_, next_);
    if (!record) return record.error();
    if (!record->is_intact()) return false;
    next_ += sizeof(SegmentRecord);

    if (record->kind == RecordKind::gap && record->asset.size <= size - next_) {
        next_ += padded(record->asset.size);
        return true;
    }
    if (record->kind != RecordKind::chunk || !record->fits(size)) return false;
    if (record->offset == next_) next_ += padded(record->stored_size);
    if (record->offset + record->stored_size > next_) return false;

    buffer_.resize(record->stored_size);
    if (auto read = part_.read(record->offset, buffer_); !read) return read.error();
    if (pack::hash_bytes(buffer_) == record->hash) {
        chunks_.push_back(*record);
        end_ = next_;
    }
    return true;
}

}  // namespace larder::internal::live

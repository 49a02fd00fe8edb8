#include "live/part_writer.hpp"

namespace larder::internal::live {
namespace {

/// A larger asset is mostly streamed, and a download that broke off would leave a large hole.
constexpr std::uint64_t widest_part_gap = std::uint64_t{64} << 20;

/// Up to here, a copy costs less than a second write.
constexpr std::size_t small_chunk = std::size_t{16} << 10;

}  // namespace

Result<void> PartWriter::open_gap(const AssetKey& asset) {
    const SegmentRecord record = SegmentRecord{.asset = asset, .kind = RecordKind::gap}.checked();
    std::uint64_t& end = segment_->size;
    if (auto written = file_->write(end, pack::bytes_of(record)); !written) return written;
    gaps_[asset] = {end + sizeof record, asset.chunks()};
    end += sizeof record + padded(asset.size);
    return {};
}

Result<SegmentRecord> PartWriter::append(const NewChunk& chunk) {
    std::uint64_t& end = segment_->size;
    if (end == 0) {
        if (auto written = file_->write(0, pack::bytes_of(SegmentHeader{})); !written) return written.error();
        end = sizeof(SegmentHeader);
    }
    const AssetKey& asset = chunk.key.asset;
    if (chunk.keep_together && asset.chunks() > 1 && asset.size <= widest_part_gap && !gaps_.contains(asset)) {
        if (auto opened = open_gap(asset); !opened) return opened.error();
    }
    const bool is_plain = chunk.codec == pack::ChunkCodec::stored && chunk.stored.size() == chunk.key.plain_size();
    const auto gap = is_plain ? gaps_.find(asset) : gaps_.end();
    const bool in_gap = gap != gaps_.end();

    SegmentRecord record{.asset = asset, .offset = end + sizeof(SegmentRecord), .hash = chunk.hash};
    if (in_gap) record.offset = gap->second.offset + chunk.key.number * pack::chunk_size;
    record.number = static_cast<std::uint32_t>(chunk.key.number);
    record.stored_size = static_cast<std::uint32_t>(chunk.stored.size());
    record.codec = chunk.codec;
    record = record.checked();

    const bool in_one_write = !in_gap && chunk.stored.size() <= small_chunk;
    buffer_.resize(sizeof record + (in_one_write ? chunk.stored.size() : 0));
    std::ranges::copy(pack::bytes_of(record), buffer_.begin());
    if (in_one_write) {
        std::ranges::copy(chunk.stored, buffer_.data() + sizeof record);
    } else if (auto written = file_->write(record.offset, chunk.stored); !written) {
        return written.error();
    }
    if (auto written = file_->write(end, buffer_); !written) return written.error();

    end += sizeof record + (in_gap ? 0 : padded(chunk.stored.size()));
    if (in_gap && --gap->second.unfilled_chunks == 0) gaps_.erase(gap);
    segment_->chunks.push_back(record);
    return record;
}

Result<std::shared_ptr<Flush>> PartWriter::finish() {
    if (flush_) return flush_;
    const std::vector<std::byte> table = write_table(segment_->chunks);
    if (auto written = file_->write(segment_->size, table); !written) return written.error();
    // A write that failed may have gone further.
    if (auto cut = file_->resize(segment_->size + table.size()); !cut) return cut.error();
    table_size_ = table.size();
    return flush_ = std::make_shared<Flush>(file_);
}

Result<void> PartWriter::seal(Disk& disk, const std::string& name) {
    if (auto finished = finish(); !finished) return finished.error();
    if (auto synced = std::exchange(flush_, nullptr)->run(); !synced) return synced;
    if (auto renamed = disk.rename(segment_->name(), name); !renamed) return renamed;
    segment_->size += table_size_;
    segment_->seal_as(name);
    return {};
}

}  // namespace larder::internal::live

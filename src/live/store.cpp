#include "live/store.hpp"

namespace larder::internal::live {
namespace {

constexpr std::uint64_t kept_part_size = std::uint64_t{32} << 20;

/// Segments are evicted whole, so there should be many within the bound.
std::uint64_t cached_part_size(std::uint64_t max_bytes) {
    return std::min(max_bytes / 32, std::uint64_t{8} << 20);
}

}  // namespace

Store::Store(Folder& folder, const LiveOptions& options)
    : folder_(folder),
      files_(folder.disk(), options.pack.max_open_files),
      cached_part_size_(cached_part_size(options.max_bytes)),
      flusher_(options.background && !options.executor) {}

void Store::count(const std::vector<DiskEntry>& entries) {
    std::uint64_t total = 0;
    for (const DiskEntry& entry : entries) total += entry.size;
    bytes_ = total;
}

Routine<> Store::scan() {
    Result<std::vector<DiskEntry>> entries = folder_.list();
    if (!entries) co_return entries.error();
    count(*entries);
    std::set<std::string> listed;
    for (const DiskEntry& entry : *entries) listed.insert(entry.name);
    bool lost_any = false;
    for (const std::shared_ptr<Segment>& segment : Segments{segments_}) {
        if (!segment->lost && listed.contains(segment->name())) continue;
        drop(segment);
        lost_any = true;
    }
    // There may be other copies of what was lost.
    for (const std::shared_ptr<Segment>& segment : segments_) {
        if (!lost_any || segment->needs_rewrite) continue;
        for (const SegmentRecord& chunk : segment->chunks) index_.add(segment, chunk, ChunkIndex::Claim::if_better);
    }

    std::set<std::string> known = litter_;
    for (const std::shared_ptr<Segment>& segment : segments_) known.insert(segment->name());
    std::ranges::sort(*entries, {}, &DiskEntry::modified);
    Result<void> outcome;
    for (const DiskEntry& entry : *entries) {
        if (Folder::kind_of(entry.name) != FolderFile::segment || known.contains(entry.name)) continue;
        if (Result<void> loaded = load(entry.name); !loaded) outcome = std::move(loaded);
        co_await next_step;
    }
    co_return outcome;
}

Result<void> Store::load(const std::string& name) {
    // Another scan may have come to it first.
    if (litter_.contains(name) || std::ranges::find(segments_, name, &Segment::name) != segments_.end()) return {};
    const Result<std::unique_ptr<PackFile>> file = folder_.disk().open(name);
    Result<std::vector<SegmentRecord>> chunks = file ? read_table(**file) : file.error();
    if (!chunks) {
        const ErrorCode code = chunks.error().code();
        if (code == ErrorCode::corrupt) litter_.insert(name);
        return code == ErrorCode::corrupt || code == ErrorCode::not_found ? Result<void>{} : chunks.error();
    }
    const auto segment = std::make_shared<Segment>(files_, name);
    segment->chunks = *std::move(chunks);
    segment->size = (*file)->size();
    adopt(segment);
    return {};
}

void Store::adopt(const std::shared_ptr<Segment>& segment) {
    for (const SegmentRecord& chunk : segment->chunks) index_.add(segment, chunk, ChunkIndex::Claim::if_better);
    segments_.push_back(segment);
}

Routine<> Store::recover() {
    const Result<std::vector<DiskEntry>> entries = folder_.list();
    if (!entries) co_return entries.error();
    for (const DiskEntry& entry : *entries) {
        if (Folder::kind_of(entry.name) != FolderFile::part || !folder_.is_abandoned(entry.name)) continue;
        if (!folder_.join()) break;
        // Of two copies that try this, one succeeds.
        const std::string name = folder_.new_name(FolderFile::part);
        if (!folder_.disk().rename(entry.name, name)) continue;
        Routine<> recovery = recover_part(name);
        const Result<void> recovered = co_await recovery;
        if (!recovered) litter_.insert(name);
    }
    co_return success;
}

Routine<> Store::recover_part(std::string name) {
    const Result<std::shared_ptr<WritableFile>> file = folder_.disk().open_to_write(name);
    if (!file) co_return file.error();
    PartReader reader{**file};
    for (std::uint64_t checked = 0;;) {
        const Result<bool> more = reader.advance();
        if (!more) co_return more.error();
        if (!*more) break;
        if (reader.end() - checked < pack::chunk_size) continue;
        checked = reader.end();
        co_await next_step;
    }
    const auto segment = std::make_shared<Segment>(files_, name, *file);
    segment->chunks = reader.take_chunks();
    segment->size = reader.end();
    if (segment->chunks.empty()) co_return Error{ErrorCode::corrupt};
    adopt(segment);
    PartWriter writer{*file, segment};
    if (!seal(writer)) unsealed_.push_back(std::move(writer));
    co_return success;
}

Result<void> Store::put(Lane lane, const NewChunk& chunk) {
    std::optional<PartWriter>& writer = lanes_[static_cast<std::size_t>(lane)];
    if (!writer) {
        if (auto joined = folder_.join(); !joined) return joined;
        const std::string name = folder_.new_name(FolderFile::part);
        const Result<std::shared_ptr<WritableFile>> file = folder_.disk().open_to_write(name);
        if (!file) return file.error();
        writer.emplace(*file, segments_.emplace_back(std::make_shared<Segment>(files_, name, *file)));
    }
    const std::shared_ptr<Segment> segment = writer->segment();
    const std::uint64_t before = segment->size;
    const Result<SegmentRecord> record = writer->append(chunk);
    bytes_ += segment->size - before;
    if (!record) return record.error();
    index_.add(segment, *record, ChunkIndex::Claim::always);

    std::uint64_t limit = lane == Lane::cached ? cached_part_size_ : kept_part_size;
    if (writer->has_unfilled_gaps()) limit = 4 * kept_part_size;
    // If it cannot be sealed now, its chunks are still good, and `seal` will say why.
    if (segment->size >= limit && (lane == Lane::cached ? seal(*writer) : seal_later(*writer))) writer.reset();
    return {};
}

// One part is synced while the next is written.
Result<void> Store::seal_later(PartWriter& writer) {
    if (auto earlier = seal_finished(); !earlier) return earlier;
    const Result<std::shared_ptr<Flush>> flush = writer.finish();
    if (!flush) return flush.error();
    flusher_.start(*flush);
    unsealed_.push_back(std::move(writer));
    return {};
}

Result<void> Store::seal(PartWriter& writer) {
    const std::shared_ptr<Segment> segment = writer.segment();
    const std::uint64_t before = segment->size;
    if (segment->chunks.empty()) {
        litter_.insert(segment->name());
        std::erase(segments_, segment);
        return {};
    }
    Result<void> sealed = writer.seal(folder_.disk(), folder_.new_name(FolderFile::segment));
    bytes_ += segment->size - before;
    if (sealed || sealed.error().code() != ErrorCode::not_found) return sealed;
    segment->lost = true;  // The system purged it, and whoever wants its chunks will find them missing.
    return {};
}

Result<void> Store::seal_finished() {
    for (; !unsealed_.empty(); unsealed_.pop_back()) {
        if (auto sealed = seal(unsealed_.back()); !sealed) return sealed;
    }
    return {};
}

Result<void> Store::seal() {
    if (auto sealed = seal_finished(); !sealed) return sealed;
    for (std::optional<PartWriter>& writer : lanes_) {
        if (auto sealed = writer ? seal(*writer) : success; !sealed) return sealed;
        writer.reset();
    }
    return {};
}

void Store::drop(const std::shared_ptr<Segment>& segment) {
    segment->lost = true;
    for (const SegmentRecord& chunk : segment->chunks) index_.forget(chunk.key(), *segment);
    for (std::optional<PartWriter>& writer : lanes_) {
        if (writer && writer->segment() == segment) writer.reset();
    }
    std::erase_if(unsealed_, [&](const PartWriter& writer) { return writer.segment() == segment; });
    std::erase(segments_, segment);
    files_.close_all();
}

void Store::remove(const std::shared_ptr<Segment>& segment) {
    drop(segment);
    if (folder_.disk().remove(segment->name())) {
        bytes_ -= std::min(bytes_.load(), segment->size);
    } else {
        litter_.insert(segment->name());
    }
}

void Store::delete_litter(const std::set<std::string>& wanted) {
    Result<std::vector<DiskEntry>> entries = folder_.list();
    if (!entries) return;
    std::erase_if(*entries, [&](const DiskEntry& entry) {
        const FolderFile kind = Folder::kind_of(entry.name);
        const bool is_litter = litter_.contains(entry.name) || kind == FolderFile::temporary ||
                               (kind == FolderFile::catalog && !wanted.contains(entry.name));
        return is_litter && folder_.disk().remove(entry.name);
    });
    std::erase_if(litter_, [&](const std::string& name) {
        return std::ranges::find(*entries, name, &DiskEntry::name) == entries->end();
    });
    count(*entries);
}

}  // namespace larder::internal::live

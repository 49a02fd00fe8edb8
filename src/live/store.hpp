#pragma once

#include "live/chunk_index.hpp"
#include "live/folder.hpp"
#include "live/part_writer.hpp"
#include "live/routine.hpp"

#include <map>
#include <set>

namespace larder::internal::live {

/// Chunks with different futures go to different parts, so that a segment tends to die whole.
enum class Lane : std::uint8_t {
    kept,    ///< An update's, or a pinned group's.
    cached,  ///< A load's.
    moved,   ///< Taken from a segment that is to be deleted.
};

/// The downloaded chunks: the folder's segments, and the parts that this copy is writing. A chunk can be read as soon
/// as it is put, and is durable after `seal`. For steps, but for `index` and `bytes`.
class Store {
public:
    using Segments = std::vector<std::shared_ptr<Segment>>;

    Store(Folder& folder, const LiveOptions& options);

    ChunkIndex& index() noexcept { return index_; }
    /// In the whole folder.
    std::uint64_t bytes() const noexcept { return bytes_; }
    const Segments& segments() const noexcept { return segments_; }

    /// Learns of the segments that have come or gone.
    Routine<> scan();
    /// Takes over the parts of copies that have died, and keeps the sound chunks.
    Routine<> recover();

    /// It takes the place of any other copy of the chunk.
    Result<void> put(Lane lane, const NewChunk& chunk);
    /// Makes every part a segment.
    Result<void> seal();

    /// Forgets the segment at once, and deletes its file now or in a later `delete_litter`.
    void remove(const std::shared_ptr<Segment>& segment);
    /// Deletes what has been removed or is damaged, half-written files, and the catalogs that are not `wanted`. Only
    /// while this copy is alone.
    void delete_litter(const std::set<std::string>& wanted);
    bool has_litter() const noexcept { return !litter_.empty(); }

private:
    Routine<> recover_part(std::string name);
    Result<void> load(const std::string& name);
    void adopt(const std::shared_ptr<Segment>& segment);
    void drop(const std::shared_ptr<Segment>& segment);
    Result<void> seal(PartWriter& writer);
    Result<void> seal_later(PartWriter& writer);
    Result<void> seal_finished();
    void count(const std::vector<DiskEntry>& entries);

    Folder& folder_;
    SegmentFiles files_;
    ChunkIndex index_;
    const std::uint64_t cached_part_size_;
    Segments segments_;
    std::array<std::optional<PartWriter>, 3> lanes_;
    std::vector<PartWriter> unsealed_;  ///< Parts that are being synced, or that there was no room to seal.
    std::set<std::string> litter_;
    std::atomic<std::uint64_t> bytes_{0};
    Flusher flusher_;
};

}  // namespace larder::internal::live

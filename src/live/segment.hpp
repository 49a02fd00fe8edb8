#pragma once

#include "core/mapped_file.hpp"
#include "live/segment_format.hpp"

#include <atomic>
#include <deque>
#include <mutex>

namespace larder::internal::live {

/// What all of a folder's segments share for reading. Any thread.
class SegmentFiles {
public:
    SegmentFiles(Disk& disk, std::size_t max_open_files) : disk_(disk), max_open_files_(max_open_files) {}

    Disk& disk() const noexcept { return disk_; }

    /// Higher with each call, to order the uses of segments.
    std::uint64_t tick() noexcept { return ++ticks_; }

    /// Keeps an unmapped file open, in place of the one that was opened longest ago.
    void keep_open(std::shared_ptr<PackFile> file);
    void close_all();

private:
    Disk& disk_;
    const std::size_t max_open_files_;
    std::atomic<std::uint64_t> ticks_{0};
    std::mutex mutex_;
    std::deque<std::shared_ptr<PackFile>> open_;
};

/// A file of chunks, sealed or still a part. Any thread, but for what is marked.
class Segment {
public:
    /// The mapping, or nothing if the file is read in ranges. The segment is open while one lives.
    using Use = std::shared_ptr<const MappedFile>;

    /// A part is read through `part`, for as long as its writer keeps that.
    Segment(SegmentFiles& files, std::string name, const std::shared_ptr<PackFile>& part = nullptr);

    std::string name() const;
    bool is_sealed() const noexcept { return sealed_; }
    void seal_as(std::string name);

    Result<Use> open();
    bool is_open() const;
    std::uint64_t last_use() const noexcept { return last_use_; }

    /// The chunk's stored bytes, checked: in the mapping, or else read into `room`.
    Result<std::span<const std::byte>> fetch(const Use& use, const pack::ChunkRecord& chunk, std::byte* room);

    std::atomic<bool> lost{false};           ///< The file is gone, so none of its chunks count.
    std::atomic<bool> needs_rewrite{false};  ///< It holds a chunk that must not be found again.

    std::vector<SegmentRecord> chunks;  ///< Steps only.
    std::uint64_t size = 0;             ///< Steps only.

private:
    Result<std::shared_ptr<PackFile>> file();

    SegmentFiles& files_;
    std::atomic<bool> sealed_;
    std::atomic<std::uint64_t> last_use_;

    mutable std::mutex mutex_;  ///< Held while the file is opened.
    std::string name_;
    std::weak_ptr<PackFile> file_;
    std::weak_ptr<const MappedFile> use_;
    std::weak_ptr<const MappedFile> use_as_part_;
    bool touched_ = false;
};

}  // namespace larder::internal::live

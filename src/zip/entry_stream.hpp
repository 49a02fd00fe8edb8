#pragma once

#include <larder/core/stop.hpp>

#include "zip/inflater.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace larder::internal::zip {

/// Reads parts of one entry, and remembers enough between reads to make the next one cheap. Any thread.
class EntryStream {
public:
    /// `entry` has no fault.
    static Result<std::shared_ptr<EntryStream>> open(std::shared_ptr<const ZipFile> file, const Entry& entry);

    EntryStream() = default;
    EntryStream(const EntryStream&) = delete;
    EntryStream& operator=(const EntryStream&) = delete;
    virtual ~EntryStream() = default;

    /// The range lies within the entry, and is not empty.
    virtual Result<Bytes> read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory,
                               const StopToken& stop) = 0;
};

/// Checks the CRC when reads have covered the entry from its start to its end.
class StoredStream final : public EntryStream {
public:
    StoredStream(std::shared_ptr<const ZipFile> file, const Entry& entry, std::uint64_t data)
        : file_(std::move(file)), entry_(entry), data_(data) {}

    Result<Bytes> read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory,
                       const StopToken& stop) override;

private:
    std::shared_ptr<const ZipFile> file_;
    Entry entry_;
    std::uint64_t data_;

    std::mutex mutex_;
    std::uint64_t covered_ = 0;
    std::uint32_t crc_ = 0;
};

/// Deflate can only be read forwards. So a read goes on from where an earlier one stopped, and once one has had to go
/// back, copies of the inflater are kept at even distances, for later ones to start from.
class DeflatedStream final : public EntryStream {
public:
    DeflatedStream(std::shared_ptr<const ZipFile> file, const Entry& entry, std::uint64_t data);

    Result<Bytes> read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory,
                       const StopToken& stop) override;

    /// All the work so far, in bytes.
    std::uint64_t inflated() const noexcept { return inflated_; }
    std::size_t inflaters_kept() const;

private:
    Result<Inflater> take_nearest(std::uint64_t offset);
    Result<void> skip_to(Inflater& inflater, std::uint64_t offset, const StopToken& stop);
    Result<void> fill(Inflater& inflater, std::span<std::byte> into, const StopToken& stop);
    void keep_checkpoint(const Inflater& inflater);
    void put_back(Inflater inflater);

    std::shared_ptr<const ZipFile> file_;
    Entry entry_;
    std::uint64_t data_;
    std::uint64_t spacing_;
    std::atomic<std::uint64_t> inflated_{0};

    mutable std::mutex mutex_;
    std::vector<Inflater> idle_;  ///< Where the latest reads stopped, the oldest first.
    std::map<std::uint64_t, Inflater> checkpoints_;
    bool started_ = false;
    bool went_back_ = false;
};

}  // namespace larder::internal::zip

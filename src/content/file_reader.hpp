#pragma once

#include "content/survey.hpp"

#include <optional>
#include <span>

namespace larder::internal {

/// A content file as it was saved, whether it is on disk or in a source. Any thread.
class FileReader {
public:
    /// `file` must outlive it.
    static Result<FileReader> open(const ContentFile& file);

    explicit FileReader(File file) : on_disk_(std::move(file)) {}

    std::uint64_t size() const noexcept { return on_disk_ ? on_disk_->size() : held_->status.size; }

    /// The part of `range` that lies within the file.
    Result<Bytes> read(ByteRange range = {}) const;

    /// Fills `into`, or fails.
    Result<void> read_at(std::uint64_t offset, std::span<std::byte> into) const;

private:
    FileReader(const ContentFile& file, Storage storage) : held_(&file), storage_(std::move(storage)) {}

    std::optional<File> on_disk_;
    const ContentFile* held_ = nullptr;
    Storage storage_;
};

}  // namespace larder::internal

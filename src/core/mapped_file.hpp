#pragma once

#include <larder/core/source.hpp>

#include <atomic>
#include <memory_resource>
#include <vector>

namespace larder::internal {

/// A file's mapping, which tells the system what is wanted of it. Left alone, the system meets a page fault by reading
/// hundreds of KiB around it. That suits a pass through the file, and wastes most of a scattered read. Any thread.
class MappedFile {
public:
    /// Empty `bytes` stand for a file that is read in ranges. A null `memory` is the default resource.
    explicit MappedFile(Bytes bytes, std::pmr::memory_resource* memory = nullptr);

    bool empty() const noexcept { return bytes_.empty(); }
    std::span<const std::byte> bytes() const noexcept { return bytes_; }

    /// Call it before touching the range. It costs a call to the system only for a first read that is not in a pass.
    void begin_read(ByteRange range) const noexcept;

    /// Has the system start to read the range, and does not wait for it.
    void read_ahead(ByteRange range) const noexcept;

private:
    std::span<const std::byte> clamp(ByteRange range) const noexcept;
    /// False if all of its pages were noted before.
    bool note(std::span<const std::byte> part) const noexcept;
    bool is_noted(std::span<const std::byte> part) const noexcept;

    Bytes bytes_;
    mutable std::pmr::vector<std::atomic<std::uint64_t>> noted_;  ///< A bit for each page that was read or asked for.
};

/// Gathers parts of mapped files, to ask for them in the files' order and in few requests.
class ReadAhead {
public:
    void add(std::shared_ptr<const MappedFile> file, ByteRange range);

    /// Gives what keeps the files open.
    Storage start() &&;

private:
    struct Part {
        std::shared_ptr<const MappedFile> file;
        std::uint64_t start = 0;
        std::uint64_t end = 0;
    };

    std::vector<Part> parts_;
};

}  // namespace larder::internal

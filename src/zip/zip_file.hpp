#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include "core/mapped_file.hpp"
#include "core/platform/files.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace larder::internal::zip {

/// The bytes of a zip, in memory or on disk. Any thread.
class ZipFile {
public:
    explicit ZipFile(Bytes bytes) : bytes_(std::move(bytes)) {}

    /// A file that the system will not map is read in pieces.
    static Result<ZipFile> open(const std::string& path, bool map);

    std::uint64_t size() const noexcept { return file_ ? file_->size() : bytes_.size(); }

    /// Whether `read` gives views, and allocates nothing.
    bool in_memory() const noexcept { return !file_; }

    /// Null unless it is a file that is mapped.
    const std::shared_ptr<const MappedFile>& mapping() const noexcept { return mapping_; }

    /// Fails with `corrupt` if the range is not all within the file.
    Result<Bytes> read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory = nullptr) const;

private:
    explicit ZipFile(File file) : file_(std::move(file)) {}

    Bytes bytes_;
    std::shared_ptr<const MappedFile> mapping_;
    std::optional<File> file_;
};

/// The little-endian number at `at`, which must lie within `bytes`.
template <class Number>
Number number_at(std::string_view bytes, std::size_t at) noexcept {
    std::uint64_t value = 0;
    for (std::size_t place = 0; place < sizeof(Number); ++place) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[at + place])} << (8 * place);
    }
    return static_cast<Number>(value);
}

}  // namespace larder::internal::zip

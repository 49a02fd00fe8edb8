#include "zip/zip_file.hpp"

#include "core/allocate.hpp"

namespace larder::internal::zip {

Result<ZipFile> ZipFile::open(const std::string& path, bool map) {
    Result<File> file = File::open(path);
    if (!file) return file.error();
    if (map && maps_without_copying) {
        if (const Result<Bytes> mapping = file->map()) {
            ZipFile mapped{*mapping};
            mapped.mapping_ = std::make_shared<MappedFile>(*mapping);
            return mapped;
        }
    }
    return ZipFile{*std::move(file)};
}

Result<Bytes> ZipFile::read(std::uint64_t offset, std::uint64_t count, std::pmr::memory_resource* memory) const {
    if (offset > size() || count > size() - offset) return Error{ErrorCode::corrupt, "the zip ends too soon"};
    if (mapping_) mapping_->begin_read({offset, count});
    if (!file_) return bytes_.slice(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
    Result<ByteBuffer> buffer = allocate(count, memory);
    if (!buffer) return buffer.error();
    if (auto filled = file_->read_at(offset, buffer->span()); !filled) {
        return Error{filled.error().code(), filled.error().reason()};
    }
    return std::move(*buffer).freeze();
}

}  // namespace larder::internal::zip

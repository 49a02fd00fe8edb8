#include "content/file_reader.hpp"

#include "content/scan.hpp"

#include <algorithm>

namespace larder::internal {

Result<FileReader> FileReader::open(const ContentFile& file) {
    if (file.holder == nullptr) {
        Result<File> opened = File::open(file.path);
        if (!opened) return opened.error();
        return FileReader{*std::move(opened)};
    }
    Result<ReadData> nothing = file.holder->read_now(file.address, {.size = 0});
    if (!nothing) return nothing.error().within(file.address);
    return FileReader{file, std::move(nothing->storage)};
}

Result<Bytes> FileReader::read(ByteRange range) const {
    if (on_disk_) return read_part(*on_disk_, range);
    Result<ReadData> data = held_->holder->read_now(held_->address, range);
    if (!data) return data.error().within(held_->address);
    return std::move(data->bytes);
}

Result<void> FileReader::read_at(std::uint64_t offset, std::span<std::byte> into) const {
    if (on_disk_) return on_disk_->read_at(offset, into);
    const Result<Bytes> bytes = read({offset, into.size()});
    if (!bytes) return bytes.error();
    if (bytes->size() != into.size()) return Error{ErrorCode::corrupt, "it is shorter than it was", held_->address};
    std::ranges::copy(*bytes, into.begin());
    return {};
}

}  // namespace larder::internal

#include "zip/inflater.hpp"

#include <algorithm>
#include <array>

namespace larder::internal::zip {
namespace {

constexpr std::uint64_t input_piece_size = std::uint64_t{64} << 10U;
constexpr std::size_t longest_output_piece = std::size_t{1} << 30U;

Error no_memory_to_inflate() {
    return {ErrorCode::limit_exceeded, "there is no memory to inflate it"};
}

}  // namespace

void Inflater::EndStream::operator()(z_stream* stream) const noexcept {
    inflateEnd(stream);
    delete stream;
}

Inflater::Inflater(const ZipFile& file, const Entry& entry, std::uint64_t data)
    : file_(&file), entry_(&entry), data_(data), stream_(new z_stream{}) {}

Result<Inflater> Inflater::start(const ZipFile& file, const Entry& entry, std::uint64_t data) {
    Inflater inflater{file, entry, data};
    constexpr int no_header = -MAX_WBITS;
    if (inflateInit2(inflater.stream_.get(), no_header) != Z_OK) return no_memory_to_inflate();
    return inflater;
}

Result<Inflater> Inflater::copy() const {
    Inflater twin{*file_, *entry_, data_};
    if (inflateCopy(twin.stream_.get(), stream_.get()) != Z_OK) return no_memory_to_inflate();
    twin.consumed_ = consumed_;
    twin.position_ = position_;
    twin.crc_ = crc_;
    twin.ended_ = ended_;
    return twin;
}

Result<void> Inflater::read(std::span<std::byte> into) {
    const Result<std::size_t> count = inflate_into(into);
    if (!count) return count.error();
    if (*count < into.size()) return error_for(Damage::too_short, *entry_);
    crc_ = crc_of(into, crc_);
    position_ += into.size();
    if (position_ < entry_->size) return {};

    std::array<std::byte, 1> beyond{};
    const Result<std::size_t> surplus = inflate_into(beyond);
    if (!surplus) return surplus.error();
    if (*surplus > 0) return error_for(Damage::too_long, *entry_);
    return crc_ == entry_->crc ? Result<void>{} : error_for(Damage::wrong_crc, *entry_);
}

Result<std::size_t> Inflater::inflate_into(std::span<std::byte> into) {
    std::size_t filled = 0;
    while (filled < into.size() && !ended_) {
        if (input_.empty()) {
            Result<Bytes> piece =
                file_->read(data_ + consumed_, std::min(input_piece_size, entry_->stored_size - consumed_));
            if (!piece) return piece.error();
            input_ = *std::move(piece);
        }
        const std::size_t room = std::min(into.size() - filled, longest_output_piece);
        stream_->next_in = reinterpret_cast<Bytef*>(const_cast<std::byte*>(input_.data()));
        stream_->avail_in = static_cast<uInt>(input_.size());
        stream_->next_out = reinterpret_cast<Bytef*>(into.data() + filled);
        stream_->avail_out = static_cast<uInt>(room);
        const int status = inflate(stream_.get(), Z_NO_FLUSH);
        if (status == Z_MEM_ERROR) return no_memory_to_inflate();
        if (status != Z_OK && status != Z_STREAM_END) return error_for(Damage::bad_data, *entry_);
        ended_ = status == Z_STREAM_END;
        const std::size_t used = input_.size() - stream_->avail_in;
        consumed_ += used;
        input_ = input_.slice(used);
        filled += room - stream_->avail_out;
    }
    return filled;
}

}  // namespace larder::internal::zip

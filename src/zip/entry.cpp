#include "zip/entry.hpp"

#include "core/allocate.hpp"
#include "core/text.hpp"

#include <libdeflate.h>

#include <memory>

namespace larder::internal::zip {
namespace {

std::string name_of_method(std::uint16_t method) {
    switch (method) {
        case 9:
            return "Deflate64";
        case 12:
            return "bzip2";
        case 14:
            return "LZMA";
        case 93:
            return "Zstandard";
        case 95:
            return "xz";
        case 98:
            return "PPMd";
        default:
            return "method " + std::to_string(method);
    }
}

Result<Bytes> inflate_whole(const Bytes& stored, const Entry& entry, std::pmr::memory_resource* memory) {
    Result<ByteBuffer> plain = allocate(entry.size, memory);
    if (!plain) return plain.error();
    const auto release = [](libdeflate_decompressor* unused) { libdeflate_free_decompressor(unused); };
    const std::unique_ptr<libdeflate_decompressor, decltype(release)> decompressor{libdeflate_alloc_decompressor()};
    if (!decompressor) return Error{ErrorCode::limit_exceeded, "there is no memory to inflate it"};
    switch (libdeflate_deflate_decompress(decompressor.get(), stored.data(), stored.size(), plain->data(),
                                          plain->size(), nullptr)) {
        case LIBDEFLATE_SUCCESS:
            return std::move(*plain).freeze();
        case LIBDEFLATE_SHORT_OUTPUT:
            return error_for(Damage::too_short, entry);
        case LIBDEFLATE_INSUFFICIENT_SPACE:
            return error_for(Damage::too_long, entry);
        default:
            return error_for(Damage::bad_data, entry);
    }
}

}  // namespace

Error error_for(Fault fault, const Entry& entry) {
    const std::string growth = format_size(entry.stored_size) + " to " + format_size(entry.size);
    switch (fault) {
        case Fault::encrypted:
            return {ErrorCode::encrypted, "it is encrypted; zip it again with no password"};
        case Fault::unknown_method:
            return {ErrorCode::unsupported,
                    "it is compressed with " + name_of_method(entry.method) + "; zip it again with Deflate"};
        case Fault::false_size:
            return {ErrorCode::corrupt, "its size is false: it cannot go from " + growth};
        case Fault::misplaced:
            return {ErrorCode::corrupt, "it is not where the zip's directory says"};
        case Fault::overlapping:
            return {ErrorCode::corrupt, "it overlaps another part of the zip, so its size is false or it is a bomb"};
        default:
            return {ErrorCode::limit_exceeded,
                    "it would grow from " + growth + ", like a zip bomb; if it is none, store it or raise max_ratio"};
    }
}

Error error_for(Damage damage, const Entry& entry) {
    const std::string stated = " than the " + std::to_string(entry.size) + " bytes that the zip says";
    switch (damage) {
        case Damage::too_short:
            return {ErrorCode::corrupt, "its size is false: it holds less" + stated};
        case Damage::too_long:
            return {ErrorCode::corrupt, "its size is false: it holds more" + stated};
        case Damage::wrong_crc:
            return {ErrorCode::corrupt, "it is damaged: its CRC does not match"};
        default:
            return {ErrorCode::corrupt, "it is damaged: it cannot be inflated"};
    }
}

std::uint32_t crc_of(std::span<const std::byte> bytes, std::uint32_t crc) noexcept {
    return bytes.empty() ? crc : libdeflate_crc32(crc, bytes.data(), bytes.size());
}

Result<std::uint64_t> find_data(const ZipFile& file, const Entry& entry) {
    const Result<Bytes> read = file.read(entry.header_offset, local_header_size);
    if (!read) return read.error();
    const std::string_view header = read->text();
    if (!header.starts_with(local_header_signature)) return error_for(Fault::misplaced, entry);
    // The local header's sizes and CRC are not used: with a data descriptor they are zero.
    const std::uint64_t start = entry.header_offset + local_header_size + number_at<std::uint16_t>(header, 26) +
                                number_at<std::uint16_t>(header, 28);
    if (start > entry.limit || entry.stored_size > entry.limit - start) return error_for(Fault::overlapping, entry);
    return start;
}

Result<Bytes> read_whole(const ZipFile& file, const Entry& entry, std::pmr::memory_resource* memory) {
    if (file.mapping()) file.mapping()->begin_read(entry.likely_extent());
    const Result<std::uint64_t> start = find_data(file, entry);
    if (!start) return start.error();
    Result<Bytes> bytes = file.read(*start, entry.stored_size, memory);
    // Some tools call an empty file deflated, and store nothing.
    if (bytes && entry.method == deflated_method && !bytes->empty()) bytes = inflate_whole(*bytes, entry, memory);
    if (bytes && crc_of(*bytes) != entry.crc) return error_for(Damage::wrong_crc, entry);
    return bytes;
}

}  // namespace larder::internal::zip

#include "zip/zip_writer.hpp"

#include <zlib.h>

#include <random>

namespace larder::test {
namespace {

std::string little_endian(std::uint64_t value, int size) {
    std::string bytes;
    for (int place = 0; place < size; ++place) bytes += static_cast<char>(value >> (8 * place));
    return bytes;
}
std::string u16(std::uint64_t value) {
    return little_endian(value, 2);
}
std::string u32(std::uint64_t value) {
    return little_endian(value, 4);
}
std::string u64(std::uint64_t value) {
    return little_endian(value, 8);
}

std::uint32_t crc_of_text(const std::string& text) {
    return static_cast<std::uint32_t>(
        crc32(0, reinterpret_cast<const Bytef*>(text.data()), static_cast<uInt>(text.size())));
}

std::string deflated(const std::string& plain) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, static_cast<uLong>(plain.size())) + 16, '\0');
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(plain.data()));
    stream.avail_in = static_cast<uInt>(plain.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

}  // namespace

std::string write_zip(const std::vector<ZipItem>& items, const ZipShape& shape) {
    const auto narrow = [&](std::uint64_t value) { return u32(shape.zip64 ? 0xFFFFFFFF : value); };
    std::string zip;
    std::string directory;
    for (const ZipItem& item : items) {
        const std::string stored = item.stored ? *item.stored : item.method == 8 ? deflated(item.bytes) : item.bytes;
        const std::uint64_t size = item.size.value_or(item.bytes.size());
        const std::uint64_t stored_size = item.stored_size.value_or(stored.size());
        const std::uint64_t offset = item.offset.value_or(zip.size());
        const std::string start = u16(45) + u16(item.flags) + u16(item.method) + u32(0x00210000);
        const std::string sums = u32(item.crc.value_or(crc_of_text(item.bytes))) + narrow(stored_size) + narrow(size);
        const std::string local_extra = shape.zip64 ? u16(1) + u16(16) + u64(size) + u64(stored_size) : "";
        const std::string extra =
            (shape.zip64 ? u16(1) + u16(24) + u64(size) + u64(stored_size) + u64(offset) : "") + item.extra;
        const bool descriptor = (item.flags & 8U) != 0;
        zip += "PK\3\4" + start + (descriptor ? std::string(12, '\0') : sums) + u16(item.name.size()) +
               u16(local_extra.size()) + item.name + local_extra + stored + (descriptor ? "PK\7\x08" + sums : "");
        directory += "PK\1\2" + u16(0x031E) + start + sums + u16(item.name.size()) + u16(extra.size()) + u16(0) +
                     u32(0) + u32(item.attributes) + narrow(offset) + item.name + extra;
    }
    const std::size_t directory_offset = zip.size();
    zip += directory;
    if (shape.zip64) {
        const std::size_t end_offset = zip.size();
        zip += "PK\6\6" + u64(44) + u16(45) + u16(45) + u64(0) + u64(items.size()) + u64(items.size()) +
               u64(directory.size()) + u64(directory_offset) + "PK\6\7" + u32(0) + u64(end_offset) + u32(1);
    }
    return zip + "PK\5\6" + u32(0) + u16(items.size()) + u16(items.size()) + narrow(directory.size()) +
           narrow(directory_offset) + u16(shape.comment.size()) + shape.comment;
}

ZipItem symbolic_link(std::string name, std::string target) {
    return {.name = std::move(name), .bytes = std::move(target), .method = 0, .attributes = 0120777U << 16U};
}

std::string unicode_name_field(const std::string& name, const std::string& utf8) {
    return u16(0x7075) + u16(5 + utf8.size()) + '\1' + u32(crc_of_text(name)) + utf8;
}

std::string varied_text(std::size_t size, unsigned seed) {
    std::minstd_rand random{seed};
    std::string text(size, ' ');
    for (char& letter : text) letter = static_cast<char>('a' + random() % 13);
    return text;
}

OpenZip::OpenZip(const std::string& zip, ZipOptions options) : bytes(Bytes::copy_of(zip)) {
    options.on_warning = [this](const Error& warning) { warnings.push_back(warning.message()); };
    source = *open_zip_in_memory(bytes, "mod.zip", options);
}

Texts addresses_in(Source& source) {
    Texts addresses;
    source.list([&](const AssetInfo& asset) { addresses.push_back(asset.address); });
    return addresses;
}

std::string text_in(Source& source, std::string_view address, ByteRange range) {
    const Result<ReadData> data = source.read_now(address, range);
    if (data) return std::string{data->bytes.text()};
    return std::string{to_string(data.error().code())} + ": " + data.error().message();
}

}  // namespace larder::test

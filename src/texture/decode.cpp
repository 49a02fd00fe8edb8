#include "texture/decode.hpp"

#include "texture/damage.hpp"

#include <limits>

namespace larder::internal::texture {
namespace {

struct FileKind {
    std::string_view signature;
    std::string_view name;
    /// The most pixels that one byte can stand for. Zero for a kind that is only recognised, to be named in an error.
    std::uint64_t pixels_per_byte = 0;
    std::optional<std::string> (*find_damage)(std::string_view file) = nullptr;
};

constexpr FileKind file_kinds[] = {
    {"\x89PNG", "PNG", 8256, find_png_damage},
    {"\xFF\xD8", "JPEG", 1024, find_jpeg_damage},
    {"\xFF\xFF", "JPEG", 1024, find_jpeg_damage},  // With padding before its first marker.
    {"BM", "BMP", 8},
    {"GIF8", "a GIF"},
    {"RIFF", "a WebP or another RIFF file"},
    {"8BPS", "a Photoshop file"},
    {"DDS ", "a DDS file"},
    {"\xABKTX", "already a KTX file"},
    {"version https://git-lfs", "a Git LFS pointer (run `git lfs pull`)"},
};

/// TGA has no signature, so it is what remains.
constexpr FileKind tga{"", "TGA", 64};

const FileKind& kind_of(std::string_view file) {
    for (const FileKind& kind : file_kinds) {
        if (file.starts_with(kind.signature)) return kind;
    }
    return tga;
}

Error damaged(const FileKind& kind, std::string_view cause) {
    return {ErrorCode::corrupt, "the " + std::string{kind.name} + " is damaged: " + std::string{cause}};
}

Error too_large(const std::string& picture) {
    return {ErrorCode::limit_exceeded, picture + "; the limits are 32768 a side, and 16384 x 16384 in all"};
}

Error explain(const FileKind& kind, const stb::Decoded& decoded) {
    if (decoded.failure == "too large") return too_large("the picture has too many pixels");
    if (decoded.read_past_end) return damaged(kind, "it is cut short");
    if (decoded.wanted_too_much) return damaged(kind, "it holds far more data than its size calls for");
    if (decoded.failure == "outofmem") return {ErrorCode::limit_exceeded, "there is not enough memory to decode it"};
    const std::string detail = decoded.failure.empty() ? "" : " (" + std::string{decoded.failure} + ")";
    return {ErrorCode::corrupt, "the " + std::string{kind.name} + " is damaged, or of a rare kind" + detail};
}

Result<void> check_size(const FileKind& kind, Size size, std::uint64_t file_size) {
    const std::string pixels = std::to_string(size.width) + " x " + std::to_string(size.height) + " pixels";
    if (size.width > longest_side || size.height > longest_side || size.area() > most_pixels) {
        return too_large("the picture has " + pixels);
    }
    if (size.area() == 0) return damaged(kind, "it has " + pixels);
    if (size.area() > file_size * kind.pixels_per_byte) return damaged(kind, "it is cut short of its " + pixels);
    return {};
}

/// Eight bytes a pixel at 16 bits, in whole JPEG blocks, in a buffer that grows by doubling.
std::uint64_t largest_allocation(Size size, std::uint64_t file_size) {
    return 2 * (Size{size.width + 32, size.height + 32}.area() * 8 + file_size) + (1 << 16);
}

}  // namespace

Result<SourcePicture> decode_picture(const Bytes& file) {
    if (file.empty()) return Error{ErrorCode::corrupt, "the file is empty"};
    if (file.size() > std::size_t{std::numeric_limits<std::int32_t>::max()}) {
        return Error{ErrorCode::limit_exceeded, "the picture's file is 2 GiB or more"};
    }
    const FileKind& kind = kind_of(file.text());
    const std::string not_a_picture = "not a PNG, JPEG, TGA or BMP picture";
    if (kind.pixels_per_byte == 0) {
        return Error{ErrorCode::wrong_format, "it is " + std::string{kind.name} + ", " + not_a_picture};
    }
    if (kind.find_damage != nullptr) {
        if (const std::optional<std::string> damage = kind.find_damage(file.text())) return damaged(kind, *damage);
    }
    const std::optional<stb::Header> header = stb::read_header(file);
    if (!header && &kind == &tga) return Error{ErrorCode::wrong_format, "it is " + not_a_picture};
    // Only an attempt to decode says what is wrong with a header.
    if (!header) return explain(kind, stb::decode(file, largest_allocation({}, 0)));
    if (Result<void> fits = check_size(kind, header->size, file.size()); !fits) return fits.error();

    stb::Decoded decoded = stb::decode(file, largest_allocation(header->size, file.size()));
    if (!decoded.picture.pixels || decoded.read_past_end) return explain(kind, decoded);
    return SourcePicture{*header, std::move(decoded.picture)};
}

}  // namespace larder::internal::texture

#pragma once

#include <larder/core/result.hpp>
#include <larder/ktx2/texture.hpp>

#include <algorithm>
#include <bit>
#include <string_view>

namespace larder::ktx2 {

namespace detail {

inline constexpr std::string_view identifier = "\xABKTX 20\xBB\r\n\x1A\n";
inline constexpr std::size_t header_size = 80;
inline constexpr std::size_t level_entry_size = 24;
/// Small enough that the size of a level cannot overflow.
inline constexpr std::uint32_t largest_side = 1 << 16;

inline std::uint32_t word_at(const Bytes& bytes, std::size_t offset) noexcept {
    return static_cast<std::uint32_t>(little_endian(bytes.data() + offset, 4));
}

inline Error damaged(const std::string& cause) {
    return {ErrorCode::corrupt, "the KTX2 file is damaged: " + cause};
}

inline Result<Bytes> part_of(const Bytes& file, std::uint64_t offset, std::uint64_t size, const std::string& name) {
    if (offset > file.size() || size > file.size() - offset) return damaged(name + " lies past its end");
    return file.slice(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

inline Result<void> read_shape(const Bytes& file, Texture& texture) {
    // Zero means that the texture lacks that dimension.
    const auto at_least_one = [&file](std::size_t offset) { return (std::max)(word_at(file, offset), 1U); };
    texture.format = static_cast<Format>(word_at(file, 12));
    texture.width = word_at(file, 20);
    texture.height = at_least_one(24);
    texture.depth = at_least_one(28);
    texture.layers = at_least_one(32);
    texture.faces = word_at(file, 36);
    if (texture.width == 0) return damaged("its width is zero");
    if (texture.faces != 1 && texture.faces != 6) return damaged("it has neither one face nor six");
    const std::uint64_t images = std::uint64_t{texture.depth} * texture.layers;
    if (texture.width > largest_side || texture.height > largest_side || images > largest_side) {
        return Error{ErrorCode::limit_exceeded, "the KTX2 file has over 65,536 columns, rows, or slices and layers"};
    }
    const std::uint32_t level_count = at_least_one(40);
    const std::uint32_t longest = (std::max)({texture.width, texture.height, texture.depth});
    if (level_count > static_cast<std::uint32_t>(std::bit_width(longest))) {
        return damaged("it has more levels than its size allows");
    }
    texture.levels.resize(level_count);
    return {};
}

/// The data format descriptor gives the block of any format, so a level's size can always be checked.
inline Result<Block> read_descriptor(const Bytes& file, Texture& texture) {
    const Result<Bytes> descriptor = part_of(file, word_at(file, 48), word_at(file, 52), "its format descriptor");
    if (!descriptor) return descriptor.error();
    if (descriptor->size() < 28 || word_at(*descriptor, 4) != 0) return damaged("it has no basic format descriptor");
    const auto byte_at = [&](std::size_t offset) { return std::to_integer<std::uint32_t>(descriptor->data()[offset]); };
    texture.srgb = byte_at(14) == 2;
    texture.premultiplied = (byte_at(15) & 1) != 0;
    const Block block{byte_at(16) + 1, byte_at(17) + 1, byte_at(18) + 1, byte_at(20)};
    if (block.bytes == 0 || block != block_of(texture.format).value_or(block)) {
        return damaged("its format descriptor does not fit its format");
    }
    return block;
}

inline Result<void> read_swizzle(const Bytes& file, Texture& texture) {
    const Result<Bytes> pairs = part_of(file, word_at(file, 56), word_at(file, 60), "its metadata");
    if (!pairs) return pairs.error();
    constexpr std::string_view key{"KTXswizzle\0", 11};
    for (Bytes rest = *pairs; rest.size() >= 4;) {
        const std::size_t size = word_at(rest, 0);
        if (size > rest.size() - 4) return damaged("its metadata is cut short");
        const std::string_view pair = rest.text().substr(4, size);
        if (pair.starts_with(key) && size >= key.size() + 4) texture.swizzle = pair.substr(key.size(), 4);
        rest = rest.slice(4 + (size + 3) / 4 * 4);
    }
    return {};
}

inline Result<void> read_levels(const Bytes& file, const Block& block, Texture& texture) {
    const Result<Bytes> index = part_of(file, header_size, texture.levels.size() * level_entry_size, "its level index");
    if (!index) return index.error();
    for (std::size_t number = 0; number < texture.levels.size(); ++number) {
        Level& level = texture.levels[number];
        level.width = (std::max)(texture.width >> number, 1U);
        level.height = (std::max)(texture.height >> number, 1U);
        const std::uint64_t slices = ((std::max)(texture.depth >> number, 1U) + block.depth - 1) / block.depth;
        const std::uint64_t size = block.bytes_for(level.width, level.height) * slices * texture.layers * texture.faces;

        const std::byte* entry = index->data() + number * level_entry_size;
        const std::string name = "level " + std::to_string(number);
        if (little_endian(entry + 8, 8) != size) return damaged(name + " has the wrong size");
        Result<Bytes> bytes = part_of(file, little_endian(entry, 8), size, name);
        if (!bytes) return bytes.error();
        level.bytes = *std::move(bytes);
    }
    return {};
}

}  // namespace detail

/// Whether `file` starts as a KTX2 file does. It tells a cooked picture from an uncooked one. Any thread.
inline bool is_ktx2(const Bytes& file) noexcept {
    return file.text().starts_with(detail::identifier);
}

/// Reads the header, and checks that each level is whole. No pixel is copied or touched. A supercompressed file is
/// `unsupported`. Any thread; does not block.
inline Result<Texture> read(const Bytes& file) {
    if (!is_ktx2(file)) return Error{ErrorCode::wrong_format, "it is not a KTX2 file; does a [[cook]] table match it?"};
    if (file.size() < detail::header_size) return detail::damaged("its header is cut short");
    if (detail::word_at(file, 44) != 0) {
        return Error{ErrorCode::unsupported,
                     "the KTX2 file is supercompressed; write it plain, for the pack to compress"};
    }
    Texture texture;
    if (Result<void> shape = detail::read_shape(file, texture); !shape) return shape.error();
    const Result<detail::Block> block = detail::read_descriptor(file, texture);
    if (!block) return block.error();
    if (Result<void> swizzle = detail::read_swizzle(file, texture); !swizzle) return swizzle.error();
    if (Result<void> levels = detail::read_levels(file, *block, texture); !levels) return levels.error();
    return texture;
}

}  // namespace larder::ktx2

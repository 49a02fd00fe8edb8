#include "texture/ktx2_writer.hpp"

#include <larder/ktx2/read.hpp>

#include <cstring>
#include <initializer_list>
#include <string>

namespace larder::internal::texture {
namespace {

ktx2::Format format_of(const Ktx2Description& description) {
    using enum ktx2::Format;
    if (description.encoding == Encoding::bc1) return description.srgb ? bc1_srgb : bc1;
    if (description.encoding == Encoding::bc3) return description.srgb ? bc3_srgb : bc3;
    return description.srgb ? rgba8_srgb : rgba8;
}

/// Appends each number in `width` bytes, least significant first.
void append(std::string& out, std::size_t width, std::initializer_list<std::uint64_t> numbers) {
    for (const std::uint64_t number : numbers) {
        for (std::size_t byte = 0; byte < width; ++byte) out += static_cast<char>(number >> (8 * byte));
    }
}

void append_sample(std::string& out, std::uint64_t first_bit, std::uint64_t bits, std::uint64_t channel) {
    append(out, 2, {first_bit});
    append(out, 1, {bits - 1, channel});
    append(out, 4, {0, 0, bits == 8 ? 0xFFU : 0xFFFFFFFFU});  // Its position, and its lowest and highest value.
}

/// The basic descriptor block of the Khronos Data Format Specification 1.3.
std::string format_descriptor(const Ktx2Description& description, const ktx2::detail::Block& block) {
    constexpr std::uint64_t rgbsda_model = 1, bc1_model = 128, bc3_model = 130;
    constexpr std::uint64_t version = 2, bt709_primaries = 1, linear_transfer = 1, srgb_transfer = 2;
    constexpr std::uint64_t alpha_channel = 15, stays_linear = 0x10;
    const std::uint64_t alpha = alpha_channel | (description.srgb ? stays_linear : 0);

    std::string samples;
    std::uint64_t model = rgbsda_model;
    if (description.encoding == Encoding::rgba8) {
        for (const std::uint64_t channel : {0, 1, 2}) append_sample(samples, channel * 8, 8, channel);
        append_sample(samples, 24, 8, alpha);
    } else if (description.encoding == Encoding::bc1) {
        model = bc1_model;
        append_sample(samples, 0, 64, 0);
    } else {
        model = bc3_model;
        append_sample(samples, 0, 64, alpha);
        append_sample(samples, 64, 64, 0);
    }
    const std::uint64_t block_size = 24 + samples.size();
    std::string out;
    append(out, 4, {4 + block_size, 0});
    append(out, 2, {version, block_size});
    append(out, 1, {model, bt709_primaries, description.srgb ? srgb_transfer : linear_transfer});
    append(out, 1, {description.premultiplied ? 1U : 0U, block.width - 1, block.height - 1, 0, 0});
    append(out, 8, {block.bytes});
    return out + samples;
}

/// The keys must be in order. No version is named, so that a new release leaves the bytes as they were.
std::string metadata(const Ktx2Description& description) {
    std::string out;
    const auto add = [&out](const std::string& key, const std::string& value) {
        append(out, 4, {key.size() + value.size() + 2});
        out += key + '\0' + value + '\0';
        out.resize((out.size() + 3) / 4 * 4);
    };
    if (!description.has_alpha) add("KTXswizzle", "rgb1");
    add("KTXwriter", "Larder");
    return out;
}

}  // namespace

Ktx2Writer::Ktx2Writer(const Ktx2Description& description) {
    const ktx2::Format format = format_of(description);
    const ktx2::detail::Block block = *ktx2::detail::block_of(format);
    const std::string descriptor = format_descriptor(description, block), pairs = metadata(description);
    const std::size_t count = description.levels.size();
    const std::size_t descriptor_at = ktx2::detail::header_size + count * ktx2::detail::level_entry_size;
    const std::size_t pairs_at = descriptor_at + descriptor.size();
    const std::size_t levels_at = (pairs_at + pairs.size() + block.bytes - 1) / block.bytes * block.bytes;

    std::vector<std::size_t> sizes;
    std::size_t file_size = levels_at;
    for (const Size level : description.levels) {
        file_size += sizes.emplace_back(static_cast<std::size_t>(block.bytes_for(level.width, level.height)));
    }
    file_ = ByteBuffer{file_size};

    std::string head{ktx2::detail::identifier};
    const Size size = description.levels.front();
    append(head, 4, {static_cast<std::uint64_t>(format), 1, size.width, size.height});
    append(head, 4, {0, 0, 1, count, 0});  // No depth, no layers, one face, and no supercompression.
    append(head, 4, {descriptor_at, descriptor.size(), pairs_at, pairs.size()});
    append(head, 8, {0, 0});
    // The index lists the largest level first, and the file holds it last.
    std::size_t offset = file_size;
    for (const std::size_t level_size : sizes) {
        offset -= level_size;
        append(head, 8, {offset, level_size, level_size});
        levels_.push_back(file_.span().subspan(offset, level_size));
    }
    head += descriptor + pairs;
    head.resize(levels_at);
    std::memcpy(file_.data(), head.data(), head.size());
}

}  // namespace larder::internal::texture

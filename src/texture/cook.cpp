#include "texture/cook.hpp"

#include "texture/decode.hpp"
#include "texture/ktx2_writer.hpp"
#include "texture/pixels.hpp"

#include <algorithm>
#include <cstring>

namespace larder::internal::texture {
namespace {

/// Keeps the proportions, and never enlarges.
Size fit_within(Size size, std::uint64_t max_size) {
    const std::uint64_t longest = std::max(size.width, size.height);
    if (max_size == 0 || longest <= max_size) return size;
    const auto scaled = [&](std::uint64_t side) {
        return static_cast<std::uint32_t>(std::max<std::uint64_t>((side * max_size + longest / 2) / longest, 1));
    };
    return {scaled(size.width), scaled(size.height)};
}

std::vector<Size> level_sizes(Size size, bool mips) {
    std::vector<Size> sizes{size};
    while (mips && size != Size{1, 1}) {
        size = {std::max(size.width / 2, 1U), std::max(size.height / 2, 1U)};
        sizes.push_back(size);
    }
    return sizes;
}

Ktx2Description describe(const SourcePicture& source, const Settings& settings) {
    const bool opaque = is_opaque(source.picture);
    const Encoding blocks = opaque ? Encoding::bc1 : Encoding::bc3;
    return {.encoding = settings.bc ? blocks : Encoding::rgba8,
            .levels = level_sizes(fit_within(source.picture.size, settings.max_size), settings.mips),
            .srgb = settings.srgb,
            .premultiplied = settings.premultiply,
            .has_alpha = source.header.has_alpha || !opaque};
}

void write_level(Picture picture, const Ktx2Description& description, std::span<std::byte> into) {
    if (description.premultiplied) premultiply(picture, description.srgb);
    if (description.encoding == Encoding::rgba8) {
        std::memcpy(into.data(), picture.pixels.get(), into.size());
    } else {
        compress(picture, description.encoding == Encoding::bc3, into);
    }
}

}  // namespace

Result<CookedPicture> cook_picture(const Bytes& file, const Settings& settings,
                                   const std::function<bool()>& cancelled) {
    Result<SourcePicture> source = decode_picture(file);
    if (!source) return source.error();
    std::vector<std::string> warnings;
    if (source->header.has_16_bits && !settings.bc) warnings.emplace_back("its 16 bits a channel are cut to 8");

    const Ktx2Description description = describe(*source, settings);
    const std::vector<Size>& sizes = description.levels;
    Picture level = std::move(source->picture);
    if (level.size != sizes.front()) level = stb::resize(level, sizes.front(), stb::Filter::mitchell, settings.srgb);

    Ktx2Writer writer{description};
    for (std::size_t number = 0; number < sizes.size(); ++number) {
        if (cancelled && cancelled()) return Error{ErrorCode::cancelled};
        if (!level.pixels) return Error{ErrorCode::limit_exceeded, "there is not enough memory to resize it"};
        // The next level comes from this one before it is premultiplied or compressed.
        Picture next;
        if (number + 1 < sizes.size()) next = stb::resize(level, sizes[number + 1], stb::Filter::box, settings.srgb);
        write_level(std::exchange(level, std::move(next)), description, writer.level(number));
    }
    return CookedPicture{std::move(writer).finish(), std::move(warnings)};
}

}  // namespace larder::internal::texture

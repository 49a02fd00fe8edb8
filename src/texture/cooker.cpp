#include "texture/cook.hpp"
#include "texture/stb.hpp"

#include <larder/texture.hpp>

namespace larder {
namespace internal::texture {
namespace {

/// Raise this whenever the same file and settings would give other bytes.
constexpr std::uint32_t revision = 1;

Result<Cooked> cook_texture(CookContext& context) {
    const std::int64_t max_size = context.setting<std::int64_t>("max_size");
    if (max_size < 0) {
        return Error{ErrorCode::invalid_content,
                     "max_size is " + std::to_string(max_size) + "; give a number of pixels, or 0 for no limit"};
    }
    const Settings settings{.bc = context.setting<std::string>("format") == "bc",
                            .mips = context.setting<bool>("mips"),
                            .srgb = context.setting<bool>("srgb"),
                            .premultiply = context.setting<bool>("premultiply"),
                            .max_size = static_cast<std::uint64_t>(max_size)};
    Result<CookedPicture> cooked = cook_picture(context.bytes(), settings, [&context] { return context.cancelled(); });
    if (!cooked) return cooked.error();
    for (std::string& warning : cooked->warnings) context.warn(std::move(warning));
    return Cooked{.bytes = std::move(cooked->ktx2), .format = "ktx2"};
}

}  // namespace
}  // namespace internal::texture

Cooker texture_cooker() {
    using namespace internal::texture;
    return {.name = "texture",
            .cook = cook_texture,
            .version = revision * 10 + stb::resizer_generation(),
            .settings = {{"format", std::string{"rgba"}, {"rgba", "bc"}},
                         {"mips", false},
                         {"srgb", false},
                         {"premultiply", false},
                         {"max_size", std::int64_t{0}}},
            .bytes_only = true};
}

}  // namespace larder

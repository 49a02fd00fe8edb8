// The input is a KTX2 file. Whatever is accepted must lie within it, and decode.
#include <larder/ktx2.hpp>

namespace {

void check(bool condition, const char* what) {
    if (!condition) larder::detail::abort_with(what);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace larder;
    const Bytes file{std::as_bytes(std::span{data, size}), nullptr};
    const Result<ktx2::Texture> texture = ktx2::read(file);
    if (!texture) return 0;
    check(!texture->levels.empty() && texture->swizzle.size() == 4, "a texture lacks its levels or its swizzle");
    for (const ktx2::Level& level : texture->levels) {
        check(!level.bytes.empty(), "a level is empty");
        check(level.bytes.begin() >= file.begin() && level.bytes.end() <= file.end(), "a level is outside the file");
        const Result<Bytes> pixels = ktx2::decode(texture->format, level);
        check(pixels ? pixels->size() == std::size_t{4} * level.width * level.height
                     : pixels.error().code() == ErrorCode::unsupported,
              "a level that was read does not decode to its size");
    }
    return 0;
}

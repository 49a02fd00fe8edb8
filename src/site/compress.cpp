#include "site/frames.hpp"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <memory>

namespace larder::internal::site {

Result<std::vector<std::byte>> compress_frame(ByteSpan plain, ByteSpan prefix, int level) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context{ZSTD_createCCtx(), ZSTD_freeCCtx};
    if (!context) return Error{ErrorCode::limit_exceeded, "there is no memory to compress with"};
    const auto set = [&](ZSTD_cParameter parameter, int value) {
        ZSTD_CCtx_setParameter(context.get(), parameter, value);
    };
    set(ZSTD_c_compressionLevel, level);
    set(ZSTD_c_contentSizeFlag, 0);
    if (!prefix.empty()) {
        // The level's own window and tables would forget the start of a long prefix.
        const std::size_t span = prefix.size() + plain.size();
        set(ZSTD_c_windowLog, std::clamp(static_cast<int>(std::bit_width(span)), 10, 30));
        if (span > std::size_t{1} << 20) set(ZSTD_c_enableLongDistanceMatching, 1);
        ZSTD_CCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    }
    std::vector<std::byte> frame(ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), plain.data(), plain.size());
    if (ZSTD_isError(size)) {
        return Error{ErrorCode::limit_exceeded, std::string{"cannot compress: "} + ZSTD_getErrorName(size)};
    }
    frame.resize(size);
    frame.shrink_to_fit();
    return frame;
}

Result<std::vector<std::byte>> pack_up(ByteSpan plain, ByteSpan prefix) {
    const int level = plain.size() + prefix.size() <= std::size_t{16} << 20 ? 19 : 9;
    const Result<std::vector<std::byte>> frame = compress_frame(plain, prefix, level);
    if (!frame) return frame.error();
    WireWriter writer;
    writer.number(plain.size());
    writer.raw(*frame);
    return std::move(writer).take();
}

}  // namespace larder::internal::site

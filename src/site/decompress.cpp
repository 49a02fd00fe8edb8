#include "core/text.hpp"
#include "pack/files.hpp"
#include "site/frames.hpp"

#include <zstd.h>

#include <memory>

namespace larder::internal::site {

bool decompress_frame(ByteSpan frame, ByteSpan prefix, std::span<std::byte> plain) {
    // Anything but one current frame would reach zstd's decoders for its legacy formats.
    if (frame.size() < sizeof(std::uint32_t) || pack::record_at<std::uint32_t>(frame.data()) != ZSTD_MAGICNUMBER ||
        ZSTD_findFrameCompressedSize(frame.data(), frame.size()) != frame.size()) {
        return false;
    }
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    if (!context) detail::abort_with("out of memory");
    if (!prefix.empty() && ZSTD_isError(ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size()))) return false;
    return ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), frame.data(), frame.size()) == plain.size();
}

Result<Bytes> unpack(ByteSpan packed, ByteSpan prefix, std::size_t size_limit) {
    WireReader reader{packed};
    const std::uint64_t size = reader.number();
    if (size > size_limit) {
        return Error{ErrorCode::limit_exceeded,
                     "it unpacks to " + format_size(size) + ", and the limit is " + format_size(size_limit)};
    }
    Result<ByteBuffer> plain = pack::allocate(size, nullptr);
    if (!plain) return plain.error();
    if (!reader.intact() || !decompress_frame(reader.rest(), prefix, plain->span())) {
        return Error{ErrorCode::corrupt, "damaged: it does not decompress"};
    }
    return std::move(*plain).freeze();
}

}  // namespace larder::internal::site

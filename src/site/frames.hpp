#pragma once

#include "site/wire.hpp"

#include <larder/core/bytes.hpp>

#include <vector>

// Zstandard frames that may refer to a prefix: bytes that the reader already has.
namespace larder::internal::site {

Result<std::vector<std::byte>> compress_frame(ByteSpan plain, ByteSpan prefix, int level);

/// False unless `frame` is exactly one frame, and fills `plain`.
bool decompress_frame(ByteSpan frame, ByteSpan prefix, std::span<std::byte> plain);

/// The size of `plain`, and then a frame.
Result<std::vector<std::byte>> pack_up(ByteSpan plain, ByteSpan prefix);
Result<Bytes> unpack(ByteSpan packed, ByteSpan prefix, std::size_t size_limit);

}  // namespace larder::internal::site

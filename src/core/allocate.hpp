#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include "core/text.hpp"

#include <limits>
#include <new>

namespace larder::internal {

/// A buffer, or `limit_exceeded` if there is no memory for it. The error names no file.
inline Result<ByteBuffer> allocate(std::uint64_t size, std::pmr::memory_resource* memory) {
    const auto no_memory = [size] {
        return Error{ErrorCode::limit_exceeded, "there is no memory for " + format_size(size) + " in one piece"};
    };
    if (size > std::numeric_limits<std::size_t>::max() / 2) return no_memory();
#ifdef __cpp_exceptions
    try {
        return ByteBuffer{static_cast<std::size_t>(size), memory};
    } catch (const std::bad_alloc&) {
        return no_memory();
    }
#else
    return ByteBuffer{static_cast<std::size_t>(size), memory};
#endif
}

}  // namespace larder::internal

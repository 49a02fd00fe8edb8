#pragma once

#include <cstdint>

namespace larder {

/// How the assets of a bundle are compressed.
enum class Codec : std::uint8_t {
    none,  ///< Stored as they are, and read with no copy.
    lz4,   ///< The fastest to read.
    zstd,  ///< The smallest.
};

}  // namespace larder

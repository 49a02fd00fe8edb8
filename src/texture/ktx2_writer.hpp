#pragma once

#include "texture/picture.hpp"

#include <larder/core/bytes.hpp>

#include <vector>

namespace larder::internal::texture {

enum class Encoding { rgba8, bc1, bc3 };

struct Ktx2Description {
    Encoding encoding = Encoding::rgba8;
    std::vector<Size> levels;  ///< Largest first.
    bool srgb = false;
    bool premultiplied = false;
    bool has_alpha = true;
};

/// A KTX2 file that is whole but for its levels, which the caller writes in place.
class Ktx2Writer {
public:
    explicit Ktx2Writer(const Ktx2Description& description);

    std::span<std::byte> level(std::size_t number) const { return levels_[number]; }

    Bytes finish() && { return std::move(file_).freeze(); }

private:
    ByteBuffer file_{0};
    std::vector<std::span<std::byte>> levels_;
};

}  // namespace larder::internal::texture

#pragma once

#include <larder/core/bytes.hpp>
#include <larder/core/result.hpp>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace larder::internal::texture {

struct Settings {
    bool bc = false;
    bool mips = false;
    bool srgb = false;
    bool premultiply = false;
    std::uint64_t max_size = 0;  ///< Zero for no limit.
};

struct CookedPicture {
    Bytes ktx2;
    std::vector<std::string> warnings;
};

/// A picture's file as KTX2. `cancelled`, if given, is asked between the steps.
Result<CookedPicture> cook_picture(const Bytes& file, const Settings& settings,
                                   const std::function<bool()>& cancelled = {});

}  // namespace larder::internal::texture

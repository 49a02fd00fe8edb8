#pragma once

#include "core/platform/files.hpp"

namespace larder::internal {

/// How many more bytes this user may write under `folder`. Nothing if the system does not say.
inline std::optional<std::uint64_t> free_space([[maybe_unused]] const std::string& folder) {
#ifdef __EMSCRIPTEN__
    return std::nullopt;  // Its file systems answer with a constant.
#else
    std::error_code failure;
    const std::filesystem::space_info space = std::filesystem::space(to_native(folder), failure);
    if (failure || space.capacity == 0) return std::nullopt;
    return space.available;
#endif
}

}  // namespace larder::internal

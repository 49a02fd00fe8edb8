#pragma once

#include "pack/games.hpp"

#include <fstream>

namespace larder::bench {

/// Writes a `larder.toml` that cooks the pictures to `format`.
inline void write_cook_config(const std::string& path, const std::string& format,
                              const std::string& files = "**/*.png") {
    std::ofstream{path} << "[[cook]]\nfiles = '" << files << "'\nwith = 'texture'\nsettings = { format = '" << format
                        << "' }\n";
}

inline double mebibytes(std::uint64_t bytes) {
    return static_cast<double>(bytes) / (1 << 20);
}

}  // namespace larder::bench

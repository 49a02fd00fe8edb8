#pragma once

#include "pack/games.hpp"

#include <filesystem>
#include <fstream>

namespace larder::bench {

struct Measured {
    double seconds = 0;
    double peak_mib = 0;
    std::size_t assets = 0;
    std::size_t warnings = 0;
    double cpu_seconds = 0;
};

/// A clean build into `scratch / "pack"`, in a process of its own.
inline Measured measure_build(const std::string& content, const Scratch& scratch, int threads) {
    std::filesystem::remove_all(scratch / "pack");
    run_command(shell_word(MEASURE_BUILD) + ' ' + shell_word(content) + ' ' + shell_word(scratch / "pack") + ' ' +
                std::to_string(threads) + " >" + shell_word(scratch / "figures"));
    Measured measured;
    std::ifstream figures{scratch / "figures"};
    figures >> measured.seconds >> measured.peak_mib >> measured.assets >> measured.warnings >> measured.cpu_seconds;
    require(!figures.fail(), "the build printed its figures");
    measured.peak_mib /= 1024;
    return measured;
}

}  // namespace larder::bench

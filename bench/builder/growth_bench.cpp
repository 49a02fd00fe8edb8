// How a build's memory grows with the size of a file.
#include "measured_build.hpp"

#include <larder/pack.hpp>

#include <filesystem>
#include <fstream>

namespace larder::bench {
namespace {

void peak_memory() {
    const Scratch scratch{"memory"};
    report_at_most("SuperTux: peak memory of packing, 32 threads",
                   measure_build(supertux.folder(), scratch, 32).peak_mib, "MiB", 256);

    // A sparse file, with words at its far end to read back.
    constexpr std::uint64_t gap = std::uint64_t{5} << 30;
    std::filesystem::create_directory(scratch / "content");
    std::ofstream{scratch / "content/film.bin"}.seekp(static_cast<std::streamoff>(gap)) << "the end";
    report_at_most("A file of 5 GiB: peak memory of packing, 2 threads",
                   measure_build(scratch / "content", scratch, 2).peak_mib, "MiB", 256);
    require(must(must(open_pack(scratch / "pack"))->read_now("film.bin", {gap})).bytes.text() == "the end",
            "the end of the file is in the pack");
}

const Case memory_case{"builder/memory", peak_memory};

}  // namespace
}  // namespace larder::bench

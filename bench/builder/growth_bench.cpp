// How a build's time and memory grow with the size of a file, and with the number of files.
#include "pack/games.hpp"

#include <larder/pack.hpp>

#include <filesystem>
#include <fstream>

namespace larder::bench {
namespace {

struct Measured {
    double seconds = 0;
    double peak_mib = 0;
    std::size_t assets = 0;
    std::size_t warnings = 0;
};

/// A clean build into `scratch / "pack"`.
Measured measure_build(const std::string& content, const Scratch& scratch, int threads) {
    std::filesystem::remove_all(scratch / "pack");
    run_command(shell_word(MEASURE_BUILD) + ' ' + shell_word(content) + ' ' + shell_word(scratch / "pack") + ' ' +
                std::to_string(threads) + " >" + shell_word(scratch / "figures"));
    Measured measured;
    std::ifstream figures{scratch / "figures"};
    figures >> measured.seconds >> measured.peak_mib >> measured.assets >> measured.warnings;
    require(!figures.fail(), "the build printed its figures");
    measured.peak_mib /= 1024;
    return measured;
}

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

/// Ten files: a glTF model, a Tiled map and an OBJ model with what each refers to. All also use one common image.
void write_prop(const std::string& folder, const std::string& name) {
    const auto write = [&](const char* extension, const std::string& text) {
        std::ofstream{folder + '/' + name + extension} << text;
    };
    write(".gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 8, "uri": ")" + name +
                       R"(.bin"}], "images": [{"uri": "../common.png"}, {"uri": ")" + name + R"(.skin.png"}]})");
    write(".tmx", R"(<map version="1.10"><tileset firstgid="1" source=")" + name + R"(.tsx"/></map>)");
    write(".tsx", R"(<tileset name="tiles"><image source=")" + name + R"(.tiles.png"/></tileset>)");
    write(".obj", "mtllib " + name + ".mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write(".mtl", "newmtl paint\nmap_Kd " + name + ".paint.png\nmap_Ks ../common.png\n");
    for (const char* leaf : {".bin", ".skin.png", ".tiles.png", ".paint.png", ".txt"}) write(leaf, name + leaf);
}

/// A thousand files to a folder.
void write_props(const std::string& content, std::size_t files) {
    for (std::size_t prop = 0; prop < files / 10; ++prop) {
        const std::string folder = content + "/zone" + std::to_string(prop / 100);
        std::filesystem::create_directories(folder);
        write_prop(folder, "prop" + std::to_string(prop));
    }
    std::ofstream{content + "/common.png"} << "common";
}

void many_files() {
    const Scratch scratch{"many"};
    const auto contender = [&](std::size_t files, double& peak_mib) {
        const std::string content = scratch / std::to_string(files);
        write_props(content, files);
        return [&, files, content] {
            const Measured measured = measure_build(content, scratch, 2);
            require(measured.assets == files + 1 && measured.warnings == 0, "every file and reference was found");
            const std::shared_ptr<Source> pack = must(open_pack(scratch / "pack"));
            for (const char* address : {"zone0/prop0.gltf", "zone0/prop0.tmx", "zone0/prop0.obj"}) {
                require(!must(pack->edges(address)).empty(), std::string{address} + " was scanned");
            }
            peak_mib = measured.peak_mib;
            return measured.seconds;
        };
    };
    double few_mib = 0;
    double many_mib = 0;
    const auto times = interleaved_medians(5, {contender(10'000, few_mib), contender(100'000, many_mib)});
    report_at_most("Pack 100,000 scanned files: time", times[1], "s");
    report_at_most("Pack 100,000 scanned files: peak memory", many_mib, "MiB");
    report_at_most("Pack 100,000 scanned files: growth in time", times[1] / times[0], "x 10,000 files", 12);
    report_at_most("Pack 100,000 scanned files: growth in memory", many_mib / few_mib, "x 10,000 files", 12);
}

const Case memory_case{"builder/memory", peak_memory};
const Case many_files_case{"builder/many-files", many_files};

}  // namespace
}  // namespace larder::bench

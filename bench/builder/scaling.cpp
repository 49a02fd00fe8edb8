// How a build's time and memory grow with the number of files that it scans.
#include "measured_build.hpp"

#include <larder/pack.hpp>

namespace larder::bench {
namespace {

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

/// Makes each folder a bundle that names only its models and maps, and gives it references that must be recovered.
void add_plan(const std::string& content, std::size_t files) {
    std::ofstream config{content + "/larder.toml"};
    config << "share_duplicates = true\nallow_missing = ['*.mtl']\n";
    for (std::size_t prop = 0; prop < files / 10; ++prop) {
        const std::string zone = "zone" + std::to_string(prop / 100);
        const std::string name = "prop" + std::to_string(prop);
        if (prop % 100 == 0) {
            config << "[[bundle]]\nname = '" << zone << "'\ninclude = ['" << zone << "/*.{gltf,tmx,obj}']\n";
        }
        std::ofstream{std::filesystem::path{content} / zone / (name + ".mtl"), std::ios::app} << "bump C:/art/" << name
                                                                                              << ".txt\n";
    }
}

void many_files(const std::string& title, bool planned) {
    const Scratch scratch{"many"};
    const auto contender = [&](std::size_t files, double& peak_mib) {
        const std::string content = scratch / std::to_string(files);
        write_props(content, files);
        if (planned) add_plan(content, files);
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
    report_at_most(title + ": time", times[1], "s");
    report_at_most(title + ": peak memory", many_mib, "MiB");
    report_at_most(title + ": growth in time", times[1] / times[0], "x 10,000 files", 12);
    report_at_most(title + ": growth in memory", many_mib / few_mib, "x 10,000 files", 12);
}

const Case many_files_case{"builder/many-files", [] { many_files("Pack 100,000 scanned files", false); }};
const Case many_planned_case{"builder/many-planned", [] { many_files("Pack 100,000 files by larder.toml", true); }};

}  // namespace
}  // namespace larder::bench

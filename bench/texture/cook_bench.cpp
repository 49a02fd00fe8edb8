// Cooking and packing SuperTux with empty caches, and again after one picture changes.
#include "builder/measured_build.hpp"
#include "texture/cooked_game.hpp"

#include <larder/pack.hpp>
#include <larder/texture.hpp>

#include <stb_image_write.h>

#include <algorithm>
#include <thread>

namespace larder::bench {
namespace {

/// Saves a picture of 256 × 256 that differs, even as BC, from the one before.
void save_new_picture(const std::string& path) {
    static std::uint32_t version = 0;
    std::vector<std::uint32_t> pixels(std::size_t{256} * 256, 0xFF000000U + 16 * ++version);
    require(stbi_write_png(path.c_str(), 256, 256, 4, pixels.data(), 0) != 0, "a picture is saved");
}

/// The picture is in `images`, which is the largest bundle of pictures and has to be written again.
void cook_game(const std::string& format, const std::string& title) {
    namespace fs = std::filesystem;
    const Scratch scratch{"cook"};
    const std::string content = scratch / "content", picture = content + "/images/changing.png";
    fs::copy(supertux.folder(), content, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
    write_cook_config(content + "/larder.toml", format);
    save_new_picture(picture);

    const unsigned cores = std::max(std::thread::hardware_concurrency(), 1U);
    Measured full;
    const auto clean = [&] {
        fs::remove_all(content + "/.larder");
        full = measure_build(content, scratch, static_cast<int>(cores));
        return full.seconds;
    };
    const auto one_changed = [&] {
        save_new_picture(picture);
        BuildOptions options{.on_warning = [](const Error&) {}};
        options.cook.cookers = {texture_cooker()};
        return seconds(
            [&] { require(must(build_pack(content, scratch / "pack", options)).changed, "the pack changed"); });
    };
    const auto times = interleaved_medians(1, {clean, one_changed});

    std::uint64_t largest = 0, total = 0;
    must(open_pack(scratch / "pack"))->list([&](const AssetInfo& asset) {
        if (asset.cooker.empty()) return;
        largest = std::max(largest, asset.size);
        total += asset.size;
    });
    const std::string work = "SuperTux: cook to " + title + ", ";
    report_speedup(work + "one picture changed", times[1], "a full build", times[0], 20);
    report_at_most(work + "idle part of " + std::to_string(cores) + " cores",
                   1 - full.cpu_seconds / full.seconds / cores, "", 0.2);
    report_at_most(work + "peak memory", full.peak_mib, "MiB");
    report_at_most(work + "largest product", mebibytes(largest), "MiB");
    report_at_most(work + "all products", mebibytes(total), "MiB");
}

const Case cook_case{"texture/cook", [] {
                         cook_game("rgba", "RGBA");
                         cook_game("bc", "BC");
                     }};

}  // namespace
}  // namespace larder::bench

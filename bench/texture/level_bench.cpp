// What a player waits for: from mounting to one level's pictures in a staging buffer, on two threads.
#include "pack/physfs_zip.hpp"
#include "texture/cooked_game.hpp"

#include <larder/assets.hpp>
#include <larder/ktx2.hpp>
#include <larder/pack.hpp>
#include <larder/texture.hpp>

#include <stb_image.h>

#include <atomic>

namespace larder::bench {
namespace {

/// Copies pixels as an upload would, and adds them up. Any thread.
class Staging {
public:
    void upload(std::span<const std::byte> pixels) {
        thread_local std::vector<std::byte> buffer;
        buffer.assign(pixels.begin(), pixels.end());
        sum_ += sum_bytes(buffer);
    }

    std::uint64_t sum() const { return sum_; }

private:
    std::atomic<std::uint64_t> sum_ = 0;
};

void stage_from_pack(const std::string& pack, const std::vector<std::string>& pictures, Staging& staging) {
    struct Staged {};
    Assets assets{{.workers = 2}};
    must(assets.mount(open_pack(pack)));
    assets.add_loader<Staged>("**/*.png", [&](DecodeContext& file) {
        staging.upload(must(ktx2::read(file.bytes())).levels.front().bytes);
        return Staged{};
    });
    require(static_cast<bool>(assets.wait(assets.load_group<Staged>({.addresses = pictures}))), "the level loads");
}

void stage_from_zip(const std::string& file, const std::vector<std::string>& pictures, Staging& staging) {
    const MountedZip zip{file};
    share_among_threads(2, pictures.size(), [&](std::size_t index) {
        const Bytes png = zip.read(pictures[index]);
        int width = 0, height = 0, channels = 0;
        stbi_uc* rgba = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.data()),
                                              static_cast<int>(png.size()), &width, &height, &channels, 4);
        require(rgba != nullptr, "stb_image decodes each picture");
        staging.upload(std::as_bytes(std::span{rgba, std::size_t{4} * width * height}));
        stbi_image_free(rgba);
    });
}

void measure_level() {
    const Scratch scratch{"level"};
    const std::string pack = scratch / "pack";
    const std::string glob = std::string{forest_level} + "/**/*.png";
    write_cook_config(scratch / "larder.toml", "rgba", glob);
    BuildOptions options{.codec = Codec::lz4, .config = scratch / "larder.toml", .on_warning = [](const Error&) {}};
    options.cook = {.cookers = {texture_cooker()}, .cache = scratch / "cache"};
    must(build_pack(supertux.folder(), pack, options));
    const std::vector<std::string> pictures = addresses_in(pack, glob);
    const std::string zip = zip_of(supertux, Media::stored);
    report_at_most("A level's pictures", static_cast<double>(pictures.size()), "files");

    std::uint64_t sum = 0;
    for (const bool cold : {false, true}) {
        const auto contender = [&](auto stage, const std::string& file) {
            return [&, stage, cold] {
                if (cold) drop_from_cache(file);
                Staging staging;
                const Cost cost = cost_of([&] { stage(file, pictures, staging); });
                require(sum == 0 || sum == staging.sum(), "both give the same pixels");
                sum = staging.sum();
                return cost;
            };
        };
        const std::vector<Cost> costs =
            interleaved_costs(9, {contender(stage_from_pack, pack), contender(stage_from_zip, zip)});
        report_speedup(std::string{"A level's pictures, RGBA and LZ4, "} + (cold ? "cold" : "warm"), costs[0].wall,
                       "PhysicsFS and stb_image", costs[1].wall);
    }
}

const Case level_pictures_case{"texture/level", measure_level};

}  // namespace
}  // namespace larder::bench

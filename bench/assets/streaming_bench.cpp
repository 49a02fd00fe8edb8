// A game's frames while all of SuperTux's images stream in and out again.
#include "pack/games.hpp"

#include <larder/assets.hpp>
#include <larder/pack.hpp>

#include <stb_image.h>
#include <algorithm>
#include <thread>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

using Pixels = std::unique_ptr<unsigned char, decltype(&std::free)>;

/// Memory of its own stands in for the GPU's.
struct Texture {
    explicit Texture(Pixels copy) : pixels(std::move(copy)) {}
    Texture(Texture&&) noexcept = default;
    ~Texture() {
        if (pixels) free_on_worker(std::move(pixels));
    }

    Pixels pixels;
};

struct Upload {
    Pixels decoded{nullptr, std::free};
    std::size_t size = 0;
    Pixels copy{nullptr, std::free};
    std::size_t copied = 0;
};

Result<Upload> decode_png(DecodeContext& file) {
    int width = 0;
    int height = 0;
    Upload upload;
    upload.decoded.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.bytes().data()),
                                               static_cast<int>(file.bytes().size()), &width, &height, nullptr, 4));
    if (!upload.decoded) return Error{ErrorCode::invalid_content, "not an image"};
    upload.size = std::size_t{4} * static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
    upload.copy.reset(static_cast<unsigned char*>(std::malloc(upload.size)));
    file.set_cost(upload.size);
    return upload;
}

Step<Texture> copy_a_slice(Upload& upload, FinishContext& /*context*/) {
    const std::size_t slice = std::min<std::size_t>(upload.size - upload.copied, 64 << 10);
    std::copy_n(upload.decoded.get() + upload.copied, slice, upload.copy.get() + upload.copied);
    upload.copied += slice;
    if (upload.copied < upload.size) return again;
    free_on_worker(std::move(upload.decoded));
    return Texture{std::move(upload.copy)};
}

void measure_streaming() {
    const Scratch scratch{"streaming"};
    pack_quietly(supertux.folder(), scratch.path());
    Assets assets;
    must(assets.mount(open_pack(scratch.path())));
    assets.add_loader<Texture>("*.png", decode_png, copy_a_slice);

    std::vector<double> busy_ms;
    const auto play_until = [&](const auto& done) {
        while (!done()) {
            UpdateReport report;
            const double time = seconds([&] { report = assets.update({.budget = 1ms}); });
            if (report.steps > 0 || report.out_of_budget) busy_ms.push_back(time * 1000);
            std::this_thread::sleep_for(3ms);
        }
    };
    Group images = assets.load_group<Texture>({.glob = "*.png"});
    play_until([&] { return !images.pending(); });
    require(images.ready(), "every image loads");
    const AssetStats full = assets.stats();
    images.release_now();
    play_until([&] { return assets.stats().resident == 0; });

    report_at_most("Streaming " + std::to_string(full.resident) + " PNGs: decoded",
                   static_cast<double>(full.resident_bytes >> 20U), "MiB");
    report_at_most("Streaming: 99th percentile of the busy updates", percentile(busy_ms, 0.99), "x the 1 ms budget",
                   1.25);
    report_at_most("Streaming: the longest update", percentile(busy_ms, 1), "x the 1 ms budget");
}

const Case streaming_case{"assets/streaming", measure_streaming};

}  // namespace
}  // namespace larder::bench

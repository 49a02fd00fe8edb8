// All of SuperTux's PNGs into a staging buffer, on one thread. Each side mounts, loads and unmounts.
#include "core/platform/files.hpp"
#include "texture/cooked_game.hpp"

#include <larder/assets.hpp>
#include <larder/ktx2.hpp>
#include <larder/pack.hpp>
#include <larder/texture.hpp>

#include <physfs.h>
#include <stb_image.h>

#include <cstring>
#include <ctime>
#include <filesystem>

namespace larder::bench {
namespace {

using Pixels = std::span<const std::byte>;
using Upload = std::function<void(Pixels)>;
/// Gives each picture's pixels or blocks to an `Upload`.
using Loader = std::function<void(const Upload&)>;
using Addresses = std::vector<std::string>;

struct Uploaded {};

void load_from_pack(const std::string& pack, const Addresses& pictures, const Upload& upload) {
    Assets assets{{.workers = 0}};
    must(assets.mount(open_pack(pack)));
    assets.add_loader<Uploaded>("**/*.png", [&](DecodeContext& file) {
        upload(must(ktx2::read(file.bytes())).levels.front().bytes);
        return Uploaded{};
    });
    std::vector<Handle<Uploaded>> handles;
    handles.reserve(pictures.size());
    for (const std::string& address : pictures) handles.push_back(assets.load<Uploaded>(address));
    for (const auto& handle : handles) require(static_cast<bool>(assets.wait(handle)), "each picture loads");
}

/// Reads each file into one reused buffer, and decodes it unless it is cooked.
void load_from_zip(const std::string& zip, const Addresses& pictures, const Upload& upload) {
    require(PHYSFS_init(nullptr) != 0 && PHYSFS_mount(zip.c_str(), nullptr, 1) != 0, "PhysicsFS mounts the zip");
    std::vector<std::byte> buffer;
    for (const std::string& address : pictures) {
        PHYSFS_File* file = PHYSFS_openRead(address.c_str());
        require(file != nullptr, "PhysicsFS opens each picture");
        const auto size = static_cast<std::size_t>(PHYSFS_fileLength(file));
        if (size > buffer.size()) buffer.resize(size);
        PHYSFS_readBytes(file, buffer.data(), size);
        PHYSFS_close(file);
        if (const Bytes bytes{{buffer.data(), size}, nullptr}; ktx2::is_ktx2(bytes)) {
            upload(must(ktx2::read(bytes)).levels.front().bytes);
            continue;
        }
        int width = 0, height = 0, channels = 0;
        stbi_uc* rgba = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(buffer.data()), static_cast<int>(size),
                                              &width, &height, &channels, 4);
        require(rgba != nullptr, "stb_image decodes each picture");
        upload(std::as_bytes(std::span{rgba, std::size_t{4} * width * height}));
        stbi_image_free(rgba);
    }
    PHYSFS_deinit();
}

std::uint64_t sum_of(const Loader& load) {
    std::uint64_t sum = 0;
    load([&sum](Pixels pixels) { sum += sum_bytes(pixels); });
    return sum;
}

/// One way to ship the game.
struct Shipment {
    std::string name;
    Loader load;
    std::uint64_t size = 0;
    double seconds = 0;
};

class Shipments {
public:
    Shipments() {
        pack_quietly(supertux.folder(), scratch_ / "uncooked");
        must(open_pack(scratch_ / "uncooked"))->list([this](const AssetInfo& asset) {
            if (asset.address.ends_with(".png")) pictures_.push_back(asset.address);
        });
    }

    Shipment png_zip() const { return zip("PhysicsFS and stb_image", supertux.folder(), ".png:.ogg:.jpg"); }

    Shipment pack(const std::string& format, Codec codec, const std::string& name) const {
        const std::string folder = scratch_ / name;
        write_cook_config(scratch_ / "larder.toml", format);
        BuildOptions options{.codec = codec, .config = scratch_ / "larder.toml", .on_warning = [](const Error&) {}};
        options.cook = {.cookers = {texture_cooker()}, .cache = scratch_ / "cache"};
        const std::uint64_t size = must(build_pack(supertux.folder(), folder, options)).size;
        return {name, [this, folder](const Upload& upload) { load_from_pack(folder, pictures_, upload); }, size};
    }

    /// Writes each of a pack's assets as a file, and gives their folder.
    std::string extract(const Shipment& packed) const {
        const std::string folder = scratch_ / (packed.name + " files");
        const std::shared_ptr<Source> source = must(open_pack(scratch_ / packed.name));
        source->list([&](const AssetInfo& asset) {
            const std::filesystem::path path = folder + '/' + asset.address;
            std::filesystem::create_directories(path.parent_path());
            const Bytes bytes = must(source->read_now(asset.address)).bytes;
            require(static_cast<bool>(internal::write_file(path.string(), bytes)), "a cooked file is written");
        });
        return folder;
    }

    /// `zip -6`, but for the files with the endings in `stored`.
    Shipment zip(const std::string& name, const std::string& folder, const std::string& stored) const {
        const std::string path = std::filesystem::absolute(scratch_ / (name + ".zip")).string();
        run_command("cd " + shell_word(folder) + " && zip -6 -r -q -D -X -n " + stored + ' ' + shell_word(path) + " .");
        return {name, [this, path](const Upload& upload) { load_from_zip(path, pictures_, upload); },
                std::filesystem::file_size(path)};
    }

private:
    Scratch scratch_{"textures"};
    Addresses pictures_;
};

/// In CPU time, the system's included, which for one thread on a warm cache is the time that passes.
void time_loads(std::vector<Shipment>& shipments) {
    std::vector<std::byte> staging;
    const Upload upload = [&staging](Pixels pixels) {
        if (pixels.size() > staging.size()) staging.resize(pixels.size());
        std::memcpy(staging.data(), pixels.data(), pixels.size());
    };
    std::vector<std::function<double()>> contenders;
    contenders.reserve(shipments.size());
    for (const Shipment& shipment : shipments) {
        contenders.emplace_back([&] {
            const std::clock_t start = std::clock();
            shipment.load(upload);
            return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        });
    }
    const std::vector<double> times = interleaved_medians(5, contenders);
    for (std::size_t index = 0; index < times.size(); ++index) shipments[index].seconds = times[index];
}

void load_pictures(const std::string& format, const std::string& title, double lz4_target, double zstd_target) {
    const Shipments shipments;
    enum Row { png, lz4, zstd, plain, deflated, stored };
    std::vector<Shipment> rows{shipments.png_zip(), shipments.pack(format, Codec::lz4, title + ", LZ4"),
                               shipments.pack(format, Codec::zstd, title + ", zstd"),
                               shipments.pack(format, Codec::none, title + ", stored")};
    const std::string cooked = shipments.extract(rows[plain]);
    rows.push_back(shipments.zip("PhysicsFS, " + title + " deflated", cooked, ".ogg:.jpg"));
    rows.push_back(shipments.zip("PhysicsFS, " + title + " stored", cooked, ".png:.ogg:.jpg"));

    const std::uint64_t sum = sum_of(rows[format == "rgba" ? png : stored].load);
    for (const Row row : {lz4, zstd, plain, deflated, stored}) {
        require(sum_of(rows[row].load) == sum, rows[row].name + " gives the same bytes");
    }
    time_loads(rows);

    const auto compare = [&](Row ours, Row peer, double target) {
        report_speedup("SuperTux: pictures, " + rows[ours].name, rows[ours].seconds, rows[peer].name,
                       rows[peer].seconds, target);
    };
    compare(lz4, png, lz4_target);
    compare(zstd, png, zstd_target);
    compare(plain, png, 0);
    for (const Row peer : {deflated, stored}) {
        for (const Row ours : {lz4, zstd, plain}) compare(ours, peer, 0);
    }
    for (const Shipment& row : rows) report_at_most("SuperTux: size, " + row.name, mebibytes(row.size), "MiB");
}

const Case rgba_case{"texture/load/rgba", [] { load_pictures("rgba", "RGBA", 8, 3.5); }};
const Case bc_case{"texture/load/bc", [] { load_pictures("bc", "BC", 25, 12); }};

}  // namespace
}  // namespace larder::bench

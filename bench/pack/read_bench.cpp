// Reading two games' content, beside PhysicsFS and loose files. Larder checks every hash; the peers check none.
#include "core/platform/files.hpp"
#include "pack/games.hpp"

#include <larder/pack.hpp>

#include <physfs.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <random>

namespace larder::bench {
namespace {

constexpr int read_rounds = 7;

/// One game as a zip archive and as packs, with the sum of its bytes as read from the loose files.
struct Shipped {
    explicit Shipped(const Game& game) : scratch("read-" + game.name), zip(game.folder() + ".zip") {
        if (!std::filesystem::exists(zip)) {
            zip_folder(game.folder(), scratch / "new.zip");
            std::filesystem::rename(scratch / "new.zip", zip);
        }
        pack_quietly(game.folder(), lz4, Codec::lz4);
        must(open_pack(lz4))->list([&](const AssetInfo& asset) {
            assets.push_back(asset);
            sum += sum_bytes(must(internal::read_file(game.folder() + '/' + asset.address)));
        });
    }

    Scratch scratch;
    std::string zip;
    std::string lz4 = scratch / "lz4";
    std::vector<AssetInfo> assets;
    std::uint64_t sum = 0;
};

/// The seconds that `read` takes, which must return `sum`.
template <class Read>
std::function<double()> timed(std::uint64_t sum, Read read) {
    return [sum, read] { return seconds([&] { require(read() == sum, "the same bytes were read"); }); };
}

class MountedZip {
public:
    explicit MountedZip(const std::string& path) {
        require(PHYSFS_init(nullptr) != 0 && PHYSFS_mount(path.c_str(), nullptr, 1) != 0, "PhysicsFS mounts the zip");
    }
    MountedZip(const MountedZip&) = delete;
    MountedZip& operator=(const MountedZip&) = delete;
    ~MountedZip() { PHYSFS_deinit(); }

    Bytes read(const std::string& address) const {
        PHYSFS_File* file = PHYSFS_openRead(address.c_str());
        if (file == nullptr) require(false, "PhysicsFS opens " + address);
        ByteBuffer buffer{static_cast<std::size_t>(PHYSFS_fileLength(file))};
        PHYSFS_readBytes(file, buffer.data(), buffer.size());
        PHYSFS_close(file);
        return std::move(buffer).freeze();
    }
};

/// Both sides mount, read each file and let it go, and unmount.
void read_all(const Game& game, double target) {
    const Shipped shipped{game};
    const auto from_pack = [&] {
        const std::shared_ptr<Source> pack = must(open_pack(shipped.lz4));
        std::uint64_t sum = 0;
        Storage bundle;
        for (const AssetInfo& asset : shipped.assets) {
            ReadData data = must(pack->read_now(asset.address));
            sum += sum_bytes(data.bytes);
            bundle = std::move(data.storage);
        }
        return sum;
    };
    const auto from_zip = [&] {
        const MountedZip zip{shipped.zip};
        std::uint64_t sum = 0;
        for (const AssetInfo& asset : shipped.assets) sum += sum_bytes(zip.read(asset.address));
        return sum;
    };
    const auto times = interleaved_medians(read_rounds, {timed(shipped.sum, from_pack), timed(shipped.sum, from_zip)});
    report_speedup(game.title + ": read all, LZ4, 1 thread", times[0], "PhysicsFS", times[1], target);
}

/// Files of up to 16 KiB, picked at random. A game holds a bundle open by having any of its assets loaded; with none
/// loaded, each read opens and closes it.
void read_small(const Game& game, double target) {
    const Shipped shipped{game};
    std::vector<AssetInfo> small = shipped.assets;
    std::erase_if(small, [](const AssetInfo& asset) { return asset.size > 16 << 10; });
    std::mt19937 random{1};
    std::vector<std::string> addresses(10'000);
    std::vector<std::string> paths;
    for (std::string& address : addresses) {
        address = small[random() % small.size()].address;
        paths.push_back(game.folder() + '/' + address);
    }

    const auto loose = [&] {
        std::uint64_t sum = 0;
        for (const std::string& path : paths) sum += sum_bytes(must(internal::read_file(path)));
        return sum;
    };
    const auto from = [&](std::shared_ptr<Source> source) {
        return [&, pack = std::move(source)] {
            std::uint64_t sum = 0;
            for (const std::string& address : addresses) sum += sum_bytes(must(pack->read_now(address)).bytes);
            return sum;
        };
    };
    const std::shared_ptr<Source> in_use = must(open_pack(shipped.lz4));
    std::map<std::string, Storage> held;
    for (const AssetInfo& asset : small) held[asset.bundle] = must(in_use->read_now(asset.address, {0, 0})).storage;

    const std::uint64_t sum = loose();
    const auto times = interleaved_medians(
        read_rounds, {timed(sum, from(in_use)), timed(sum, from(must(open_pack(shipped.lz4)))), timed(sum, loose)});
    report_speedup(game.title + ": 10,000 small reads, LZ4, bundles open", times[0], "loose files", times[2], target);
    report_speedup(game.title + ": 10,000 small reads, each opens its bundle", times[1], "loose files", times[2]);
}

const Case read_all_case{"pack/read-all", [] {
                             read_all(supertux, 16);
                             read_all(neverball, 6);
                         }};
const Case read_small_case{"pack/read-small", [] { read_small(supertux, 3.5); }};

}  // namespace
}  // namespace larder::bench

// Reading two games' content, beside PhysicsFS and loose files. Larder checks every hash; the peers check none.
#include "core/platform/files.hpp"
#include "pack/physfs_zip.hpp"

#include <larder/assets.hpp>
#include <larder/pack.hpp>

#include <algorithm>
#include <map>
#include <random>

namespace larder::bench {
namespace {

constexpr int read_rounds = 7;

/// One game as a pack, with the sum of its bytes as read from the loose files.
struct Shipped {
    Shipped(const Game& game, Codec codec) : scratch("read-" + game.name) {
        pack_quietly(game.folder(), pack, codec);
        must(open_pack(pack))->list([&](const AssetInfo& asset) {
            assets.push_back(asset);
            sum += sum_bytes(must(internal::read_file(game.folder() + '/' + asset.address)));
        });
    }

    Scratch scratch;
    std::string pack = scratch / "pack";
    std::vector<AssetInfo> assets;
    std::uint64_t sum = 0;
};

/// The seconds that `read` takes, which must return `sum`.
template <class Read>
std::function<double()> timed(std::uint64_t sum, Read read) {
    return [sum, read] { return seconds([&] { require(read() == sum, "the same bytes were read"); }); };
}

/// Both sides mount, read each file and let it go, and unmount.
void read_all(const Game& game, double target) {
    const Shipped shipped{game, Codec::lz4};
    const auto from_pack = [&] {
        const std::shared_ptr<Source> pack = must(open_pack(shipped.pack));
        std::uint64_t sum = 0;
        Storage bundle;
        for (const AssetInfo& asset : shipped.assets) {
            ReadData data = must(pack->read_now(asset.address));
            sum += sum_bytes(data.bytes);
            bundle = std::move(data.storage);
        }
        return sum;
    };
    const auto from_zip = [&](Media media) {
        return timed(shipped.sum, [&, file = zip_of(game, media)] {
            const MountedZip zip{file};
            std::uint64_t sum = 0;
            for (const AssetInfo& asset : shipped.assets) sum += sum_bytes(zip.read(asset.address));
            return sum;
        });
    };
    const auto times = interleaved_medians(
        read_rounds, {timed(shipped.sum, from_pack), from_zip(Media::stored), from_zip(Media::deflated)});
    const std::string work = game.title + ": read all, LZ4, 1 thread";
    report_speedup(work, times[0], "PhysicsFS, media stored", times[1]);
    report_speedup(work, times[0], "PhysicsFS, all deflated", times[2], target);
}

/// Files of up to 16 KiB, picked at random. Each of our runs follows one of the peer, so neither warms the other.
void read_small(const Game& game, double target) {
    const Shipped shipped{game, Codec::lz4};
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
    Assets assets;
    must(assets.mount(open_pack(shipped.pack)));
    const auto through_assets = [&] {
        std::uint64_t sum = 0;
        for (const std::string& address : addresses) sum += sum_bytes(must(assets.read(address)));
        return sum;
    };
    const std::shared_ptr<Source> pack = must(open_pack(shipped.pack));
    std::map<std::string, Storage> held;
    for (const AssetInfo& asset : small) held[asset.bundle] = must(pack->read_now(asset.address, {0, 0})).storage;
    const auto from_pack = [&] {
        std::uint64_t sum = 0;
        for (const std::string& address : addresses) sum += sum_bytes(must(pack->read_now(address)).bytes);
        return sum;
    };

    const std::uint64_t sum = loose();
    const auto times = interleaved_medians(
        21, {timed(sum, from_pack), timed(sum, loose), timed(sum, through_assets), timed(sum, loose)});
    report_speedup(game.title + ": 10,000 small reads, LZ4, bundles open", times[0], "loose files", times[1], target);
    report_speedup(game.title + ": 10,000 small reads, LZ4, by Assets::read", times[2], "loose files", times[3]);
}

/// Both sides mount, and end with every file in memory.
void load_all(const Game& game, double target) {
    const Shipped shipped{game, Codec::zstd};
    const std::vector<std::string> addresses = addresses_in(shipped.pack, "**");
    const auto checked = [&](const Loaded& loaded) {
        require(loaded.sum == shipped.sum, "the same bytes were loaded");
        return loaded.cost;
    };
    const std::vector<Cost> costs = interleaved_costs(
        read_rounds, {[&] { return checked(load_and_keep([&] { return must(open_pack(shipped.pack)); }, addresses)); },
                      [&] { return checked(read_and_keep(zip_of(game, Media::stored), addresses)); },
                      [&] { return checked(read_and_keep(zip_of(game, Media::deflated), addresses)); }});
    const std::string work = game.title + ": load all through Assets, zstd, 2 workers";
    report_speedup(work, costs[0].wall, "PhysicsFS, media stored", costs[1].wall, target);
    report_speedup(work, costs[0].wall, "PhysicsFS, all deflated", costs[2].wall);
}

const Case load_all_case{"pack/load-all", [] {
                             load_all(supertux, 3);
                             load_all(neverball, 2.5);
                         }};
const Case read_all_case{"pack/read-all", [] {
                             read_all(supertux, 16);
                             read_all(neverball, 6);
                         }};
const Case read_small_case{"pack/read-small", [] { read_small(supertux, 3.5); }};

}  // namespace
}  // namespace larder::bench

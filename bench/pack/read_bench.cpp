// Reading two games' content, beside PhysicsFS and loose files. Larder checks every hash; the peers check none.
#include "core/platform/files.hpp"
#include "pack/games.hpp"
#include "pack/physfs_zip.hpp"

#include <larder/assets.hpp>
#include <larder/pack.hpp>

#include <algorithm>
#include <atomic>
#include <map>
#include <optional>
#include <random>
#include <thread>

namespace larder::bench {
namespace {

constexpr int read_rounds = 7;

/// One game as a zip archive and as a pack, with the sum of its bytes as read from the loose files.
struct Shipped {
    Shipped(const Game& game, Codec codec) : scratch("read-" + game.name), zip(zip_of(game)) {
        pack_quietly(game.folder(), pack, codec);
        must(open_pack(pack))->list([&](const AssetInfo& asset) {
            assets.push_back(asset);
            sum += sum_bytes(must(internal::read_file(game.folder() + '/' + asset.address)));
        });
    }

    Scratch scratch;
    std::string zip;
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
    const auto from_zip = [&] {
        const MountedZip zip{shipped.zip};
        std::uint64_t sum = 0;
        for (const AssetInfo& asset : shipped.assets) sum += sum_bytes(zip.read(asset.address));
        return sum;
    };
    const auto times = interleaved_medians(read_rounds, {timed(shipped.sum, from_pack), timed(shipped.sum, from_zip)});
    report_speedup(game.title + ": read all, LZ4, 1 thread", times[0], "PhysicsFS", times[1], target);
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

struct Kept {
    Bytes bytes;
};

double load_through_assets(const Shipped& shipped) {
    Assets assets{{.workers = 2}};
    std::atomic<std::uint64_t> sum = 0;
    // Summed on the workers, as the peer sums on its threads.
    assets.add_loader<Kept>("**", [&sum](DecodeContext& context) {
        sum += sum_bytes(context.bytes());
        return Kept{context.bytes()};
    });
    std::vector<Handle<Kept>> handles;
    std::shared_ptr<Source> pack;
    const double time = seconds([&] {
        pack = must(open_pack(shipped.pack));
        must(assets.mount(pack));
        for (const AssetInfo& asset : shipped.assets) handles.push_back(assets.load<Kept>(asset.address));
        for (const Handle<Kept>& handle : handles) require(static_cast<bool>(assets.wait(handle)), "it loads");
    });
    require(sum == shipped.sum, "the same bytes were loaded");
    handles.clear();
    assets.collect();
    require(assets.stats().resident == 0 && std::ranges::none_of(pack->bundles(), &BundleInfo::open),
            "nothing is left resident or open");
    return time;
}

double load_from_zip(const Shipped& shipped) {
    std::optional<MountedZip> zip;
    std::vector<Bytes> kept(shipped.assets.size());
    std::atomic<std::uint64_t> sum = 0;
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < kept.size(); index = next++) {
            kept[index] = zip->read(shipped.assets[index].address);
            sum += sum_bytes(kept[index]);
        }
    };
    const double time = seconds([&] {
        zip.emplace(shipped.zip);
        std::thread first{work};
        std::thread second{work};
        first.join();
        second.join();
    });
    require(sum == shipped.sum, "the same bytes were loaded");
    return time;
}

/// Both sides mount, and end with every file in memory.
void load_all(const Game& game, double target) {
    const Shipped shipped{game, Codec::zstd};
    const auto times = interleaved_medians(
        read_rounds, {[&] { return load_through_assets(shipped); }, [&] { return load_from_zip(shipped); }});
    report_speedup(game.title + ": load all through Assets, zstd, 2 workers", times[0], "PhysicsFS", times[1], target);
}

const Case load_all_case{"pack/load-all", [] {
                             load_all(supertux, 5);
                             load_all(neverball, 2);
                         }};
const Case read_all_case{"pack/read-all", [] {
                             read_all(supertux, 16);
                             read_all(neverball, 6);
                         }};
const Case read_small_case{"pack/read-small", [] { read_small(supertux, 3.5); }};

}  // namespace
}  // namespace larder::bench

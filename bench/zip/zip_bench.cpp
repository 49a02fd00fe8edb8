// Reading the same zip as PhysicsFS does. Larder checks every CRC; PhysicsFS checks none.
#include "pack/games.hpp"
#include "pack/physfs_zip.hpp"

#include <larder/assets.hpp>
#include <larder/zip.hpp>

#include <atomic>
#include <ctime>
#include <thread>

namespace larder::bench {
namespace {

constexpr int zip_rounds = 5;

/// A zip, with its addresses and the sum of its bytes as the peer reads them.
struct Zipped {
    explicit Zipped(std::string file) : path(std::move(file)) {
        const MountedZip peer{path};
        must(open_zip(path))->list([&](const AssetInfo& asset) {
            addresses.push_back(asset.address);
            sum += sum_bytes(peer.read(asset.address));
        });
    }

    /// The seconds that `read` takes, which must give the sum.
    template <class Read>
    std::function<double()> timed(Read read) const {
        return [this, read] { return seconds([&] { require(read() == sum, "the same bytes were read"); }); };
    }

    /// The same in CPU time, which other programs disturb less.
    template <class Read>
    std::function<double()> cpu_timed(Read read) const {
        return [run = timed(read)] {
            const std::clock_t start = std::clock();
            run();
            return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        };
    }

    std::string path;
    std::vector<std::string> addresses;
    std::uint64_t sum = 0;
};

std::uint64_t read_with_larder(const Zipped& zip) {
    const std::shared_ptr<Source> source = must(open_zip(zip.path));
    std::uint64_t sum = 0;
    for (const std::string& address : zip.addresses) sum += sum_bytes(must(source->read_now(address)).bytes);
    return sum;
}

std::uint64_t read_with_physfs(const Zipped& zip, unsigned threads) {
    const MountedZip peer{zip.path};
    std::atomic<std::uint64_t> sum = 0;
    share_among_threads(threads, zip.addresses.size(),
                        [&](std::size_t index) { sum += sum_bytes(peer.read(zip.addresses[index])); });
    return sum;
}

/// The game's thread only updates, so the workers do all the reading.
std::uint64_t load_with_workers(const Zipped& zip, int workers) {
    struct Sum {
        std::uint64_t value;
    };
    Assets assets{{.workers = workers}};
    assets.add_loader<Sum>("**", [](DecodeContext& context) { return Sum{sum_bytes(context.bytes())}; });
    must(assets.mount(open_zip(zip.path)));
    std::vector<Handle<Sum>> handles;
    handles.reserve(zip.addresses.size());
    for (const std::string& address : zip.addresses) handles.push_back(assets.load<Sum>(address));
    while (assets.stats().pending > 0) {
        assets.update();
        std::this_thread::sleep_for(std::chrono::microseconds{500});
    }
    std::uint64_t sum = 0;
    for (const Handle<Sum>& handle : handles) sum += handle->value;
    return sum;
}

/// Both sides open the zip, read each file and let it go, and close it.
void read_all_of(const std::string& title, const std::string& path, double target) {
    const Zipped zip{path};
    const auto times = interleaved_medians(zip_rounds, {zip.cpu_timed([&] { return read_with_larder(zip); }),
                                                        zip.cpu_timed([&] { return read_with_physfs(zip, 1); })});
    report_speedup(title + ", 1 thread", times[0], "PhysicsFS", times[1], target);
}

void load_all_of(const Game& game) {
    const Zipped zip{zip_of(game, Media::deflated)};
    const auto times = interleaved_medians(zip_rounds, {zip.timed([&] { return load_with_workers(zip, 2); }),
                                                        zip.timed([&] { return load_with_workers(zip, 1); }),
                                                        zip.timed([&] { return read_with_physfs(zip, 2); })});
    const std::string work = game.title + ": load all of zip -6 through Assets, 2 workers";
    report_speedup(work, times[0], "1 worker", times[1], 1.5);
    report_speedup(work, times[0], "PhysicsFS on 2 threads", times[2]);
    const auto costs = interleaved_medians(zip_rounds, {zip.cpu_timed([&] { return load_with_workers(zip, 2); }),
                                                        zip.cpu_timed([&] { return load_with_workers(zip, 1); })});
    report_at_most(work + ", CPU time", costs[0] / costs[1], "x 1 worker's", 1.2);
}

const Case read_zip_case{"zip/read-all", [] {
                             for (const Game& game : {supertux, neverball}) {
                                 read_all_of(game.title + ": read all of zip -6", zip_of(game, Media::deflated), 1.5);
                             }
                             read_all_of("SuperTux: read all of a zip that stores media",
                                         zip_of(supertux, Media::stored), 0);
                         }};
const Case load_zip_case{"zip/load-all", [] {
                             load_all_of(supertux);
                             load_all_of(neverball);
                         }};

}  // namespace
}  // namespace larder::bench

// Packing two games' content, scanning and syncing included, beside `zip -6`; and packing it again.
#include "pack/games.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace larder::bench {
namespace {

namespace fs = std::filesystem;

Cost build_clean(const std::string& content, const std::string& output, std::uint64_t* size = nullptr) {
    fs::remove_all(output);
    return cost_of([&] {
        const BuildReport report = pack_quietly(content, output);
        if (size != nullptr) *size = report.size;
    });
}

/// `zip` has one thread, so the processor's time is given too.
void pack_game(const Game& game) {
    const Scratch scratch{"pack"};
    std::uint64_t size = 0;
    const auto ours = [&] { return build_clean(game.folder(), scratch / "pack", &size); };
    const auto theirs = [&](const std::string& name, Media media) {
        return
            [&, name, media] { return cost_of([&] { zip_folder(game.folder(), scratch / (name + ".zip"), media); }); };
    };
    const std::array<std::string, 2> peers{"zip -6, media stored", "zip -6, all deflated"};
    const auto costs = interleaved_costs(3, {ours, theirs(peers[0], Media::stored), theirs(peers[1], Media::deflated)});
    for (std::size_t index = 0; index < peers.size(); ++index) {
        const std::string& peer = peers[index];
        const Cost& cost = costs[index + 1];
        report_speedup(game.title + ": pack, zstd, 2 threads", costs[0].wall, peer, cost.wall, index == 1 ? 3 : 0);
        report_speedup(game.title + ": pack, zstd, in CPU time", costs[0].cpu, peer, cost.cpu);
        report_at_most(game.title + ": size of the pack",
                       static_cast<double>(size) / static_cast<double>(fs::file_size(scratch / (peer + ".zip"))),
                       "x " + peer, 1.01);
    }
}

/// The changed file is in the game's largest bundle, all of which has to be written again.
void rebuild_game(const Game& game) {
    const Scratch scratch{"rebuild"};
    const std::string content = scratch / "content";
    const std::string output = scratch / "pack";
    fs::copy(game.folder(), content, fs::copy_options::recursive | fs::copy_options::skip_symlinks);
    const BuildReport first = pack_quietly(content, output);
    const std::string largest = std::ranges::max(first.bundles, {}, &BuiltBundle::size).name;
    require(fs::is_directory(content + '/' + largest), "the largest bundle is a folder");

    const auto full = [&] { return build_clean(content, output).wall; };
    const auto unchanged = [&] {
        return seconds([&] { require(!pack_quietly(content, output).changed, "nothing changed"); });
    };
    const auto one_changed = [&] {
        std::ofstream{content + '/' + largest + "/a_note.txt", std::ios::app} << "one more line\n";
        return seconds([&] { require(pack_quietly(content, output).changed, "the pack changed"); });
    };
    const auto times = interleaved_medians(3, {full, unchanged, one_changed});
    report_speedup(game.title + ": rebuild, no change", times[1], "a full build", times[0], 20);
    report_speedup(game.title + ": rebuild, one small file changed", times[2], "a full build", times[0], 5);
}

const Case pack_case{"builder/pack", [] {
                         pack_game(supertux);
                         pack_game(neverball);
                     }};
const Case rebuild_case{"builder/rebuild", [] {
                            rebuild_game(supertux);
                            rebuild_game(neverball);
                        }};

}  // namespace
}  // namespace larder::bench

// Packing two games' content, scanning and syncing included, beside `zip -6`; and packing it again.
#include "pack/games.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace larder::bench {
namespace {

namespace fs = std::filesystem;

double time_clean_build(const std::string& content, const std::string& output, std::uint64_t* size = nullptr) {
    fs::remove_all(output);
    return seconds([&] {
        const BuildReport report = pack_quietly(content, output);
        if (size != nullptr) *size = report.size;
    });
}

void pack_game(const Game& game) {
    const Scratch scratch{"pack"};
    std::uint64_t size = 0;
    const auto ours = [&] { return time_clean_build(game.folder(), scratch / "pack", &size); };
    const auto theirs = [&] { return seconds([&] { zip_folder(game.folder(), scratch / "game.zip"); }); };
    const auto times = interleaved_medians(3, {ours, theirs});
    report_speedup(game.title + ": pack, zstd, 2 threads", times[0], "zip -6", times[1], 3);
    report_at_most(game.title + ": size of the pack",
                   static_cast<double>(size) / static_cast<double>(fs::file_size(scratch / "game.zip")), "x zip -6",
                   1.01);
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

    const auto full = [&] { return time_clean_build(content, output); };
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

// Loading from a disk, with the files dropped from the system's cache first. Each side mounts, and keeps what it reads.
#include "pack/physfs_zip.hpp"

#include <algorithm>
#include <random>

namespace larder::bench {
namespace {

constexpr int cold_rounds = 15;

class ColdGame {
public:
    ColdGame() { pack_quietly(supertux.folder(), pack_); }

    std::vector<std::string> addresses(std::string_view glob) const { return addresses_in(pack_, glob); }

    Contender from_pack(const std::vector<std::string>& addresses, PackAccess access, Asking asking) {
        return [this, &addresses, access, asking] {
            drop_from_cache(pack_);
            return checked(
                load_and_keep([&] { return must(open_pack(pack_, {.access = access})); }, addresses, asking));
        };
    }

    Contender from_zip(const std::vector<std::string>& addresses) {
        return [this, &addresses] {
            drop_from_cache(zip_);
            return checked(read_and_keep(zip_, addresses));
        };
    }

private:
    Cost checked(const Loaded& loaded) {
        require(sum_ == 0 || sum_ == loaded.sum, "the same bytes were loaded");
        require(loaded.cost.disk_bytes > 0, "LARDER_BENCH_DATA is on a disk, and the files left the cache");
        sum_ = loaded.sum;
        return loaded.cost;
    }

    Scratch scratch_{"cold"};
    std::string pack_ = scratch_ / "pack";
    std::string zip_ = zip_of(supertux, Media::stored);
    std::uint64_t sum_ = 0;
};

void compare_cold(ColdGame& game, const std::string& what, const std::vector<std::string>& addresses) {
    enum Row { one_by_one, group, ranged, zip };
    const std::vector<Cost> costs = interleaved_costs(
        cold_rounds, {game.from_pack(addresses, PackAccess::mapped, Asking::one_by_one),
                      game.from_pack(addresses, PackAccess::mapped, Asking::as_a_group),
                      game.from_pack(addresses, PackAccess::ranged, Asking::one_by_one), game.from_zip(addresses)});
    for (const Row row : {one_by_one, group}) {
        const std::string work = "Cold: " + what + (row == group ? ", as a group" : ", one by one");
        report_speedup(work, costs[row].wall, "ranged reads", costs[ranged].wall, 1);
        report_speedup(work, costs[row].wall, "PhysicsFS, media stored", costs[zip].wall);
        report_at_most(work + ", bytes read", costs[row].disk_bytes / costs[ranged].disk_bytes, "x ranged reads'", 1.3);
        report_at_most(work + ", from the disk", costs[row].disk_bytes / (1 << 20), "MiB");
    }
}

const Case scattered_case{"pack/cold/scattered", [] {
                              ColdGame game;
                              std::vector<std::string> pictures = game.addresses("**/*.png");
                              std::ranges::shuffle(pictures, std::mt19937{1});
                              pictures.resize(300);
                              compare_cold(game, "300 scattered pictures", pictures);
                          }};
const Case level_case{"pack/cold/level", [] {
                          ColdGame game;
                          std::vector<std::string> level = game.addresses(std::string{forest_level} + "/**");
                          std::ranges::copy(game.addresses("{sounds/**,music/forest/forest.ogg}"),
                                            std::back_inserter(level));
                          compare_cold(game, "a level", level);
                      }};
const Case everything_case{"pack/cold/all", [] {
                               ColdGame game;
                               compare_cold(game, "all of SuperTux", game.addresses("**"));
                           }};

}  // namespace
}  // namespace larder::bench

// How a world's own bookkeeping grows, in CPU time. There are no workers, so all of it is on one thread.
#include "harness.hpp"

#include <larder/assets.hpp>
#include <larder/scene.hpp>

#include <algorithm>
#include <ctime>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

template <class Work>
double cpu_time_of(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Has an empty prefab at every address, and at every address that ends in `.scene` a scene with one instance.
class EveryFile final : public Source {
public:
    std::string name() const override { return "every file"; }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        return AssetInfo{std::string{address}, text_of(address).size()};
    }
    void read(const ReadRequest& request, ReadDone done) override {
        done(ReadData{Bytes::copy_of(text_of(request.address))});
    }

private:
    static std::string_view text_of(std::string_view address) {
        return address.ends_with(".scene") ? R"({"instances": [{"prefab": "rock.prefab"}]})" : "{}";
    }
};

struct NumberAdapter {
    static int prepare(const Prefab& /*prefab*/) { return 0; }
};

struct BareGame {
    BareGame() {
        add_scene_loaders(assets);
        require(static_cast<bool>(assets.mount(std::make_shared<EveryFile>())), "the files mount");
    }

    void wait(const WorldRequest& request) { require(static_cast<bool>(world.wait(request)), "a request succeeds"); }

    /// Runs frames until there is nothing to do.
    void play() {
        for (std::size_t steps = 1; steps != 0 || assets.stats().pending != 0;) {
            steps = assets.update({.budget = 1ms}).steps;
            const double took = cpu_time_of([&] { steps += world.update({.budget = 1ms}).steps; });
            longest_update = std::max(longest_update, took);
        }
    }

    Assets assets{{.workers = 0, .grace = 0s}};
    World<NumberAdapter> world{assets};
    double longest_update = 0;
};

/// Each is prewarmed and spawned from, and then all go with their scene.
void use_prefabs(BareGame& game, std::size_t count) {
    const SceneRequest scene = game.world.load_scene("a.scene");
    game.wait(scene);
    for (std::size_t number = 0; number < count; ++number)
        game.world.prewarm(std::to_string(number) + ".prefab", {.count = 2});
    game.play();
    for (std::size_t number = 0; number < count; ++number) game.world.spawn(std::to_string(number) + ".prefab");
    require(game.world.size() == count + 1, "every prefab spawned");
    scene.unload();
    game.play();
    require(game.world.pool_stats().empty(), "every pool went");
}

/// They all come into play, and then one replaces them.
void use_scenes(BareGame& game, std::size_t count) {
    for (std::size_t number = 0; number < count; ++number)
        game.world.load_scene(std::to_string(number) + ".scene", {.additive = true});
    game.play();
    require(game.world.size() == count, "every scene is in play");
    game.world.load_scene("last.scene");
    game.play();
    require(game.world.scenes().size() == 1, "they were all replaced");
}

void report_growth(const std::string& things, void (*use)(BareGame&, std::size_t)) {
    std::vector<double> longest;
    const auto run = [&](std::size_t count) {
        BareGame game;
        const double took = cpu_time_of([&] { use(game, count); });
        if (count == 20'000) longest.push_back(game.longest_update);
        return took;
    };
    const std::vector<double> medians =
        interleaved_medians(5, {[&] { return run(2000); }, [&] { return run(20'000); }});
    report_at_most("20,000 " + things + " against 2,000", medians[1] / medians[0], "times the CPU time", 15);
    report_at_most("20,000 " + things + ", longest update", percentile(longest, 0.5) * 1000, "of a 1 ms budget", 1.5);
}

const Case prefab_growth{"world/prefabs", [] { report_growth("prefabs", use_prefabs); }};
const Case scene_growth{"world/scenes", [] { report_growth("scenes", use_scenes); }};

const Case idle_scenes{
    "world/idle-scenes", [] {
        const auto prewarm_beside = [](int scenes) {
            BareGame game;
            for (int number = 0; number < scenes; ++number) {
                game.wait(game.world.load_scene(std::to_string(number) + ".scene", {.additive = true}));
            }
            return cpu_time_of([&] { game.wait(game.world.prewarm("a.prefab", {.count = 100'000})); });
        };
        const std::vector<double> medians =
            interleaved_medians(5, {[&] { return prewarm_beside(0); }, [&] { return prewarm_beside(1000); }});
        report_at_most("a prewarm beside 1,000 idle scenes against none", medians[1] / medians[0], "times the CPU time",
                       2);
    }};

const Case long_prewarm{"world/prewarm", [] {
                            const auto longest_update = [] {
                                BareGame game;
                                const WorldRequest warming = game.world.prewarm("a.prefab", {.count = 1'000'000});
                                game.play();
                                require(warming.ready(), "it prewarms");
                                return game.longest_update;
                            };
                            report_at_most("prewarming 1,000,000 objects, longest update",
                                           interleaved_medians(5, {longest_update})[0] * 1000, "of a 1 ms budget", 1.5);
                        }};

}  // namespace
}  // namespace larder::bench

#include "self_play.hpp"

#include "autopilot.hpp"
#include "overlay.hpp"
#include "view.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace demo {

namespace {

class FrameTimes {
public:
    template <class Work>
    void measure(Work work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        times_.push_back(std::chrono::duration<double, std::micro>{std::chrono::steady_clock::now() - start}.count());
    }

    void print(const char* name) {
        std::ranges::sort(times_);
        std::printf("%-28s %8zu %8.1f %8.1f %8.1f\n", name, times_.size(), times_[times_.size() / 2],
                    times_[times_.size() * 99 / 100], times_.back());
    }

private:
    std::vector<double> times_;
};

/// Keeps each pool's last figures, because a pool goes with its level.
class PoolLog {
public:
    void record(const World& world) {
        for (const larder::PoolStats& pool : world.pool_stats()) {
            if (pool.peak >= pools_[pool.name].peak) pools_[pool.name] = pool;
        }
    }

    void print() const {
        std::printf("\n%-28s %8s %8s %8s %8s\n", "Pool", "peak", "created", "reused", "refused");
        for (const auto& [name, pool] : pools_) {
            if (pool.peak < 10) continue;
            std::printf("%-28s %8zu %8ju %8ju %8ju\n", name.c_str(), pool.peak, std::uintmax_t{pool.created},
                        std::uintmax_t{pool.reused}, std::uintmax_t{pool.refused});
        }
    }

private:
    std::map<std::string, larder::PoolStats> pools_;
};

/// Drawing in software is slow, so only the frames that are saved are drawn.
class Photographer {
public:
    Photographer(const Screen& screen, std::filesystem::path folder)
        : screen_(screen), folder_(std::move(folder)), painter_(screen.renderer()), overlay_(screen.renderer()) {}

    larder::Result<void> watch(const Game& game, int level) {
        const std::string name = subject(game, level);
        if (name.empty() || !taken_.insert(name).second) return {};
        draw_game(painter_, game);
        if (name == "inspector") draw_inspector(game);
        return screen_.save(folder_ / (name + ".png"));
    }

    /// Call in every frame, so that the inspector's graph of memory has a past.
    void keep_inspector_awake(const Game& game, float seconds) {
        asleep_ += seconds;
        if (asleep_ >= 1) overlay_.update(game, std::exchange(asleep_, 0.F));
    }

private:
    static std::string subject(const Game& game, int level) {
        if (game.phase() == Game::Phase::menu && game.phase_seconds() > 1) return "menu";
        if (game.phase() == Game::Phase::loading && level == 1 && game.phase_seconds() > 0.7F) return "loading";
        const Actor* boss = game.battle().boss();
        if (game.phase() != Game::Phase::playing || boss == nullptr || boss->age < 9) return "";
        return level == 1 && boss->age > 10 ? "inspector" : "level" + std::to_string(level);
    }

    void draw_inspector(const Game& game) {
        overlay_.inspector.select("fx/flame.png");
        for (int settling = 0; settling < 3; ++settling) overlay_.update(game, 0.25F);
        overlay_.draw();
    }

    const Screen& screen_;
    std::filesystem::path folder_;
    Painter painter_;
    Overlay overlay_;
    std::set<std::string> taken_;
    float asleep_ = 0;
};

larder::Error went_wrong(const std::string& what) {
    return {larder::ErrorCode::invalid_content, what, "self-play"};
}

}  // namespace

larder::Result<void> self_play(Game& game, const Screen& screen, Audio& audio, int rate,
                               const std::filesystem::path& folder) {
    const float seconds = 1 / static_cast<float>(rate);
    std::vector<float> samples(static_cast<std::size_t>(Audio::format().freq / rate) * Audio::format().channels);
    Photographer photographer{screen, folder};
    FrameTimes streaming;
    FrameTimes switching;
    FrameTimes rules;
    PoolLog pools;
    std::size_t most_objects = 0;
    int levels_won = 0;
    double music_before = 0;
    game.battle().player_can_lose = false;

    while (levels_won == 0 || game.phase() != Game::Phase::menu) {
        const Game::Phase before = game.phase();
        const Actor* player = game.battle().player();
        const Controls controls{.steering = player != nullptr ? autopilot(game.world(), *player) : Vec{},
                                .confirm = game.phase_seconds() > 1.5F};
        const bool between_scenes = before == Game::Phase::loading || before == Game::Phase::arriving;
        larder::Result<void> outcome;
        (between_scenes ? switching : streaming).measure([&] { game.stream(); });
        rules.measure([&] { outcome = game.play(seconds, controls); });
        audio.mix(samples);
        most_objects = std::max(most_objects, game.world().size());

        photographer.keep_inspector_awake(game, seconds);
        if (outcome) outcome = photographer.watch(game, levels_won + (between_scenes ? 0 : 1));
        if (!outcome) return outcome;
        if (!game.notice().empty()) return went_wrong(game.notice());
        if (game.scene().pending()) std::this_thread::sleep_for(std::chrono::milliseconds{2});  // The workers' turn.
        if (!between_scenes && game.phase_seconds() > 300) return went_wrong("the level does not end");

        if (before == Game::Phase::playing && game.phase() == Game::Phase::decided) {
            const double music = audio.music_seconds() - std::exchange(music_before, audio.music_seconds());
            if (music < 10) return went_wrong("the music was silent");
            ++levels_won;
            pools.record(game.world());
            std::printf("Won level %d, %s, with %d points\n", levels_won, game.level_name().c_str(),
                        game.battle().score);
        }
    }

    std::printf("\n%-28s %8s %8s %8s %8s\n", "Microseconds in a frame", "frames", "median", "99%", "worst");
    streaming.print("Larder's updates, in play");
    switching.print("Larder's updates, loading");
    rules.print("Rules, spawns and despawns");
    pools.print();
    std::printf("\nUp to %zu objects were live, and %.0f s of music was streamed.\nScreenshots are in %s\n",
                most_objects, audio.music_seconds(), folder.string().c_str());
    return {};
}

}  // namespace demo

#include "autopilot.hpp"
#include "frame_times.hpp"
#include "overlay.hpp"
#include "play.hpp"
#include "variant_tour.hpp"
#include "view.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace demo {

namespace {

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

    larder::Result<void> watch(const Game& game, int level, const VariantTour& tour) {
        std::string name = subject(game, level);
        if (name == "menu" && tour.shows_both()) name = "german-and-mod";
        if (name == "menu" && tour.finished()) name = "patched";
        if (name.empty() || !taken_.insert(name).second) return {};
        draw_game(painter_, game);
        if (name == "inspector" || name == "downloading") draw_inspector(game);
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
        const std::optional<larder::DownloadProgress> download = game.updater().progress();
        if (game.darkness() == 1 && download && download->done_bytes > download->total_bytes / 2) return "downloading";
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

class SelfPlay final : public Play {
public:
    SelfPlay(Game& game, const Screen& screen, Audio& audio, SelfPlayOptions options)
        : game_(game),
          screen_(screen),
          audio_(audio),
          options_(std::move(options)),
          samples_(static_cast<std::size_t>(Audio::format().freq / options_.rate) * Audio::format().channels),
          painter_(screen.renderer()) {
        if (!screen.has_window()) photographer_.emplace(screen, options_.screenshots);
        game.battle().player_can_lose = false;
    }

    larder::Result<bool> frame() override {
        for (int steps = 0; steps < options_.steps_per_frame; ++steps) {
            if (auto stepped = step(); !stepped) return stepped.error();
            if (tour_.finished() && (!options_.awaits_patch || shows_patched_ship())) {
                print_figures();
                return false;
            }
        }
        if (screen_.has_window()) {
            if (SDL_QuitRequested() == SDL_TRUE) return false;
            draw_game(painter_, game_);
            SDL_RenderPresent(screen_.renderer());
        } else if (game_.phase() == Game::Phase::loading || tour_.waiting() || tour_.finished()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{2});  // The workers' turn.
        }
        return true;
    }

private:
    bool shows_patched_ship() const {
        return game_.phase() == Game::Phase::menu && game_.phase_seconds() > 1.1F && ship_scale() != first_ship_scale_;
    }

    /// Of its first picture; zero if there is no ship.
    float ship_scale() const {
        const Actor* ship = game_.battle().player();
        return ship != nullptr ? ship->kind->sprites.front().scale.x : 0;
    }

    larder::Result<void> step() {
        const float seconds = 1 / static_cast<float>(options_.rate);
        const Game::Phase before = game_.phase();
        const Actor* player = game_.battle().player();
        Controls controls{.steering = player != nullptr ? autopilot(game_.world(), *player) : Vec{},
                          .confirm = game_.phase_seconds() > 1.5F && levels_won_ == 0};
        if (first_ship_scale_ == 0) first_ship_scale_ = ship_scale();
        if (auto toured = tour_.step(game_, levels_won_, controls); !toured) return toured;
        const bool between_scenes = before == Game::Phase::loading || before == Game::Phase::arriving;
        larder::Result<void> outcome;
        (between_scenes ? switching_ : streaming_).measure([&] { game_.stream(); });
        rules_.measure([&] { outcome = game_.play(seconds, controls); });
        audio_.mix(samples_);
        most_objects_ = std::max(most_objects_, game_.world().size());

        if (outcome && photographer_) {
            photographer_->keep_inspector_awake(game_, seconds);
            outcome = photographer_->watch(game_, levels_won_ + (between_scenes ? 0 : 1), tour_);
        }
        if (!outcome) return outcome;
        if (!game_.mistake().empty()) return went_wrong(game_.mistake());
        if (before == Game::Phase::playing && game_.phase_seconds() > 300) return went_wrong("the level does not end");
        if (before == Game::Phase::menu && game_.phase_seconds() > 3000) return went_wrong("no patch changed the ship");
        const bool won = before == Game::Phase::playing && game_.phase() == Game::Phase::decided;
        return won ? note_victory() : outcome;
    }

    larder::Result<void> note_victory() {
        const double music = audio_.music_seconds() - std::exchange(music_before_, audio_.music_seconds());
        if (music < 10) return went_wrong("the music was silent");
        ++levels_won_;
        pools_.record(game_.world());
        std::printf("Won level %d, %s, with %d points\n", levels_won_, game_.level_name().c_str(),
                    game_.battle().score);
        return {};
    }

    void print_figures() {
        FrameTimes::print_heading();
        streaming_.print("Larder's updates, in play");
        switching_.print("Larder's updates, loading");
        rules_.print("Rules, spawns and despawns");
        std::printf("Larder's budget is %jd microseconds a frame.\n", std::intmax_t{Game::frame_budget.count()});
        pools_.print();
        std::printf("\nUp to %zu objects were live, and %.0f s of music was streamed.\n", most_objects_,
                    audio_.music_seconds());
        std::printf("German and the mod were switched on and off while the game ran.\n");
        if (photographer_) std::printf("Screenshots are in %s\n", options_.screenshots.string().c_str());
    }

    Game& game_;
    const Screen& screen_;
    Audio& audio_;
    SelfPlayOptions options_;
    std::vector<float> samples_;
    Painter painter_;
    std::optional<Photographer> photographer_;
    FrameTimes streaming_;
    FrameTimes switching_;
    FrameTimes rules_;
    VariantTour tour_;
    PoolLog pools_;
    std::size_t most_objects_ = 0;
    int levels_won_ = 0;
    float first_ship_scale_ = 0;
    double music_before_ = 0;
};

}  // namespace

std::unique_ptr<Play> play_by_itself(Game& game, const Screen& screen, Audio& audio, SelfPlayOptions options) {
    return std::make_unique<SelfPlay>(game, screen, audio, std::move(options));
}

}  // namespace demo

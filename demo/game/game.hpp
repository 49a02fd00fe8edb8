#pragma once

#include "battle.hpp"
#include "updater.hpp"
#include "variant.hpp"
#include "words.hpp"

#include <larder/larder.hpp>

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace demo {

struct Controls {
    Vec steering;
    bool confirm = false;
    bool restart = false;
    bool toggle_language = false;
    bool toggle_mod = false;  ///< Only in the menu.
};

/// Owns the assets and the world, and goes from the menu through the levels and back.
class Game {
public:
    enum class Phase {
        loading,   ///< The next scene loads behind the one in play, and is held until the screen is dark.
        arriving,  ///< The world swaps the scenes, a little in each frame.
        menu,
        playing,
        decided,  ///< The level is won or lost.
    };

    /// The renderer and `audio` must outlive the game.
    Game(SDL_Renderer* renderer, Audio& audio);

    /// Mounts the content and begins to load the menu.
    larder::Result<void> start(const larder::Result<std::shared_ptr<larder::Source>>& content);

    /// The same with content that updates itself.
    larder::Result<void> start(const std::shared_ptr<larder::Live>& live);

    /// Gives the player a mod to switch on.
    larder::Result<void> offer_mod(larder::Result<std::shared_ptr<larder::Source>> mod);

    static constexpr std::chrono::microseconds frame_budget{2000};

    /// Gives Larder its share of the frame, which is `frame_budget`.
    void stream();

    /// Fails if the menu cannot load. Any other scene that fails leads back to it, with a notice.
    larder::Result<void> play(float seconds, const Controls& controls);

    /// Lets go of everything, and frees it now.
    void finish();

    const larder::Assets& assets() const { return assets_; }
    const World& world() const { return world_; }
    const Updater& updater() const { return updater_; }
    Battle& battle() { return battle_; }
    const Battle& battle() const { return battle_; }

    Phase phase() const { return phase_; }
    float phase_seconds() const { return phase_seconds_; }
    float darkness() const { return darkness_; }

    /// The scene that is loading or in play.
    const larder::SceneRequest& scene() const { return scene_; }
    /// Empty in the menu, and until the scene's file has loaded.
    std::string level_name() const;
    /// News of a reload or a failure; empty after a few seconds.
    const std::string& notice() const { return notice_; }
    /// The latest failure, which stays.
    const std::string& mistake() const { return mistake_; }

    /// The text in the language of the moment. Valid until the next `stream`.
    std::string_view say(std::string_view key) const { return words_.get() != nullptr ? (*words_)[key] : key; }

    /// Null until it has loaded.
    const larder::sdl::Texture* font() const { return font_.get(); }

private:
    void enter(Phase phase);
    void go_to(const std::string& address);
    larder::Result<void> await_scene();
    void begin_scene();
    void report(std::string_view mistake);
    void toggle(Variant& variant);
    void notify(std::string news);

    Audio& audio_;
    std::string notice_;
    std::string mistake_;
    float notice_seconds_ = 0;
    Updater updater_;
    larder::Assets assets_;
    World world_;
    Battle battle_{world_, audio_};
    larder::Handle<larder::sdl::Texture> font_;
    larder::Handle<Words> words_;
    Variant german_;
    Variant mod_;
    bool ship_changed_ = false;  ///< The menu starts again once the reloads are done.
    larder::SceneRequest scene_;
    std::string scene_address_;
    int score_at_start_ = 0;
    Phase phase_ = Phase::loading;
    float phase_seconds_ = 0;
    float darkness_ = 1;
};

}  // namespace demo

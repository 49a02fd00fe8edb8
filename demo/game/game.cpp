#include "game.hpp"

#include "decode_image.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace demo {

using namespace std::chrono_literals;

namespace {
constexpr const char* menu_scene = "levels/menu.scene";
}

Game::Game(SDL_Renderer* renderer, Audio& audio)
    : audio_(audio),
      assets_({.grace = 3s, .memory_budget = 16 << 20, .track_requests = true}),
      world_(assets_, {}, {.log = [this](larder::LogLevel, std::string_view mistake) { report(mistake); }}) {
    larder::add_scene_loaders(assets_);
    larder::sdl::add_texture_loader(assets_, "*.{png,jpg}", renderer, decode_image);
    larder::sdl::add_sound_loader(assets_, "*.wav", {.convert_to = Audio::format()});
    assets_.add_loader<Words>("**/words.txt", [](larder::DecodeContext& file) { return Words{file.bytes().text()}; });
    assets_.on_event([this](const larder::AssetEvent& event) {
        // A file's dependants reload after it, and it is the file that the player wants to hear of.
        if (event.kind == larder::AssetEvent::Kind::reloaded && notice_.empty()) notify("Reloaded " + event.address);
        if (event.kind == larder::AssetEvent::Kind::reload_failed) report(event.error->message());
    });
}

larder::Result<void> Game::start(const larder::Result<std::shared_ptr<larder::Source>>& content) {
    if (const auto mounted = assets_.mount(content); !mounted) return mounted.error();
    german_ = {*content, {.subfolder = "lang/de", .priority = 1}};
    words_ = assets_.load<Words>("ui/words.txt", {.priority = 1});
    font_ = assets_.load<larder::sdl::Texture>("ui/font.png", {.priority = 1});
    go_to(menu_scene);
    return {};
}

larder::Result<void> Game::start(const std::shared_ptr<larder::Live>& live) {
    updater_ = Updater{live};
    return start(live->source());
}

larder::Result<void> Game::offer_mod(larder::Result<std::shared_ptr<larder::Source>> mod) {
    if (!mod) return mod.error();
    mod_.source = *std::move(mod);
    return {};
}

void Game::stream() {
    updater_.step();
    // Each has half. A step cannot be cut short, so what the first runs over comes out of the second's half.
    constexpr std::chrono::nanoseconds half = frame_budget / 2;
    const std::chrono::nanoseconds end = assets_.now() + frame_budget;
    assets_.update({.budget = half});
    world_.update({.budget = std::clamp(end - assets_.now(), 0ns, half)});
}

larder::Result<void> Game::play(float seconds, const Controls& controls) {
    battle_.step(seconds, controls.steering);

    phase_seconds_ += seconds;
    notice_seconds_ -= seconds;
    if (notice_seconds_ <= 0) notice_.clear();
    const bool switching = phase_ == Phase::loading || phase_ == Phase::arriving;
    darkness_ = std::clamp(darkness_ + (switching ? seconds : -2 * seconds), 0.F, 1.F);

    if (controls.toggle_language) toggle(german_);
    if (switching) return await_scene();
    if (controls.toggle_mod && phase_ == Phase::menu) {
        toggle(mod_);
        ship_changed_ = true;
    } else if (phase_ == Phase::menu && updater_.activate()) {
        notify("The game has been updated");
        ship_changed_ = true;
    } else if (ship_changed_) {
        ship_changed_ = assets_.stats().pending > 0;
        if (!ship_changed_) go_to(menu_scene);
    } else if (controls.restart) {
        battle_.score = score_at_start_;
        go_to(scene_address_);
    } else if (phase_ == Phase::playing && battle_.outcome() != Battle::Outcome::undecided) {
        enter(Phase::decided);
    } else if ((phase_ == Phase::menu && controls.confirm) || (phase_ == Phase::decided && phase_seconds_ > 3.5F)) {
        if (phase_ == Phase::menu) battle_.score = 0;
        const std::string next = scene_.scene()->component("Level").address("next");
        go_to(next.empty() || battle_.outcome() == Battle::Outcome::lost ? menu_scene : next);
    }
    return {};
}

void Game::finish() {
    audio_.stop();
    font_.release();
    words_.release();
    if (world_.clear()) assets_.collect();
}

std::string Game::level_name() const {
    return scene_.scene() != nullptr ? scene_.scene()->component("Level").get("title", "") : "";
}

void Game::enter(Phase phase) {
    phase_ = phase;
    phase_seconds_ = 0;
}

void Game::go_to(const std::string& address) {
    scene_ = world_.load_scene(address, {.hold = true});
    scene_address_ = address;
    // Each level's bundle has the name of its scene.
    updater_.fetch_level(std::filesystem::path{address}.stem().string());
    enter(Phase::loading);
}

larder::Result<void> Game::await_scene() {
    const larder::Result<bool> downloaded = updater_.has_level();
    if (scene_.failed() || !downloaded) {
        const larder::Error error = downloaded ? scene_.error() : downloaded.error();
        if (scene_address_ == menu_scene) return error;
        report(error.message());
        go_to(menu_scene);
    } else if (phase_ == Phase::loading && scene_.ready() && *downloaded && darkness_ == 1) {
        scene_ = scene_.activate();
        enter(Phase::arriving);
    } else if (scene_.active()) {
        begin_scene();
    }
    return {};
}

void Game::begin_scene() {
    // The music is a link, not a need: it is packed with the scene, but streamed and never loaded whole.
    if (auto file = assets_.open_stream(scene_.scene()->component("Level").address("music"))) {
        audio_.play(std::make_unique<Music>(std::move(*file), Audio::format()));
    } else {
        report(file.error().message());
    }
    score_at_start_ = battle_.score;
    battle_.begin(scene_.find("player"));
    enter(scene_address_ == menu_scene ? Phase::menu : Phase::playing);
}

void Game::report(std::string_view mistake) {
    mistake_ = mistake;
    notify(mistake_);
    std::fprintf(stderr, "%s\n", notice_.c_str());
}

void Game::toggle(Variant& variant) {
    notice_.clear();
    if (const larder::Result<void> toggled = variant.toggle(assets_); !toggled) report(toggled.error().message());
}

void Game::notify(std::string news) {
    notice_ = std::move(news);
    notice_seconds_ = 4;
}

}  // namespace demo

// Loads a pack and plays a scene with default options, as a page does: a frame at a time, from the event loop.
#include "page.hpp"

#include <larder/larder.hpp>
#include <larder/scene.hpp>

#include <thread>

namespace {

#ifdef __EMSCRIPTEN_PTHREADS__
constexpr bool has_threads = true;
#else
constexpr bool has_threads = false;
#endif

struct Actor {
    float x = 0;
    larder::Need<larder::Bytes> image;
};

struct ActorAdapter {
    static Actor prepare(const larder::Prefab& prefab) {
        return {prefab.component("Body").get("x", 0.F), prefab.component("Sprite").need<larder::Bytes>("image")};
    }
};

/// A browser has not begun any worker yet, and will not while this blocks.
void wait_and_shut_down_at_once() {
    larder::Assets assets{{.log = [](larder::LogLevel, std::string_view) {}}};
    expect(static_cast<bool>(assets.mount(larder::open_pack("/pack"))), "mounting");
    const auto text = assets.load<std::string>("art/drone.txt");
    expect(assets.wait(text) && text->starts_with("<o>"), "waiting for a file");
    expect(assets.wait(assets.load<std::string>("absent")).error().code() == larder::ErrorCode::not_found,
           "missing a file");
}

class Game {
public:
    Game() {
        expect(static_cast<bool>(assets_.mount(larder::open_pack("/pack"))), "mounting");
        larder::add_scene_loaders(assets_);
        assets_.add_loader<std::thread::id>("levels/two.scene",
                                            [](larder::DecodeContext&) { return std::this_thread::get_id(); });
        decoder_ = assets_.load<std::thread::id>("levels/two.scene");
        level_ = world_.load_scene("levels/one.scene");
    }

    /// False once it is over.
    bool frame() {
        assets_.update({.budget = std::chrono::milliseconds{2}});
        world_.update({.budget = std::chrono::milliseconds{2}});
        expect(!level_.failed(), "loading the scene");
        if (!level_.active() || decoder_.pending()) return true;

        expect((*decoder_ != std::this_thread::get_id()) == has_threads, "decoding on a worker if there can be one");
        const Actor* leader = world_.get(level_.find("leader"));
        expect(leader != nullptr && leader->x == 120 && leader->image->text().starts_with("<o>"), "the leader");
        expect(static_cast<bool>(world_.spawn("fx/bullet.prefab")), "spawning");
        world_.advance(std::chrono::seconds{3});
        const std::size_t bullets = world_.count("fx/bullet.prefab");
        expect(bullets == 0, "the bullet's lifetime");
        std::puts(has_threads ? "passed, with threads" : "passed, with no threads");
        return false;
    }

private:
    larder::Assets assets_;
    larder::World<ActorAdapter> world_{assets_};
    larder::Handle<std::thread::id> decoder_;
    larder::SceneRequest level_;
};

}  // namespace

int main() {
    wait_and_shut_down_at_once();
    run_frames(new Game);
}

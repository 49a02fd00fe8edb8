// A tour of requests, groups, memory and inspection. Usage: loading CONTENT
#include "level_loaders.hpp"

#include <larder/content.hpp>
#include <larder/coroutine.hpp>

#include <array>
#include <iostream>

using namespace std::chrono_literals;

namespace {

/// Any coroutine type will do.
struct Task {
    struct promise_type {
        Task get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
};

Task announce(larder::Assets& assets) {
    const larder::Handle<Level> cave = co_await assets.load<Level>("levels/cave.level");
    if (cave.ready()) std::cout << "Next: " << cave->title << '\n';
}

bool show_requests(larder::Assets& assets) {
    larder::Handle<Level> forest = assets.load<Level>("levels/forest.level", {.priority = 10});
    forest.on_done([](const larder::Handle<Level>& level) {
        if (level.ready()) std::cout << level->title << " has " << level->sprites.size() << " sprites\n";
    });
    announce(assets);
    while (assets.stats().pending > 0) assets.update({.budget = 1ms});
    assets.update();

    for (const larder::HoldChain& chain : assets.why("art/rock.sprite")) std::cout << chain.message() << '\n';
    return forest.ready();
}

bool show_group(larder::Assets& assets) {
    const larder::Group levels = assets.load_group({.glob = "levels/*.level"});
    while (levels.pending()) {
        assets.update({.budget = 4ms});
        std::cout << "\rLoading " << static_cast<int>(levels.progress().fraction * 100) << '%';
    }
    std::cout << '\n';
    return levels.ready();
}

bool show_stream(const larder::Assets& assets) {
    larder::Result<larder::Stream> music = assets.open_stream("music/theme.notes");
    if (!music) return false;
    music->seek(8);
    std::array<std::byte, 16> samples{};
    const larder::Result<std::size_t> count = music->read(samples);
    return count && *count == samples.size();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    larder::Assets assets{{.grace = 10s, .memory_budget = 512 << 20, .track_requests = true}};
    add_level_loaders(assets);

    const auto mounted = assets.mount(larder::open_folder(argv[1], {.hot_reload = true}));
    assets.on_event([](const larder::AssetEvent& event) {
        if (event.kind == larder::AssetEvent::Kind::reloaded) std::cout << event.address << " changed\n";
    });

    assets.start_trace();
    const bool worked = mounted && show_requests(assets) && show_group(assets) && show_stream(assets);
    assets.collect();
    return worked && assets.stop_trace("loading.trace.json") && assets.stats().resident == 0 ? 0 : 1;
}

// A game that takes an update, loads a level on demand, and keeps a group for playing offline.
// Usage: updating_game SHIPPED UPDATES SITE PUBLIC_KEY...
#include <larder/assets.hpp>
#include <larder/live.hpp>

#ifdef HAVE_CURL
#include <larder/curl.hpp>
#endif

#include <chrono>
#include <iostream>
#include <thread>

namespace {

int fail(const larder::Error& error) {
    std::cerr << error.message() << '\n';
    return 1;
}

bool player_accepts(std::uint64_t bytes) {
    std::cout << "Downloading " << bytes << " bytes\n";
    return true;
}

void draw_bar(std::uint64_t done, std::uint64_t total, std::uint64_t bytes_per_second) {
    if (total > 0) std::cout << done << " of " << total << ", at " << bytes_per_second << " a second\n";
}

void end_frame(larder::Assets& assets) {
    assets.update();
    std::this_thread::sleep_for(std::chrono::milliseconds{16});
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 5) return 2;
    const std::string shipped_pack = argv[1];
    const std::string user_folder = argv[2];
    const std::string site_url = argv[3];
    const std::vector<std::string> public_keys{argv + 4, argv + argc};
    std::shared_ptr<larder::Http> http;
#ifdef HAVE_CURL
    http = larder::curl_http();
#endif
    larder::Assets assets;
    const bool in_main_menu = true;

    const auto opened = larder::open_live({.shipped = shipped_pack,
                                           .updates = user_folder + "/content",
                                           .url = site_url,      // "https://cdn.example.com/game"
                                           .keys = public_keys,  // the two lines of public.txt
                                           .http = http,         // larder::curl_http()
                                           .max_bytes = std::uint64_t{2} << 30});
    if (!opened) return fail(opened.error());
    const std::shared_ptr<larder::Live>& live = *opened;
    if (auto mounted = assets.mount(live->source()); !mounted) return fail(mounted.error());
    const larder::Update update = live->check();  // the first request, in the background

    const larder::Handle<std::string> ship = assets.load<std::string>("ship.txt");
    for (bool busy = true; busy; end_frame(assets)) {
        busy = !live->status().downloads.empty();

        if (update.available() && player_accepts(update.download_bytes())) update.start();
        const larder::DownloadProgress now = update.progress();
        draw_bar(now.done_bytes, now.total_bytes, now.bytes_per_second);
        if (update.ready() && in_main_menu) live->activate();  // or else at the next start
    }
    if (const auto error = update.progress().error) return fail(*error);

    const auto level = assets.load<std::string>("winter/1.level");  // fetched, if it is not here
    if (auto loaded = assets.wait(level); !loaded) return fail(loaded.error());

    const larder::Download winter = live->check({.bundles = {"winter"}});
    if (winter.wait() && player_accepts(winter.download_bytes())) winter.start();  // downloads and pins it
    if (auto done = winter.wait(); !done) return fail(done.error());

    while (assets.stats().pending > 0) end_frame(assets);
    std::cout << "Release " << live->status().release << ": " << *ship << *level;
    return 0;
}

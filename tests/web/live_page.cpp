// The first visit takes a patch and an on-demand file. The second must have both, and sends no request.
#include "page.hpp"

#include <larder/browser.hpp>
#include <larder/larder.hpp>
#include <larder/live.hpp>

#include <fstream>
#include <iterator>

namespace {

using namespace std::chrono_literals;

std::shared_ptr<larder::Live> open_content() {
    std::ifstream keys{"/public.txt"};
    const auto live = larder::open_live({.shipped = "/shipped",
                                         .updates = "/kept/updates",
                                         .url = origin() + "/site",
                                         .keys = {{std::istreambuf_iterator<char>{keys}, {}}},
                                         .http = larder::browser_http()});
    expect(static_cast<bool>(live), "opening");
    return *live;
}

/// Reaches into Emscripten, since a game has no need to ask.
bool is_saved() {
    return emscripten_run_script_int(R"({
        const mount = FS.lookupPath("/kept").node.mount;
        let now;
        IDBFS.getLocalSet(mount, (cause, set) => now = JSON.stringify(set));
        now == mount.saved;
    })") != 0;
}

class Visit {
public:
    Visit() {
        expect(static_cast<bool>(assets_.mount(live_->source())), "mounting");
        ship_ = assets_.load<std::string>("ship.txt");
        expect(assets_.wait(ship_) && ship_->starts_with(first_ ? "old" : "new"), "the release at the start");
        if (!first_) return;
        update_ = live_->check();
        update_.start();
        expect(update_.wait().error().code() == larder::ErrorCode::would_block, "a wait does not hang the page");
    }

    /// False once it is over.
    bool frame() {
        const bool busy = live_->poll(2ms);
        assets_.update({.budget = 2ms});
        expect(update_.state() != larder::DownloadState::failed, "the update");
        if (update_.ready()) live_->activate();
        if (!ship_->starts_with("new")) return true;

        if (!std::exchange(asked_, true)) {
            level_ = assets_.load<std::string>("later/level.txt");
            expect(!first_ || assets_.wait(level_).error().code() == larder::ErrorCode::would_block,
                   "nor does waiting for a load");
        }
        expect(!level_.failed(), "loading on demand");
        if (level_.pending() || busy || !is_saved()) return true;
        expect(level_->starts_with("A level"), "the level's bytes");
        expect((live_->status().requests > 0) == first_, "only the first visit sends requests");
        std::puts(first_ ? "passed the first visit" : "passed the second visit");
        return false;
    }

private:
    std::shared_ptr<larder::Live> live_ = open_content();
    bool first_ = live_->status().shipped;
    larder::Assets assets_;
    larder::Update update_;
    larder::Handle<std::string> ship_;
    larder::Handle<std::string> level_;
    bool asked_ = false;
};

}  // namespace

int main() {
    larder::keep_across_visits("/kept", [](const larder::Result<void>& kept) {
        expect(static_cast<bool>(kept), "keeping the folder");
        run_frames(new Visit);
    });
}

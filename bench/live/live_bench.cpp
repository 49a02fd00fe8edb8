// What downloading costs a game, through nginx on the loopback address.
#include "core/platform/files.hpp"
#include "http/nginx.hpp"
#include "pack/loading.hpp"
#include "site/test_keys.hpp"

#include <larder/assets.hpp>
#include <larder/curl.hpp>
#include <larder/live.hpp>
#include <larder/publish.hpp>

#include <algorithm>
#include <ctime>
#include <thread>

namespace larder::bench {
namespace {

using namespace std::chrono_literals;

void succeed(const Result<void>& outcome) {
    if (!outcome) require(false, "no error, but " + outcome.error().message());
}

double thread_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// A game's whole pack on a site, and an earlier pack that lacks about half of its files.
class PublishedGame {
public:
    explicit PublishedGame(const Game& game) {
        pack_quietly(game.folder(), pack);
        must(publish(pack, nginx_.folder() / "site", {.key = std::string{test::first_private_key}}));
        const std::string config = scratch / "half.toml";
        succeed(internal::write_file(config, Bytes::copy_of("exclude = ['*{a,e,i,o,u,s,t,0,2,4,6,8}.*']\n")));
        must(build_pack(game.folder(), half_pack, {.threads = 2, .config = config, .on_warning = [](const Error&) {}}));
    }

    LiveOptions options(const std::string& shipped) const {
        return {shipped, updates, nginx_.url("/site"), {std::string{test::first_public_key}}, curl_http()};
    }

    void forget_downloads() const { succeed(internal::remove_tree(updates)); }

    void download(const std::string& shipped) const {
        const std::shared_ptr<Live> live = must(open_live(options(shipped)));
        const Update update = live->check();
        update.start();
        succeed(update.wait());
        require(update.ready(), "the release is downloaded");
    }

    /// Fetches each file of the site into `updates`, four at a time, and then hashes them, two at a time.
    std::string peer_command() const {
        std::string urls = shell_word(nginx_.url("/site/stable.head"));
        for (const std::string folder : {"b/", "c/"}) {
            for (const auto& file : must(internal::list_folder(nginx_.folder() / ("site/" + folder)))) {
                urls.append(" ").append(shell_word(nginx_.url("/site/" + folder + file.name)));
            }
        }
        const std::string place = shell_word(updates);
        return "mkdir " + place + " && cd " + place +
               " && curl --no-progress-meter --fail --noproxy '*' --parallel --parallel-immediate --parallel-max 4 "
               "--remote-name-all " +
               urls + " && ls | xargs -n 1 -P 2 b2sum -l 256 >/dev/null";
    }

    Scratch scratch{"live"};
    std::string pack = scratch / "pack";
    std::string half_pack = scratch / "half";
    std::string updates = scratch / "updates";

private:
    test::Nginx nginx_{test::Nginx::Manual::publishing, test::Nginx::Scheme::http};
};

void measure_first_download(const Game& game, const PublishedGame& site) {
    constexpr int rounds = 5;
    const std::string peer = site.peer_command();
    const auto timed = [&](const std::function<void()>& work) {
        return [&site, work] {
            site.forget_downloads();
            return cost_of(work);
        };
    };
    const std::vector<Cost> costs =
        interleaved_costs(rounds, {timed([&] { site.download({}); }), timed([&] { run_command(peer); }),
                                   timed([&] { run_command(peer + " && sync *"); })});
    const std::string work = game.title + ": a first download";
    report_speedup(work, costs[0].wall, "curl and b2sum", costs[1].wall, 1 / 1.3);
    report_speedup(work + ", both on the disk", costs[0].wall, "curl, b2sum and sync", costs[2].wall);
    report_speedup(work + ", in CPU time", costs[0].cpu, "curl and b2sum", costs[1].cpu);
}

/// Both sides open, load every asset and keep it.
void measure_loading(const Game& game, const PublishedGame& site) {
    const std::vector<std::string> addresses = addresses_in(site.pack, "**");
    std::uint64_t sum = 0;
    const auto load_all = [&](const std::function<std::shared_ptr<Source>()>& open) {
        return [&, open] {
            const Loaded loaded = load_and_keep(open, addresses);
            require(sum == 0 || sum == loaded.sum, "the same bytes were loaded");
            sum = loaded.sum;
            return loaded.cost;
        };
    };
    for (const std::string& shipped : {site.half_pack, std::string{}}) {
        site.forget_downloads();
        site.download(shipped);
        const LiveOptions options = site.options(shipped);
        const std::vector<Cost> costs =
            interleaved_costs(21, {load_all([&] { return must(open_pack(site.pack)); }),
                                   load_all([&] { return must(open_live(options))->source(); })});
        const std::string work = game.title + ": load all, " + (shipped.empty() ? "all" : "half") + " downloaded";
        report_at_most(work, costs[1].wall / costs[0].wall, "x a fresh pack", 1.1);
        report_at_most(work + ", in CPU time", costs[1].cpu / costs[0].cpu, "x a fresh pack");
    }
}

/// The game loads and drops all its assets over and over, takes the update meanwhile, and reloads. Gives the longest
/// frame, as the processor time of all that it asked of Larder.
double longest_frame(const PublishedGame& site, bool background) {
    site.forget_downloads();
    LiveOptions options = site.options(site.half_pack);
    options.background = background;
    const std::shared_ptr<Live> live = must(open_live(options));
    Assets assets{{.workers = 1, .grace = 0s, .log = [](LogLevel, std::string_view) {}}};
    must(assets.mount(live->source()));
    const Update update = live->check();
    update.start();
    Group everything;
    double longest = 0;
    for (bool activated = false; !activated || everything.pending(); std::this_thread::sleep_for(500us)) {
        const double start = thread_seconds();
        if (background && !everything.pending()) {
            everything =
                everything.ready() ? Group{} : assets.load_group<Bytes>({.glob = "**", .allow_failures = true});
        }
        require(update.progress().state != DownloadState::failed, "the update goes on");
        activated = live->activate() || activated;
        if (background) assets.update({.budget = 1ms});
        live->poll(1ms);
        longest = std::max(longest, thread_seconds() - start);
    }
    return longest;
}

void measure_frames(const Game& game, const PublishedGame& site) {
    const std::vector<double> times =
        interleaved_medians(3, {[&] { return longest_frame(site, true); }, [&] { return longest_frame(site, false); }});
    report_at_most(game.title + ": the longest update during a download", times[0] * 1000, "x the 1 ms budget", 1.5);
    report_at_most(game.title + ": the longest poll, with no threads", times[1] * 1000, "x the 1 ms budget");
}

void measure_game(const Game& game) {
    require(test::Nginx::available(), "nginx and openssl are installed");
    const PublishedGame site{game};
    measure_first_download(game, site);
    measure_loading(game, site);
    measure_frames(game, site);
}

const Case supertux_case{"live/supertux", [] { measure_game(supertux); }};
const Case neverball_case{"live/neverball", [] { measure_game(neverball); }};

}  // namespace
}  // namespace larder::bench

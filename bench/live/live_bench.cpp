// What downloading costs a game, through nginx on the loopback address.
#include "core/platform/files.hpp"
#include "http/nginx.hpp"
#include "pack/games.hpp"
#include "site/test_keys.hpp"

#include <larder/assets.hpp>
#include <larder/curl.hpp>
#include <larder/live.hpp>
#include <larder/publish.hpp>

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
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

/// Of this process and the commands that it has run; not of the server.
double processor_seconds() {
    double total = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
            total += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
        }
    }
    return total;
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
    std::array<std::vector<double>, 3> processor;
    const auto timed = [&](std::size_t index, const std::function<void()>& work) {
        return [&site, &times = processor[index], work] {
            site.forget_downloads();
            const double before = processor_seconds();
            const double time = seconds(work);
            times.push_back(processor_seconds() - before);
            return time;
        };
    };
    const std::vector<double> times =
        interleaved_medians(rounds, {timed(0, [&] { site.download({}); }), timed(1, [&] { run_command(peer); }),
                                     timed(2, [&] { run_command(peer + " && sync *"); })});
    const std::string work = game.title + ": a first download";
    report_speedup(work, times[0], "curl and b2sum", times[1], 1 / 1.3);
    report_speedup(work + ", both on the disk", times[0], "curl, b2sum and sync", times[2]);
    report_speedup(work + ", in processor time", percentile(processor[0], 0.5), "curl and b2sum",
                   percentile(processor[1], 0.5));
}

struct Summed {
    Bytes bytes;
};

/// Opens, loads every asset and keeps it. Gives the time, and checks the bytes against the first call's.
double load_everything(const std::function<std::shared_ptr<Source>()>& open, bool processor, std::uint64_t& expected) {
    Assets assets{{.workers = 2}};
    std::atomic<std::uint64_t> sum = 0;
    assets.add_loader<Summed>("**", [&sum](DecodeContext& context) {
        sum += sum_bytes(context.bytes());
        return Summed{context.bytes()};
    });
    std::vector<Handle<Summed>> handles;
    const double before = processor_seconds();
    const double time = seconds([&] {
        const std::shared_ptr<Source> source = open();
        must(assets.mount(source));
        source->list([&](const AssetInfo& asset) { handles.push_back(assets.load<Summed>(asset.address)); });
        for (const Handle<Summed>& handle : handles) succeed(assets.wait(handle));
    });
    const double used = processor_seconds() - before;
    require(expected == 0 || expected == sum, "the same bytes were loaded");
    expected = sum;
    return processor ? used : time;
}

void measure_loading(const Game& game, const PublishedGame& site) {
    std::uint64_t sum = 0;
    for (const std::string& shipped : {site.half_pack, std::string{}}) {
        site.forget_downloads();
        site.download(shipped);
        const LiveOptions options = site.options(shipped);
        const auto fresh = [&] { return must(open_pack(site.pack)); };
        const auto updated = [&] { return must(open_live(options))->source(); };
        for (const bool processor : {false, true}) {
            const std::vector<double> times =
                interleaved_medians(11, {[&] { return load_everything(fresh, processor, sum); },
                                         [&] { return load_everything(updated, processor, sum); }});
            report_at_most(game.title + ": load all, " + (shipped.empty() ? "all" : "half") + " downloaded" +
                               (processor ? ", in processor time" : ""),
                           times[1] / times[0], "x a fresh pack", processor ? 0 : 1.1);
        }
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

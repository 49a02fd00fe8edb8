// What a player downloads between two releases of a real game, counted by nginx, against xdelta3 and casync.
// Each folder in `pairs/` among the benchmarks' data is a case, with the two releases' content in `old/` and `new/`.
#include "core/platform/files.hpp"
#include "http/nginx.hpp"
#include "pack/games.hpp"

#include <larder/live.hpp>
#include <larder/publish.hpp>

#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <map>
#include <optional>
#include <random>

namespace larder::bench {
namespace {

namespace fs = std::filesystem;

constexpr double kib = 1024;
constexpr double mib = 1024 * kib;

/// Each asset's bytes, by address.
using Content = std::map<std::string, Bytes>;

Content content_of(Source& source) {
    Content content;
    source.list([&](const AssetInfo& asset) { content[asset.address] = must(source.read_now(asset.address)).bytes; });
    return content;
}

bool same_content(const Content& one, const Content& other) {
    return std::ranges::equal(one, other, [](const auto& left, const auto& right) {
        return left.first == right.first && left.second.text() == right.second.text();
    });
}

/// Writes the files of `content` that `other` lacks or has with other bytes, joined, and gives their size.
double join_changed_files(const Content& content, const Content& other, const std::string& path) {
    std::ofstream joined{path, std::ios::binary};
    for (const auto& [address, bytes] : content) {
        if (!other.contains(address) || other.at(address).text() != bytes.text()) joined << bytes.text();
    }
    return static_cast<double>(joined.tellp());
}

double size_of_folder(const std::string& path) {
    std::uintmax_t size = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator{path}) size += entry.file_size();
    return static_cast<double>(size);
}

/// Static, so that a benchmark that stops the program stops the server too.
std::optional<test::Nginx> running_server;

struct Traffic {
    double bytes = 0;
    double requests = 0;
};

struct PlayersUpdate {
    Traffic traffic;
    double disk_bytes = 0;
    double peak_mib = 0;
    double cpu_seconds = 0;
};

/// Two releases, the first of which has been published and shipped.
class ReleasePair {
public:
    ReleasePair(std::string name, std::string folder) : name_(std::move(name)), folder_(std::move(folder)) {
        pack_quietly(folder_ + "/old", scratch_ / "old");
        pack_quietly(folder_ + "/new", scratch_ / "new");
        old_ = content_of(*must(open_pack(scratch_ / "old")));
        new_ = content_of(*must(open_pack(scratch_ / "new")));
        for (const auto& [address, bytes] : new_) {
            require(must(internal::read_file(folder_ + "/new/" + address)).text() == bytes.text(),
                    "the pack holds " + address);
        }
        public_key_ = must(generate_keys(scratch_ / "keys")).front();
        private_key_ = must(internal::read_file(scratch_ / "keys/larder.key")).text();
        for (const char* channel : {"patched", "unpatched"}) publish_to(channel, "old", 0);
        must(fetch_release(server_.folder() / "patched", scratch_ / "shipped", {.keys = {public_key_}}));
    }

    void measure_patch() {
        join_changed_files(old_, new_, scratch_ / "old.joined");
        const double changed = join_changed_files(new_, old_, scratch_ / "new.joined");
        run_command("cd " + shell_word(scratch_.path()) +
                    " && xdelta3 -9 -S lzma -B 134217728 -A= -e -s old.joined new.joined delta" +
                    " && xdelta3 -B 134217728 -d -c -s old.joined delta | cmp - new.joined");
        const auto peer = static_cast<double>(fs::file_size(scratch_ / "delta"));

        const std::clock_t start = std::clock();
        publish_to("patched", "new", 1);
        report("publishing, CPU", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, "s");
        const PlayersUpdate update = update_from("patched");
        report("xdelta3", peer / kib, "KiB");
        report("a patch, with head and catalog", update.traffic.bytes / kib, "KiB", 1.1 * peer / kib + 8);
        report("its requests", update.traffic.requests, "requests", 3 + std::floor(update.traffic.bytes / (8 * mib)));
        report("applying, CPU", update.cpu_seconds, "s");
        report_footprint("with a patch", update, changed);
        changed_ = changed;
    }

    /// Only SuperTux has a target. Chunks of a fixed size lose to casync's on a large asset that shifts.
    void measure_without_patch() {
        const std::string quietly = " --without=all >/dev/null";
        run_command("casync make " + shell_word(server_.folder() / "new.caidx") + ' ' + shell_word(folder_ + "/new") +
                    quietly);
        server_.take_requests();
        run_command("casync extract --seed=" + shell_word(folder_ + "/old") + ' ' + server_.url("/new.caidx") + ' ' +
                    shell_word(scratch_ / "extracted") + quietly);
        const Traffic peer = take_traffic();
        run_command("diff -r " + shell_word(folder_ + "/new") + ' ' + shell_word(scratch_ / "extracted"));

        publish_to("unpatched", "new", 0);
        const PlayersUpdate update = update_from("unpatched");
        const double has_target = name_ == "supertux" ? 1 : 0;
        report("casync", peer.bytes / kib, "KiB");
        report("casync's requests", peer.requests, "requests");
        report("no patch", update.traffic.bytes / kib, "KiB", has_target * 1.25 * peer.bytes / kib);
        report("no patch, requests", update.traffic.requests, "requests", has_target * peer.requests / 3);
        report_footprint("with no patch", update, changed_);
    }

private:
    void report(const std::string& what, double value, const std::string& unit, double limit = 0) const {
        report_at_most(name_ + ": " + what, value, unit, limit);
    }

    void report_footprint(const std::string& how, const PlayersUpdate& update, double changed) const {
        const auto catalog = static_cast<double>(fs::file_size(scratch_ / "new/catalog.larder"));
        const auto published = static_cast<double>(fs::file_size(scratch_ / "shipped/catalog.larder"));
        report("added to the disk " + how, update.disk_bytes / kib, "KiB",
               (1.1 * changed + std::max(catalog, published)) / kib);
        report("memory " + how, update.peak_mib, "MiB", 64 + (catalog + published) / mib);
    }

    void publish_to(const std::string& site, const std::string& pack, unsigned keep) const {
        must(publish(scratch_ / pack, server_.folder() / site, {.key = private_key_, .keep = keep, .threads = 2}));
    }

    Traffic take_traffic() {
        Traffic traffic;
        for (const test::LoggedRequest& request : server_.take_requests()) {
            traffic.bytes += static_cast<double>(request.body_bytes);
            ++traffic.requests;
        }
        return traffic;
    }

    PlayersUpdate update_from(const std::string& site) {
        const std::string updates = scratch_ / (site + ".updates");
        server_.take_requests();
        run_command(shell_word(MEASURE_UPDATE) + ' ' + server_.url('/' + site) + ' ' +
                    shell_word(scratch_ / "shipped") + ' ' + shell_word(updates) + ' ' + public_key_ + " >" +
                    shell_word(scratch_ / "figures"));
        PlayersUpdate update{take_traffic(), size_of_folder(updates)};
        std::ifstream figures{scratch_ / "figures"};
        require(static_cast<bool>(figures >> update.peak_mib >> update.cpu_seconds), "the update printed its figures");
        update.peak_mib /= kib;

        const std::shared_ptr<Live> offline = must(open_live({.shipped = scratch_ / "shipped", .updates = updates}));
        require(same_content(content_of(*offline->source()), new_), "the player has the new content");
        return update;
    }

    std::string name_;
    std::string folder_;
    Scratch scratch_{"patches"};
    test::Nginx& server_ = running_server.emplace(test::Nginx::Manual::publishing, test::Nginx::Scheme::http);
    Content old_;
    Content new_;
    double changed_ = 0;
    std::string public_key_;
    std::string private_key_;
};

void measure_pair(const std::string& name, const std::string& folder) {
    ReleasePair pair{name, folder};
    pair.measure_patch();
    pair.measure_without_patch();
}

/// 1,000 bytes that do not compress, put into the middle of Freedoom's larger file.
void measure_insertion() {
    const Scratch pair{"insertion"};
    std::string bytes{must(internal::read_file(data_path("pairs/freedoom/new/freedoom2.wad"))).text()};
    std::mt19937 random{1};
    for (const char* release : {"old", "new"}) {
        fs::create_directories(pair / release);
        std::ofstream{pair / release + "/freedoom2.wad", std::ios::binary} << bytes;
        std::string inserted(1000, '\0');
        for (char& byte : inserted) byte = static_cast<char>(random());
        bytes.insert(bytes.size() / 2, inserted);
    }
    measure_pair("insertion", pair.path());
}

[[maybe_unused]] const bool pairs_are_cases = [] {
    if (std::getenv("LARDER_BENCH_DATA") == nullptr || !fs::exists(data_path("pairs"))) return false;
    for (const fs::directory_entry& entry : fs::directory_iterator{data_path("pairs")}) {
        const std::string name = entry.path().filename();
        const Case pair{"patch/" + name, [name] { measure_pair(name, data_path("pairs/" + name)); }};
        if (name == "freedoom") const Case insertion{"patch/insertion", measure_insertion};
    }
    return true;
}();

}  // namespace
}  // namespace larder::bench

#include <larder/live.hpp>

#include "cli/interrupt.hpp"
#include "cli/sites.hpp"
#include "cli/updated_input.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"
#include "live/folder.hpp"

namespace larder::internal::cli {
namespace {

/// Waits until the download has ended, or is available and was not started.
Result<void> follow_download(const larder::Download& download, std::string label, const InterruptWatch& watch,
                             Console& console) {
    ProgressBar bar{console, std::move(label)};
    while (!watch.interrupted()) {
        Result<void> outcome = download.wait(std::chrono::milliseconds{50});
        const DownloadProgress progress = download.progress();
        if (progress.state == DownloadState::failed && progress.error) return *progress.error;
        if (outcome || outcome.error().code() != ErrorCode::timed_out) return outcome;
        bar.set_speed(progress.bytes_per_second);
        bar.set(progress.done_bytes, progress.total_bytes);
    }
    download.cancel();
    static_cast<void>(download.wait(std::chrono::seconds{2}));
    return Error{ErrorCode::cancelled,
                 "interrupted; what was downloaded is kept, and the next update goes on from there"};
}

struct UpdateOutcome {
    std::uint64_t from = 0;
    std::uint64_t release = 0;
    bool available = false;
    std::uint64_t download_bytes = 0;
    std::uint64_t disk_bytes = 0;
};

/// Checks, adds the sizes to `outcome`, and downloads unless this is a dry run.
Result<void> check_and_download(const larder::Download& download, const Arguments& arguments,
                                const InterruptWatch& watch, Console& console, UpdateOutcome& outcome) {
    if (auto checked = follow_download(download, "Checking", watch, console); !checked) return checked;
    outcome.download_bytes += download.download_bytes();
    outcome.disk_bytes += download.progress().disk_bytes;
    if (arguments.dry_run || !download.available()) return {};
    download.start();
    return follow_download(download, "Downloading", watch, console);
}

Result<UpdateOutcome> bring_up_to_date(Live& live, const Arguments& arguments, const InterruptWatch& watch,
                                       Console& console) {
    UpdateOutcome outcome{.from = live.status().release};
    live.limit_rate(arguments.rate_limit);
    const Update update = live.check();
    if (auto taken = check_and_download(update, arguments, watch, console, outcome); !taken) return taken.error();
    outcome.available = update.state() != DownloadState::up_to_date;
    if (!arguments.dry_run) live.activate();
    outcome.release = outcome.available ? update.progress().release : live.status().release;
    if (arguments.all && !(arguments.dry_run && outcome.available)) {
        if (auto taken = check_and_download(live.check({.globs = {"**"}}), arguments, watch, console, outcome); !taken)
            return taken.error();
    }
    // A game would tidy its folder while it plays.
    while (!arguments.dry_run && !watch.interrupted() && live.poll()) {
    }
    return outcome;
}

Result<void> update_and_report(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<publishing::SiteAccess> site = site_access(arguments);
    if (!site) return site.error();
    if (auto usable = check_updates_folder(arguments.updates); !usable) return usable;
    const InterruptWatch watch;
    const Result<std::shared_ptr<Live>> live = open_live({.shipped = arguments.shipped_pack,
                                                          .updates = arguments.updates,
                                                          .url = site->site,
                                                          .keys = site->keys,
                                                          .http = site->http,
                                                          .channel = site->channel,
                                                          .pack = {.access = PackAccess::ranged},
                                                          .background = false});
    if (!live) return live.error();
    const Result<UpdateOutcome> outcome = bring_up_to_date(**live, arguments, watch, console);
    if (!outcome) return outcome.error();
    const LiveStatus status = (*live)->status();
    if (arguments.json) {
        json.field("from", outcome->from);
        json.field("release", outcome->release);
        json.field("available", outcome->available);
        json.field("updated", outcome->available && !arguments.dry_run);
        json.field("download_bytes", outcome->download_bytes);
        json.field("disk_bytes", outcome->disk_bytes);
        json.field("received_bytes", status.received_bytes);
        json.field("requests", status.requests);
        return {};
    }
    const std::string received = format_size(status.received_bytes) + " in " + counted(status.requests, "request");
    if (arguments.dry_run && (outcome->available || outcome->download_bytes > 0)) {
        console.print("Release {} would download {} more, and needs {} of disk. Checking took {}.", outcome->release,
                      console.styled(Style::bold, format_size(outcome->download_bytes)),
                      format_size(outcome->disk_bytes), received);
    } else {
        console.print("{} {}: release {} of \"{}\", after {}.",
                      console.styled(Style::green, outcome->available ? "Updated" : "Up to date"),
                      printable(arguments.updates), outcome->release, site->channel, received);
    }
    return {};
}

}  // namespace

Result<void> run_update(const Arguments& arguments, Console& console, JsonWriter& json) {
    const bool had_folder = static_cast<bool>(file_status(real_path(arguments.updates)));
    Result<void> outcome = update_and_report(arguments, console, json);
    // Even a check takes the folder's lock. A dry run leaves no folder behind for that alone.
    if (arguments.dry_run && !had_folder) {
        const Result<std::vector<FolderEntry>> left = list_folder(arguments.updates);
        if (left && left->size() == 1 && left->front().name == live::Folder::lock_name) {
            static_cast<void>(remove_tree(arguments.updates));
        }
    }
    return outcome;
}

}  // namespace larder::internal::cli

#include "cli/sites.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {

Result<void> run_fetch(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<publishing::SiteAccess> site = site_access(arguments);
    if (!site) return site.error();
    const Result<FetchReleaseReport> report = fetch_release(site->site, arguments.output,
                                                            {.keys = site->keys,
                                                             .channel = site->channel,
                                                             .http = site->http,
                                                             .all = arguments.all,
                                                             .stable_names = arguments.stable_names,
                                                             .on_progress = step_bars(console, true)});
    if (!report) return report.error();
    if (arguments.json) {
        json.field("channel", site->channel);
        json.field("release", report->release);
        json.field("shipped", report->shipped);
        json.field("bundles", report->bundles);
        json.field("bundles_left_out", report->bundles_left_out);
        json.field("size", report->size);
        json.field("received_bytes", report->received_bytes);
        return {};
    }
    console.print("{} {}: release {} of \"{}\", in {} of {}.", console.styled(Style::green, "Fetched"),
                  printable(arguments.output), report->release, site->channel, counted(report->bundles, "bundle"),
                  format_size(report->size));
    if (report->bundles_left_out > 0) {
        console.print("Left out {}; --all takes them too.", counted(report->bundles_left_out, "on-demand bundle"));
    }
    if (!report->shipped)
        console.print("If you ship it, publish it again with --shipped, so that it always gets a patch.");
    return {};
}

}  // namespace larder::internal::cli

#include "builder/output_folder.hpp"
#include "cli/sites.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"

namespace larder::internal::cli {
namespace {

Result<PublishReport> publish_with_progress(const Arguments& arguments, Console& console) {
    const Result<std::string> key = read_key_file(arguments.key);
    if (!key) return key.error();
    if (const auto parsed = site::PrivateKey::parse(*key); !parsed) return parsed.error().within(arguments.key);
    if (is_within(arguments.key, arguments.output)) {
        return Error{ErrorCode::invalid_argument, "the private key is inside the site, and would be uploaded with it",
                     arguments.key};
    }
    if (is_same_file(builder::OutputFolder::content_of(arguments.path), real_path(arguments.output))) {
        return Error{ErrorCode::invalid_argument, "this is the pack's content, and a site needs a folder of its own",
                     arguments.output};
    }
    return publish(arguments.path, arguments.output,
                   {.key = *key,
                    .channel = arguments.channel,
                    .shipped = arguments.shipped,
                    .keep = arguments.keep,
                    .forget = arguments.forget,
                    .min_release = arguments.min_release,
                    .threads = arguments.jobs,
                    .on_progress = step_bars(console, false)});
}

void write_publication(JsonWriter& json, const std::string& channel, const PublishReport& report) {
    json.field("channel", channel);
    json.field("release", report.release);
    json.field("changed", report.changed);
    json.field("shipped", report.shipped);
    json.field("full_bytes", report.full_bytes);
    json.field("on_demand_bytes", report.on_demand_bytes);
    json.records("patches", report.patches, [&](const PublishedPatch& patch) {
        json.field("from", patch.from);
        json.field("shipped", patch.shipped);
        json.field("download_bytes", patch.download_bytes);
        json.field("on_demand_bytes", patch.on_demand_bytes);
    });
    json.field("written", report.written);
    json.field("written_bytes", report.written_bytes);
    json.field("removed", report.removed);
}

void print_downloads(const Console& console, const PublishReport& report) {
    const auto print = [&](const std::string& player, std::uint64_t bytes, std::uint64_t on_demand) {
        console.print("{:<24}{:>10}{}", player, format_size(bytes),
                      on_demand > 0 ? ", and up to " + format_size(on_demand) + " on demand" : "");
    };
    console.print("{}", console.styled(Style::dim, "a player with            downloads"));
    for (const PublishedPatch& patch : report.patches) {
        print(fmt::format("release {}{}", patch.from, patch.shipped ? " (shipped)" : ""), patch.download_bytes,
              patch.on_demand_bytes);
    }
    print("nothing", report.full_bytes, report.on_demand_bytes);
    console.print("");
}

}  // namespace

Result<void> run_publish(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<PublishReport> report = publish_with_progress(arguments, console);
    if (!report) return report.error();
    for (const Error& warning : report->warnings) console.warn(warning);
    if (arguments.json) {
        write_publication(json, arguments.channel, *report);
        return {};
    }
    print_downloads(console, *report);
    console.print("{} {}: release {}{} of \"{}\".",
                  console.styled(Style::green, report->changed ? "Published" : "Up to date"),
                  printable(arguments.output), report->release, report->shipped ? " (shipped)" : "", arguments.channel);
    if (!report->written.empty()) {
        console.print("Upload {} of {}{}.", counted(report->written.size(), "file"), format_size(report->written_bytes),
                      report->changed ? ", and " + report->written.back() + " last" : "");
    }
    if (!report->removed.empty())
        console.print("Removed {} that no kept release needs.", counted(report->removed.size(), "file"));
    return {};
}

}  // namespace larder::internal::cli

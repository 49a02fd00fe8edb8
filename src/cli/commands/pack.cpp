#include <larder/builder.hpp>

#include "builder/build.hpp"
#include "cli/command.hpp"
#include "cli/cook_flags.hpp"
#include "cli/open.hpp"
#include "core/text.hpp"
#include "inspect/zip_files.hpp"

#include <algorithm>

namespace larder::internal::cli {
namespace {

Result<BuildReport> build_folder_or_zip(const std::string& content, const std::string& output,
                                        const BuildOptions& options) {
    if (!inspect::is_zip_input(content)) return build_pack(content, output, options);
    bool left_out = false;
    const Result<std::shared_ptr<Source>> files = inspect::open_zip_files(content, [&](const Error& warning) {
        left_out = true;
        options.on_warning(warning);
    });
    if (!files) return files.error();
    if (left_out && options.strict) {
        return Error{ErrorCode::invalid_content, "entries are left out, and the build is strict", content};
    }
    return builder::build(content, output, options, {.source = files->get()});
}

Result<BuildReport> build_with_progress(const Arguments& arguments, Console& console) {
    Result<CookOptions> cook = cook_options(arguments, console);
    if (!cook) return cook.error();
    auto bases = open_bases(arguments, console);
    if (!bases) return bases.error();
    ProgressBar bar{console, "Packing"};
    const Codec codec = arguments.codec == "lz4" ? Codec::lz4 : arguments.codec == "none" ? Codec::none : Codec::zstd;
    return build_folder_or_zip(arguments.path, arguments.output,
                               {.codec = codec,
                                .threads = arguments.jobs,
                                .config = arguments.config,
                                .strict = arguments.strict,
                                .scanners = arguments.game.scanners,
                                .on_warning = [&](const Error& warning) { console.warn(warning); },
                                .on_progress = [&](std::uint64_t done, std::uint64_t total) { bar.set(done, total); },
                                .cook = *std::move(cook),
                                .tools = arguments.force ? PackTools::replaced : PackTools::required,
                                .bases = *std::move(bases),
                                .one_file = arguments.one_file});
}

void write_build(JsonWriter& json, const BuildReport& report) {
    json.field("assets", report.assets);
    json.field("content_size", report.content_size);
    json.field("size", report.size);
    json.field("changed", report.changed);
    json.records("bundles", report.bundles, [&](const BuiltBundle& bundle) {
        json.field("name", bundle.name);
        json.field("file", bundle.file);
        json.field("assets", bundle.assets);
        json.field("content_size", bundle.content_size);
        json.field("size", bundle.size);
        json.field("written", bundle.written);
        json.field("shared_by", bundle.shared_by);
        json.field("sharers", bundle.sharers);
        json.field("saved_by_sharing", bundle.saved_by_sharing);
        json.field("saved_by_duplicates", bundle.saved_by_duplicates);
        if (bundle.on_demand) json.field("on_demand", true);
    });
    json.field("unused", report.unused);
    json.field("unused_omitted", report.unused_omitted);
    json.field("cooked_files", report.cooked_files);
    json.field("cooks_run", report.cooks_run);
    json.field("same_as_base", report.same_as_base);
}

void print_written_bundles(const Console& console, const BuildReport& report) {
    if (std::ranges::none_of(report.bundles, &BuiltBundle::written)) return;
    console.print("{}", console.styled(Style::dim, " assets     content      packed  bundle"));
    for (const BuiltBundle& bundle : report.bundles) {
        if (!bundle.written) continue;
        console.print("{:>7}  {:>10}  {:>10}  {}{}", bundle.assets, format_size(bundle.content_size),
                      format_size(bundle.size), printable(bundle.name), bundle.on_demand ? " (on demand)" : "");
    }
    console.print("");
}

void print_savings(const Console& console, const BuildReport& report) {
    std::size_t duplicates = 0;
    std::uint64_t saved_by_duplicates = 0;
    for (const BuiltBundle& bundle : report.bundles) {
        duplicates += bundle.duplicates;
        saved_by_duplicates += bundle.saved_by_duplicates;
        if (bundle.shared_by.empty()) continue;
        const bool all_listed = bundle.shared_by.size() == bundle.sharers;
        console.print("Shared {} between {}, which saved {}.", counted(bundle.assets, "asset"),
                      all_listed ? listed(bundle.shared_by) : counted(bundle.sharers, "bundle"),
                      format_size(bundle.saved_by_sharing));
    }
    if (saved_by_duplicates == 0) return;
    console.print("Stored the bytes of {} only once, which saved {}.", counted(duplicates, "duplicate"),
                  format_size(saved_by_duplicates));
}

void print_unused(const Console& console, const BuildReport& report) {
    constexpr std::size_t most = 40;
    if (report.unused.empty()) return;
    console.print("No bundle names or refers to {}, {}:", counted(report.unused.size(), "file"),
                  report.unused_omitted ? "left out" : "kept in the bundle \"default\"");
    for (std::size_t at = 0; at < std::min(most, report.unused.size()); ++at) {
        console.print("  {}", printable(report.unused[at]));
    }
    if (report.unused.size() > most) {
        console.print("  and {}, which --json lists", counted(report.unused.size() - most, "other"));
    }
}

}  // namespace

Result<void> run_pack(const Arguments& arguments, Console& console, JsonWriter& json) {
    const Result<BuildReport> report = build_with_progress(arguments, console);
    if (!report) return report.error();
    if (arguments.json) {
        write_build(json, *report);
        return {};
    }
    if (report->changed) {
        print_written_bundles(console, *report);
        print_savings(console, *report);
        print_unused(console, *report);
        if (report->same_as_base > 0) {
            console.print("Left out {} that the base has.", counted(report->same_as_base, "asset"));
        }
    }
    if (report->cooks_run > 0 || (report->changed && report->cooked_files > 0)) {
        const std::size_t cached = report->cooked_files - std::min(report->cooks_run, report->cooked_files);
        console.print("Cooked {}, and found {} cooked already.", counted(report->cooks_run, "file"),
                      counted(cached, "file"));
    }
    console.print("{} {}: {} of {}, in {} of {}.",
                  console.styled(Style::green, report->changed ? "Packed" : "Up to date"), printable(arguments.output),
                  counted(report->assets, "asset"), format_size(report->content_size),
                  counted(report->bundles.size(), "bundle"), format_size(report->size));
    return {};
}

}  // namespace larder::internal::cli

#include <larder/assets.hpp>

#include "cli/absent_bundles.hpp"
#include "cli/command.hpp"
#include "cli/open.hpp"
#include "core/platform/thread.hpp"
#include "core/text.hpp"
#include "inspect/reading.hpp"

#include <algorithm>

namespace larder::internal::cli {
namespace {

struct LoadOutcome {
    std::size_t failed = 0;
    AssetStats loaded;
    std::size_t resident_after = 0;
    std::size_t open_bundles_after = 0;
};

/// Holds them all until the last has ended, and gives the number that failed.
std::size_t load_together(Assets& assets, std::span<const AssetInfo> wanted, Console& console) {
    ProgressBar bar{console, "Loading", total_size(wanted)};
    std::vector<AnyHandle> handles;
    handles.reserve(wanted.size());
    for (const AssetInfo& asset : wanted) handles.push_back(assets.load<Bytes>(asset.address));
    std::size_t failed = 0;
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (!console.check(assets.wait(handles[index]))) ++failed;
        bar.advance(wanted[index].size);
    }
    return failed;
}

std::vector<std::string> with_labels_expanded(Input& input, const std::vector<std::string>& typed) {
    std::vector<std::string> addresses;
    for (const std::string& name : typed) {
        const std::vector<std::string> members = input.labelled(name);
        if (members.empty()) addresses.push_back(name);
        addresses.insert(addresses.end(), members.begin(), members.end());
    }
    return addresses;
}

Result<LoadOutcome> load_and_release(Input& input, const Arguments& arguments, Console& console, JsonWriter& json) {
    const std::vector<std::string>& typed = arguments.addresses;
    Source& source = *input.source();
    const std::size_t errors_before = console.errors().size();
    const std::vector<AssetInfo> wanted = typed.empty() ? list_present_assets(input, arguments, console, json)
                                                        : find_assets(input, with_labels_expanded(input, typed));
    const std::size_t not_found = typed.empty() ? 0 : console.errors().size() - errors_before;

    // This thread only waits, so every core gets a worker. The log would repeat what the handles report.
    const int workers = std::clamp(static_cast<int>(core_count()), 1, 8);
    Assets assets{{.workers = workers, .log = [](LogLevel, std::string_view) {}}};
    for (const std::shared_ptr<Source>& base : input.bases()) {
        if (const auto mounted = assets.mount(base); !mounted) return mounted.error();
    }
    if (const auto mounted = assets.mount(input.source()); !mounted) return mounted.error();
    LoadOutcome outcome{.failed = not_found + load_together(assets, wanted, console), .loaded = assets.stats()};
    assets.collect();
    outcome.resident_after = assets.stats().resident;
    outcome.open_bundles_after = static_cast<std::size_t>(std::ranges::count_if(source.bundles(), &BundleInfo::open));
    return outcome;
}

}  // namespace

Result<void> run_load(const Arguments& arguments, Console& console, JsonWriter& json) {
    const auto input = open_operand(arguments.path, arguments, console);
    if (!input) return input.error();
    const Result<LoadOutcome> outcome = load_and_release(**input, arguments, console, json);
    if (!outcome) return outcome.error();
    const AssetStats& stats = outcome->loaded;
    if (arguments.json) {
        json.field("loaded", stats.loaded);
        json.field("failed", outcome->failed);
        json.field("bytes", stats.loaded_bytes);
        json.field("peak_in_flight", stats.peak_in_flight);
        json.field("resident_after", outcome->resident_after);
        json.field("open_bundles_after", outcome->open_bundles_after);
    } else {
        console.print("Loaded {} of {}, at most {} at a time; {} failed.", counted(stats.loaded, "asset"),
                      format_size(stats.loaded_bytes), stats.peak_in_flight, outcome->failed);
        console.print("After release: {} resident, {} open.", counted(outcome->resident_after, "asset"),
                      counted(outcome->open_bundles_after, "bundle"));
    }
    return {};
}

}  // namespace larder::internal::cli

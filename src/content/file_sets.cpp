#include "content/file_sets.hpp"

#include "content/plan.hpp"
#include "core/removal_list.hpp"

#include <algorithm>

namespace larder::internal {
namespace {

std::vector<std::uint32_t> patterns_matching(const Selection& selection, const Content& content, std::uint32_t file) {
    return selection.holds(file) ? selection.set().matching(content.files()[file].address)
                                 : std::vector<std::uint32_t>{};
}

template <class Table>
std::vector<std::string> names_of_tables(const std::vector<Table>& tables, const Selection& selection,
                                         const std::vector<std::uint32_t>& patterns) {
    std::vector<std::string> names;
    for (const std::uint32_t pattern : patterns) {
        for (const PatternSet::Use use : selection.set().uses_of(pattern)) names.push_back(tables[use.list].name);
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

}  // namespace

std::vector<std::string> labels_of(const Content& content, std::uint32_t file) {
    return names_of_tables(content.config().labels, content.labelled(),
                           patterns_matching(content.labelled(), content, file));
}

std::shared_ptr<const FileSets> FileSetFinder::of(std::uint32_t file, const PlannedBundle& bundle) {
    const std::string& address = content_.files()[file].address;
    // A bundle that is not shared is the only one that includes its files.
    const bool shared = !bundle.shared_by.empty();
    if ((!shared && !content_.labelled().holds(file)) || is_removal_list(address)) return nullptr;
    const ContentConfig& config = content_.config();
    Key key{patterns_matching(content_.labelled(), content_, file),
            shared ? patterns_matching(content_.included(), content_, file) : std::vector<std::uint32_t>{},
            shared && config.bundles.empty() ? top_folder_bundle(address) : std::string_view{}};
    const auto [entry, fresh] = known_.try_emplace(std::move(key));
    if (!fresh) return entry->second;
    const auto& [label_patterns, bundle_patterns, top_folder] = entry->first;
    FileSets sets{names_of_tables(config.labels, content_.labelled(), label_patterns),
                  names_of_tables(config.bundles, content_.included(), bundle_patterns)};
    if (!top_folder.empty()) sets.included_by.emplace_back(top_folder);
    if (!sets.labels.empty() || !sets.included_by.empty()) entry->second = std::make_shared<FileSets>(std::move(sets));
    return entry->second;
}

}  // namespace larder::internal

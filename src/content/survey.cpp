#include "content/survey.hpp"

#include "content/base.hpp"
#include "content/cook/staging.hpp"
#include "content/cycles.hpp"
#include "content/delivery.hpp"
#include "content/examine.hpp"
#include "content/file_sets.hpp"
#include "content/omissions.hpp"
#include "content/plan.hpp"
#include "content/prefab_check.hpp"
#include "content/scanners/built_in.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

std::vector<UnreadFormat> unread_formats(const Content& content, std::span<const Connections> graph,
                                         const FileNumbers& packed) {
    std::map<std::string, std::size_t> counts;
    for (const std::uint32_t file : packed) {
        const std::string& address = content.files()[file].address;
        if (!graph[file].understood && !is_plain_media(address)) ++counts[ascii_lower(extension_of(address))];
    }
    std::vector<UnreadFormat> formats;
    formats.reserve(counts.size());
    for (const auto& [extension, files] : counts) formats.push_back({extension, files});
    std::ranges::stable_sort(formats, std::greater{}, &UnreadFormat::files);
    return formats;
}

Result<Listing> list_staged(const std::string& folder, const ContentConfig& config, const SurveyOptions& options) {
    const auto list = [&](cook::Staging& staging) -> Result<Listing> {
        const Result<cook::Recipes> recipes = staging.stage().recipes_of(config);
        if (!recipes) return recipes.error();
        const Result<Base> base = Base::list(options.bases);
        if (!base) return base.error();
        Result<Listing> listing = walk_content(folder, config);
        if (!listing) return listing;
        staging.prepare(config, *recipes, *listing);
        base->lay_under(*listing, config, &staging);
        return listing;
    };
    if (options.staging != nullptr) return list(*options.staging);
    const auto stage = cook::Stage::make({folder, options.cook, options.scanners});
    if (!stage) return stage.error();
    cook::Staging staging{**stage, {options.threads}};
    return list(staging);
}

/// Tells whether anything is cooked.
Result<bool> cook_packed(const Content& content, const BundlePlan& plan, cook::Staging& staging) {
    std::vector<const ContentFile*> files;
    for (std::size_t file = 0; file < content.files().size(); ++file) {
        if (plan.bundle_of_file[file] == BundlePlan::omitted || !cook::is_cooked(content.files()[file])) continue;
        files.push_back(&content.files()[file]);
    }
    if (auto cooked = staging.cook_rest(files, cook::Staging::OnFailure::stop); !cooked) return cooked.error();
    return !files.empty();
}

std::vector<std::shared_ptr<const FileSets>> sets_of_packed(const Content& content, const BundlePlan& plan,
                                                            const FileNumbers& packed) {
    FileSetFinder finder{content};
    std::vector<std::shared_ptr<const FileSets>> sets;
    sets.reserve(packed.size());
    for (const std::uint32_t file : packed) sets.push_back(finder.of(file, plan.bundles[plan.bundle_of_file[file]]));
    return sets;
}

std::vector<ContentFile> take_files_in_base(std::vector<ContentFile>& files, Examination& examined) {
    std::vector<ContentFile> taken;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (!examined.graph[file].same_as_base) continue;
        taken.push_back(std::move(files[file]));
        taken.back().edges = std::move(examined.graph[file].edges);
        taken.back().memo = std::move(examined.memos[file]);
    }
    return taken;
}

}  // namespace

Result<Survey> survey_content(const std::string& folder, const SurveyOptions& options) {
    const Result<ScannerSet> scanners = ScannerSet::with(options.scanners);
    if (!scanners) return scanners.error();
    Result<ContentConfig> config = load_config(folder, options.config);
    if (!config) return config.error();
    Result<Listing> listing = list_staged(folder, *config, options);
    if (!listing) return listing.error();
    return survey_listing(*std::move(config), *std::move(listing), *scanners, options);
}

Result<Survey> survey_listing(ContentConfig config, Listing listing, const ScannerSet& scanners,
                              const SurveyOptions& options) {
    Content content{config, std::move(listing), &scanners};
    Examination examined = examine_content(content, scanners, options.threads, options.recall);
    if (examined.unreadable) return *examined.unreadable;
    BundlePlan plan = plan_bundles(content, examined.graph, examined.digests);
    if (options.staging != nullptr) {
        const Result<bool> cooked = cook_packed(content, plan, *options.staging);
        if (!cooked) return cooked.error();
        // The bundles stay as they are, but what sharing saves is counted in products.
        if (*cooked) plan = plan_bundles(content, examined.graph, examined.digests);
    }

    FileNumbers packed;
    for (std::uint32_t file = 0; file < content.files().size(); ++file) {
        if (plan.bundle_of_file[file] != BundlePlan::omitted) packed.push_back(file);
    }
    Survey survey;
    survey.config = std::move(config);
    survey.warnings = content.warnings();
    survey.cycle = find_need_cycle(content.files(), examined.graph, packed);
    survey.unshippable = check_delivery(content, examined.graph, plan);
    const std::vector<Error> omissions = check_omissions(content, examined.graph, plan, options.threads);
    survey.warnings.insert(survey.warnings.end(), omissions.begin(), omissions.end());
    survey.unread = unread_formats(content, examined.graph, packed);
    const std::vector<std::shared_ptr<const FileSets>> sets = sets_of_packed(content, plan, packed);
    survey.files = std::move(content).take_files();
    survey.in_base = take_files_in_base(survey.files, examined);
    for (const std::uint32_t file : plan.unused) {
        survey.unused.push_back({survey.files[file].address, survey.files[file].size()});
    }
    survey.bundles = std::move(plan.bundles);
    for (PlannedBundle& bundle : survey.bundles) bundle.files.clear();
    // Closes the gaps that omitted files leave.
    for (std::uint32_t place = 0; place < packed.size(); ++place) {
        const std::uint32_t source = packed[place];
        ContentFile& file = survey.files[place];
        if (source != place) file = std::move(survey.files[source]);
        file.edges = std::move(examined.graph[source].edges);
        file.memo = std::move(examined.memos[source]);
        file.sets = sets[place];
        file.bundle = plan.bundle_of_file[source];
        survey.bundles[file.bundle].files.push_back(place);
        for (Error& warning : examined.graph[source].warnings) survey.warnings.push_back(std::move(warning));
        if (!cook::is_cooked(file) || !file.staged->cooked) continue;
        for (Error& warning : cook::cooking_warnings(*file.staged->cooked, file))
            survey.warnings.push_back(std::move(warning));
    }
    survey.files.resize(packed.size());
    std::ranges::move(check_prefabs(survey, options.threads), std::back_inserter(survey.warnings));
    return survey;
}

}  // namespace larder::internal

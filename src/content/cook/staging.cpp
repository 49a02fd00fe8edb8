#include "content/cook/staging.hpp"

#include "content/pattern_set.hpp"
#include "core/address_parts.hpp"
#include "core/removal_list.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

namespace larder::internal {

std::uint64_t ContentFile::size() const {
    const cook::Product* product = staged ? staged->product() : nullptr;
    return product != nullptr ? product->size : status.size;
}

namespace cook {
namespace {

void assign_recipes(const ContentConfig& config, const Recipes& recipes, const Stage& stage,
                    std::vector<ContentFile>& files) {
    std::vector<const ConfigPatterns*> lists;
    std::vector<RecipePtr> recipe_of_list;
    for (std::size_t table = 0; table < config.cooks.size(); ++table) {
        if (!recipes.of_table[table]) continue;
        lists.push_back(&config.cooks[table].files);
        recipe_of_list.push_back(*recipes.of_table[table]);
    }
    const PatternSet patterns{lists};
    for (ContentFile& file : files) {
        if (is_removal_list(file.address)) continue;
        const std::optional<std::uint32_t> list =
            lists.empty() ? std::nullopt : patterns.last_list_matching(file.address);
        const RecipePtr recipe = list ? recipe_of_list[*list] : nullptr;
        file.staged = recipe || stage.scans(file.address) ? std::make_shared<Staged>(Staged{recipe}) : nullptr;
    }
}

/// Fails the file if a real one has the address of a part.
void add_parts_of(const ContentFile& file, std::span<const ContentFile> files, std::vector<ContentFile>& parts) {
    const OutcomePtr cooked = file.staged->cooked;
    const std::size_t earlier = parts.size();
    for (const Product& product : cooked->yield.products) {
        if (product.part.empty()) continue;
        ContentFile part{file.address + '#' + product.part, file.path, file.status};
        const bool too_long = part.address.size() > max_address_size;
        if (too_long || std::ranges::binary_search(files, part.address, {}, &ContentFile::address)) {
            Outcome failed{cooked->recipe, cooked->source, cooked->inputs};
            failed.failure = file.staged->recipe->failure(
                file.address, {too_long ? ErrorCode::limit_exceeded : ErrorCode::already_exists,
                               "the address of its part \"" + product.part + "\" " +
                                   (too_long ? "is over 4096 bytes" : "is that of another file; rename that file")});
            file.staged->cooked = std::make_shared<const Outcome>(std::move(failed));
            parts.resize(earlier);
            return;
        }
        part.staged = std::make_shared<Staged>(Staged{file.staged->recipe, cooked, product.part});
        parts.push_back(std::move(part));
    }
}

}  // namespace

void Staging::prepare(const ContentConfig& config, const Recipes& recipes, Listing& listing) {
    std::vector<ContentFile>& files = listing.files;
    listing.warnings.insert(listing.warnings.end(), recipes.warnings.begin(), recipes.warnings.end());
    assign_recipes(config, recipes, stage_, files);
    std::vector<const ContentFile*> to_scan;
    std::vector<const ContentFile*> to_cook;
    for (const ContentFile& file : files) {
        if (file.staged && stage_.scans(file.address)) to_scan.push_back(&file);
        if (is_cooked(file) && !file.staged->recipe->is_bytes_only()) to_cook.push_back(&file);
    }
    for_each_in_parallel(to_scan.size(), options_.threads, [&](std::size_t index) {
        to_scan[index]->staged->scanned = stage_.scan(source_of(*to_scan[index]));
    });
    cook_each(to_cook, OnFailure::go_on);

    std::vector<ContentFile> parts;
    for (const ContentFile* file : to_cook) add_parts_of(*file, files, parts);
    std::ranges::sort(parts, {}, &ContentFile::address);
    const auto first_part =
        files.insert(files.end(), std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end()));
    std::ranges::inplace_merge(files, first_part, {}, &ContentFile::address);
}

Result<void> Staging::cook_rest(std::span<const ContentFile* const> files, OnFailure on_failure) {
    const auto first_failure = [&]() -> Result<void> {
        for (const ContentFile* file : files) {
            if (file->staged && file->staged->cooked && file->staged->cooked->failure) {
                return *file->staged->cooked->failure;
            }
        }
        return {};
    };
    if (auto sound = first_failure(); !sound && on_failure == OnFailure::stop) return sound;
    std::vector<const ContentFile*> uncooked;
    for (const ContentFile* file : files) {
        if (is_cooked(*file) && !file->staged->cooked) uncooked.push_back(file);
    }
    cook_each(uncooked, on_failure);
    return first_failure();
}

void Staging::cook_each(std::span<const ContentFile* const> files, OnFailure on_failure) {
    // First what is known already, so that the progress counts real work.
    for_each_in_parallel(options_.check == Check::head ? files.size() : 0, options_.threads, [&](std::size_t index) {
        files[index]->staged->cooked = stage_.recall(*files[index]->staged->recipe, source_of(*files[index]));
    });
    std::vector<const ContentFile*> left;
    std::uint64_t total = 0;
    for (const ContentFile* file : files) {
        if (file->staged->cooked) continue;
        left.push_back(file);
        total += file->status.size + 1;
    }

    const std::thread::id caller = std::this_thread::get_id();
    std::atomic<std::uint64_t> done = 0;
    // What comes after a failure is given up, and what comes before is not, so the error does not depend on the
    // threads.
    std::atomic<std::size_t> first_failed = left.size();
    const auto report = [&] {
        if (options_.on_progress && total > 0 && std::this_thread::get_id() == caller)
            options_.on_progress(done, total);
    };
    report();
    for_each_in_parallel(left.size(), options_.threads, [&](std::size_t index) {
        const auto cancelled = [&] { return index > first_failed || (options_.cancelled && options_.cancelled()); };
        Staged& staged = *left[index]->staged;
        if (cancelled()) {
            staged.cooked = std::make_shared<const Outcome>(Outcome{.failure = Error{ErrorCode::cancelled}});
            return;
        }
        staged.cooked = stage_.cook(*staged.recipe, source_of(*left[index]), options_.check, cancelled);
        if (staged.cooked->failure && on_failure == OnFailure::stop) {
            for (std::size_t seen = first_failed; index < seen && !first_failed.compare_exchange_weak(seen, index);) {
            }
        }
        done += left[index]->status.size + 1;
        report();
    });
    report();
}

std::vector<Error> cooking_warnings(const Outcome& outcome, const ContentFile& file) {
    std::vector<Error> warnings;
    if (is_part(file)) return warnings;
    warnings.reserve(outcome.yield.warnings.size());
    for (const std::string& reason : outcome.yield.warnings) {
        warnings.emplace_back(ErrorCode::invalid_content, reason, file.address);
    }
    return warnings;
}

}  // namespace cook
}  // namespace larder::internal

#include "content/source_files.hpp"

#include "content/base.hpp"
#include "content/config_cost.hpp"
#include "content/pattern_set.hpp"
#include "content/source_context.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <limits>

namespace larder::internal {
namespace {

/// Far below a folder's limit, since a pattern's braces can multiply it a thousand times.
constexpr std::uint64_t max_source_config_size = 64U << 10U;

bool has_hidden_part(std::string_view address) {
    for (; !address.empty(); address = folder_of(address)) {
        if (is_hidden_name(file_name_of(address))) return true;
    }
    return false;
}

/// A source tells no times. One in the far future keeps a build from trusting what it cached of the file.
FileStatus status_in_source(const AssetInfo& asset) {
    return {.kind = FileKind::regular,
            .size = asset.size,
            .modified_ns = std::numeric_limits<std::int64_t>::max(),
            .identity = asset.version};
}

std::vector<ContentFile> visible_files_of(Source& source) {
    const std::string name = source.name();
    std::vector<ContentFile> files;
    source.list([&](const AssetInfo& asset) {
        if (has_hidden_part(asset.address)) return;
        files.push_back({asset.address, join_path(name, asset.address), status_in_source(asset)});
        files.back().holder = &source;
    });
    std::ranges::sort(files, {}, &ContentFile::address);
    return files;
}

bool is_held_pack_file(const ContentFile& file) {
    if (!has_name_of_pack_file(file.address)) return false;
    const Result<ReadData> start = file.holder->read_now(file.address, {.size = 8});
    return start && is_start_of_pack_file(start->bytes.text());
}

/// A folder fails on these. A source has both files, and each has an address of its own.
void warn_of_case_twins(Listing& listing) {
    std::vector<std::pair<std::string, std::string_view>> folded;
    folded.reserve(listing.files.size());
    for (const ContentFile& file : listing.files) folded.emplace_back(folded_name(file.address), file.address);
    std::ranges::sort(folded);
    for (std::size_t place = 1; place < folded.size(); ++place) {
        if (folded[place].first != folded[place - 1].first) continue;
        listing.warnings.emplace_back(ErrorCode::already_exists,
                                      "it differs from \"" + std::string{folded[place - 1].second} +
                                          "\" only in letter case, so some systems cannot hold both; rename one",
                                      std::string{folded[place].second});
    }
}

}  // namespace

Result<ContentConfig> load_source_config(Source& source, const std::string& chosen) {
    if (!chosen.empty()) return load_config({}, chosen);
    std::string path = join_path(source.name(), config_file_name);
    const Result<ReadData> text = source.read_now(config_file_name, {.size = max_source_config_size + 1});
    if (!text) return text.error().code() == ErrorCode::not_found ? parse_config({}, std::move(path)) : text.error();
    if (text->bytes.size() > max_source_config_size) {
        return Error{ErrorCode::limit_exceeded, "outside a folder, a config file may be at most 64 KiB", path};
    }
    return parse_config(text->bytes.text(), std::move(path));
}

Result<SourceFiles> list_source_files(Source& source, const ContentConfig& config, std::vector<Scanner> scanners) {
    Listing listing{visible_files_of(source), {}};
    give_contexts(scanners, listing.files);
    Result<ScannerSet> set = ScannerSet::with(scanners);
    if (!set) return set.error();

    if (std::erase_if(listing.files, is_held_pack_file) > 0 && listing.files.empty()) {
        return Error{ErrorCode::wrong_format, "this holds a pack, not content; unpack it, and open that",
                     source.name()};
    }
    // A pattern that matches nothing is no mistake here: whoever made a zip may have left those files out already.
    const PatternSet excluded{config.exclude};
    std::erase_if(listing.files, [&](const ContentFile& file) {
        return ascii_lower(file.address) == config_file_name || !excluded.matching(file.address).empty();
    });
    warn_of_case_twins(listing);
    if (!config.cooks.empty()) {
        listing.warnings.push_back(config.at_line(
            config.cooks.front().table.line, "only a folder is cooked, so the files here stay as they were saved"));
    }
    return SourceFiles{std::move(listing), *std::move(set)};
}

void warn_of_top_folder(Source& source, const Base& base, Listing& listing) {
    const std::optional<Error> misplaced = base.check_top_folder(listing.files);
    if (misplaced && !source.read_now(config_file_name, {.size = 1})) listing.warnings.push_back(*misplaced);
}

Result<Survey> survey_source(Source& source, const SurveyOptions& options) {
    Result<ContentConfig> config = load_source_config(source, options.config);
    if (!config) return config.error();
    Result<SourceFiles> files = list_source_files(source, *config, options.scanners);
    if (!files) return files.error();
    const Result<Base> base = Base::list(options.bases);
    if (!base) return base.error();
    warn_of_top_folder(source, *base, files->listing);
    base->lay_under(files->listing, *config, nullptr);
    if (auto modest = check_config_cost(*config, files->listing.files); !modest) return modest.error();
    return survey_listing(*std::move(config), std::move(files->listing), files->scanners, options);
}

}  // namespace larder::internal

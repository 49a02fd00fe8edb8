#include "builder/build.hpp"

#include "builder/catalog_writer.hpp"
#include "builder/encoder.hpp"
#include "builder/one_file_writer.hpp"
#include "builder/output_guard.hpp"
#include "builder/packer.hpp"
#include "builder/pipeline.hpp"
#include "builder/tools.hpp"
#include "content/cook/staging.hpp"
#include "content/source_files.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cstdio>
#include <set>

namespace larder {
namespace internal::builder {
namespace {

/// Each thread costs a few MiB, and past this many the one that writes cannot keep up.
constexpr unsigned most_threads = 32;

/// What a cache is only good for.
std::string cache_origin(const std::string& content) {
    const std::string folder = real_path(content);
    return "larder cache 2; encoder " + Encoder::version() + "; content " + folder;
}

std::string folder_to_build_in(const std::string& output, const BuildOptions& options) {
    return options.one_file ? OutputFolder::behind_one_file(output) : output;
}

/// The addresses that edges lead to, and that the pack does not hold.
std::set<std::string_view> addresses_in_base(const Survey& survey) {
    std::set<std::string_view> addresses;
    for (const ContentFile& file : survey.files) {
        for (const Edge& edge : file.edges) {
            if (edge.target.empty() || std::ranges::binary_search(survey.files, edge.target, {}, &ContentFile::address))
                continue;
            addresses.insert(edge.target);
        }
    }
    return addresses;
}

void print_warning(const Error& warning) {
    std::fprintf(stderr, "larder: warning: %s\n", printable(warning.message()).c_str());
}

/// One build, in the order of its steps.
class Build {
public:
    Build(const std::string& content, const std::string& output, const BuildOptions& options, const BuildSeams& seams,
          cook::Check check)
        : content_(content),
          output_path_(output),
          folder_path_(folder_to_build_in(output, options)),
          options_(options),
          seams_(seams),
          check_(check),
          origin_(cache_origin(content)) {}

    Result<BuildReport> run() {
        for (const auto step :
             {&Build::recall, &Build::compare_tools, &Build::survey, &Build::judge, &Build::stage, &Build::publish}) {
            Result<void> outcome = check_stop(options_.stop);
            if (outcome) outcome = (this->*step)();
            if (!outcome) return outcome.error();
        }
        remember();
        return report();
    }

    /// Whether `run` failed on a product that a build with `Check::whole` would cook again.
    bool met_damaged_product() const { return met_damaged_product_; }

private:
    std::int64_t now_ns() const { return std::chrono::nanoseconds{seams_.now().time_since_epoch()}.count(); }

    Result<void> lock_output() {
        if (output_) return {};
        Result<std::unique_ptr<OutputFolder>> locked = OutputFolder::lock(folder_path_);
        if (!locked) return locked.error();
        output_ = *std::move(locked);
        return {};
    }

    /// A folder that no build has used is only touched once the content has proved sound.
    Result<void> recall() {
        if (!file_status(join_path(folder_path_, OutputFolder::private_folder_name)) || !file_status(content_)) {
            return {};
        }
        if (auto locked = lock_output(); !locked) return locked;
        cache_ = BuildCache::parse(output_->read_cache(), origin_);
        return {};
    }

    Result<void> compare_tools() {
        return options_.tools == PackTools::required ? check_tools(output_path_, options_) : Result<void>{};
    }

    Result<void> survey() {
        started_ns_ = now_ns();
        auto made = cook::Stage::make({content_, options_.cook, options_.scanners,
                                       [this](const Error& warning) { cache_trouble_ = warning; },
                                       [this] { return now_ns(); }});
        if (!made) return made.error();
        cook_stage_ = *std::move(made);
        cook_stage_->restore(cache_.cooking);
        const Parallelism threads{options_.threads, options_.executor};
        cook::Staging staging{
            *cook_stage_,
            {threads, check_, [this] { return options_.stop.stop_requested(); }, options_.cook.on_progress}};
        const auto recall_memo = [this](std::string_view address, const FileStatus& status) {
            const CachedFile* cached = cache_.find_file(address, status);
            return cached != nullptr ? std::string{cached->memo} : std::string{};
        };
        const SurveyOptions how{.config = options_.config.utf8(),
                                .scanners = options_.scanners,
                                .threads = threads,
                                .recall = recall_memo,
                                .staging = &staging,
                                .bases = options_.bases};
        Result<Survey> surveyed =
            seams_.source != nullptr ? survey_source(*seams_.source, how) : survey_content(content_, how);
        if (cache_trouble_) options_.on_warning(*cache_trouble_);
        if (auto going = check_stop(options_.stop); !going) return going;
        if (!surveyed) return surveyed.error();
        survey_ = *std::move(surveyed);
        return locate_products();
    }

    Result<void> locate_products() {
        for (const ContentFile& file : survey_.files) {
            if (!cook::is_cooked(file)) continue;
            Result<std::string> path = cook_stage_->cache().path_of(file.staged->cooked->key);
            if (!path) return path.error();
            file.staged->entry_path = *std::move(path);
        }
        return {};
    }

    Result<void> judge() {
        if (survey_.files.empty()) {
            if (auto harmless = check_empty_build(content_, output_path_); !harmless) return harmless;
            survey_.warnings.emplace_back(ErrorCode::invalid_content,
                                          survey_.in_base.empty()
                                              ? "there is nothing to pack"
                                              : "there is nothing to pack, since every file is the same in the base",
                                          content_);
        }
        for (const Error& warning : survey_.warnings) options_.on_warning(warning);
        if (survey_.cycle) return *survey_.cycle;
        if (survey_.unshippable) return *survey_.unshippable;
        const std::size_t count = survey_.warnings.size();
        if (!options_.strict || count == 0) return {};
        return Error{ErrorCode::invalid_content,
                     std::to_string(count) + (count == 1 ? " warning" : " warnings") + ", and the build is strict",
                     content_};
    }

    Result<void> stage() {
        if (auto locked = lock_output(); !locked) return locked;
        Result<Layout> layout = lay_out(survey_, cache_, *output_, options_);
        if (!layout) return layout.error();
        layout_ = *std::move(layout);
        Result<PackedBundles> packed = pack_bundles(layout_, *output_, options_);
        met_damaged_product_ = !packed && packed.error().code() == ErrorCode::corrupt &&
                               std::ranges::any_of(survey_.files, cook::is_cooked);
        if (!packed) return packed.error();
        packed_ = *std::move(packed);
        return {};
    }

    Result<std::vector<std::byte>> make_catalog() const {
        CatalogWriter writer;
        for (std::size_t index = 0; index < survey_.bundles.size(); ++index) {
            writer.add_bundle(packed_.bundles[index], survey_.bundles[index].dependencies);
            if (survey_.bundles[index].on_demand) writer.mark_on_demand();
        }
        for (std::size_t index = 0; index < survey_.files.size(); ++index) {
            const ContentFile& file = survey_.files[index];
            writer.add_asset(file.address, file.bundle, layout_.blob_of_file[index], file.edges);
            if (file.sets) writer.mark_sets(*file.sets);
            if (!cook::is_cooked(file)) continue;
            writer.mark_cooked(file.staged->product()->format, file.staged->recipe->name,
                               cook::is_part(file) ? 0 : file.status.size);
        }
        if (!options_.bases.empty()) {
            for (const std::string_view address : addresses_in_base(survey_)) writer.add_base_address(address);
        }
        for (const pack::Tool& tool : tools_used(survey_, options_)) writer.add_tool(tool);
        return writer.finish();
    }

    Result<void> publish() {
        const Result<std::vector<std::byte>> catalog = make_catalog();
        if (!catalog) return catalog.error().within(content_);
        const Result<bool> changed = output_->publish(packed_.bundles, *catalog, seams_.after_step);
        if (!changed) return changed.error();
        output_->record_content(content_);
        size_ = catalog->size();
        for (const PackedBundle& bundle : packed_.bundles) size_ += bundle.size;
        changed_ = *changed;
        if (!options_.one_file) return {};
        const auto joined = write_one_file(output_path_, *output_, packed_.bundles, *catalog, now_ns(), options_.stop);
        if (!joined) return joined.error();
        size_ = joined->size;
        changed_ = joined->changed;
        return {};
    }

    void remember() const {
        BuildCache next;
        for (std::size_t index = 0; index < survey_.files.size(); ++index) {
            const ContentFile& file = survey_.files[index];
            if (cook::is_part(file) || !has_settled(file.status, started_ns_)) continue;
            const Blob& blob = packed_.bundles[file.bundle].blobs[layout_.blob_of_file[index]];
            next.files.push_back({file.address, stamp_of(file.status),
                                  cook::is_cooked(file) ? std::nullopt : std::optional{blob.content}, file.memo});
        }
        const std::ptrdiff_t packed = std::ssize(next.files);
        for (const ContentFile& file : survey_.in_base) {
            if (file.only_in_base || cook::is_part(file) || !has_settled(file.status, started_ns_)) continue;
            next.files.push_back({file.address, stamp_of(file.status), std::nullopt, file.memo});
        }
        std::ranges::inplace_merge(next.files, next.files.begin() + packed, {}, &CachedFile::address);
        for (const PackedBundle& bundle : packed_.bundles) {
            const Result<FileStatus> status = file_status(output_->path_of(bundle));
            const bool settled = status && has_settled(status->modified_ns, now_ns());
            next.bundles.push_back({bundle, settled ? stamp_of(*status) : Stamp::untrusted});
        }
        const std::string cooking = cook_stage_->save();
        next.cooking = cooking;
        const std::string bytes = next.serialize(origin_);
        output_->write_cache(std::as_bytes(std::span{bytes}));
    }

    BuiltBundle describe_bundle(std::size_t index) const {
        const PlannedBundle& planned = survey_.bundles[index];
        const BundleLayout& layout = layout_.bundles[index];
        BuiltBundle built{.name = planned.name,
                          .file = packed_.bundles[index].file_name(),
                          .assets = planned.files.size(),
                          .size = packed_.bundles[index].size,
                          .written = layout.kept == nullptr,
                          .shared_by = planned.shared_by,
                          .saved_by_sharing = planned.saved_bytes,
                          .sharers = planned.sharers,
                          .on_demand = planned.on_demand};
        for (const std::uint32_t member : planned.files) {
            const ContentFile& file = survey_.files[member];
            built.content_size += file.size();
            if (file.size() == 0 || layout.blobs[layout_.blob_of_file[member]].file == &file) continue;
            ++built.duplicates;
            built.saved_by_duplicates += file.size();
        }
        return built;
    }

    BuildReport report() {
        BuildReport report{.assets = survey_.files.size(),
                           .size = size_,
                           .assets_compressed = packed_.blobs_compressed,
                           .warnings = survey_.warnings.size(),
                           .changed = changed_,
                           .unused_omitted = survey_.config.omit_unused,
                           .cooks_run = cook_stage_->cooks_run()};
        for (const ContentFile& file : survey_.files) {
            if (cook::is_cooked(file) && !cook::is_part(file)) ++report.cooked_files;
        }
        for (std::size_t index = 0; index < survey_.bundles.size(); ++index) {
            const BuiltBundle& built = report.bundles.emplace_back(describe_bundle(index));
            report.content_size += built.content_size;
        }
        for (const ContentFile& file : survey_.in_base) report.same_as_base += file.only_in_base ? 0 : 1;
        for (UnusedFile& file : survey_.unused) report.unused.push_back(std::move(file.address));
        return report;
    }

    const std::string& content_;
    const std::string& output_path_;
    const std::string folder_path_;  ///< The same, unless the output is one file.
    const BuildOptions& options_;
    const BuildSeams& seams_;
    const cook::Check check_;
    const std::string origin_;

    std::unique_ptr<OutputFolder> output_;
    BuildCache cache_;
    std::int64_t started_ns_ = 0;
    std::optional<Error> cache_trouble_;
    std::unique_ptr<cook::Stage> cook_stage_;
    Survey survey_;
    Layout layout_;
    PackedBundles packed_;
    std::uint64_t size_ = 0;
    bool changed_ = false;
    bool met_damaged_product_ = false;
};

}  // namespace

Result<BuildReport> build(const std::string& content, const std::string& output, BuildOptions options,
                          const BuildSeams& seams) {
    if (output.empty()) return Error{ErrorCode::invalid_argument, "the output folder has no name"};
    if (auto safe = check_output(content, output, options); !safe) return safe.error();
    if (auto safe = check_folders(content, folder_to_build_in(output, options)); !safe) return safe.error();
    if (options.threads == 0) options.threads = core_count();
    options.threads = std::clamp(options.threads, 1U, most_threads);
    if (!options.on_warning) options.on_warning = print_warning;

    // Products are checked as they are packed, and only if one fails is each checked beforehand, in a second build.
    std::set<std::string> told;
    cook::Check check = cook::Check::head;
    options.on_warning = [&, tell = std::move(options.on_warning)](const Error& warning) {
        if (told.insert(warning.message()).second || check == cook::Check::head) tell(warning);
    };
    for (;; check = cook::Check::whole) {
        Build attempt{content, output, options, seams, check};
        Result<BuildReport> report = attempt.run();
        if (!attempt.met_damaged_product() || check == cook::Check::whole) return report;
    }
}

}  // namespace internal::builder

Result<BuildReport> build_pack(const Path& content, const Path& output, const BuildOptions& options) {
    return internal::builder::build(content.utf8(), output.utf8(), options);
}

}  // namespace larder

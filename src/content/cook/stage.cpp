#include "content/cook/stage.hpp"

#include <larder/core/guarded.hpp>

#include "content/cook/command.hpp"
#include "content/scanners/built_in.hpp"
#include "core/platform/programs.hpp"
#include "core/real_path.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <chrono>

namespace larder::internal::cook {
namespace {

std::int64_t system_time() {
    return std::chrono::nanoseconds{std::chrono::system_clock::now().time_since_epoch()}.count();
}

bool would_be_packed(const std::string& cache, const std::string& content) {
    if (cache.empty() || !is_within(cache, content)) return false;
    return real_path(cache).find("/.", real_path(content).size()) == std::string::npos;
}

Hash first_key(const Outcome& outcome, std::string_view address) {
    RecordWriter key;
    key.put(outcome.recipe);
    key.put_text(address);
    key.put(outcome.source.state);
    return hash_of(key.bytes());
}

}  // namespace

Result<std::unique_ptr<Stage>> Stage::make(Options options) {
    if (auto sound = check_cookers(options.cook.cookers); !sound) return sound.error();
    std::vector<ContextScanner> scanners;
    for (Scanner& scanner : options.scanners) {
        if (!scanner.scan_with) continue;
        Result<Glob> glob = Glob::parse(scanner.glob, Glob::Case::ignored);
        if (!glob) return Error{ErrorCode::invalid_argument, "in a scanner, " + glob.error().reason()};
        scanners.push_back({*std::move(glob), std::move(scanner)});
    }
    options.cook.platform = ascii_lower(options.cook.platform);
    options.cook.cache = lasting_path(options.cook.cache.utf8());
    if (!options.now) options.now = system_time;
    if (!options.warn) options.warn = [](const Error&) {};
    auto stage = std::make_unique<Stage>(std::move(options));
    stage->scanners_ = std::move(scanners);
    return stage;
}

Stage::Stage(Options options)
    : options_(std::move(options.cook)),
      files_(lasting_path(options.folder), options.now),
      cache_(options_.cache.utf8(), files_.folder(), options_.max_cache_bytes),
      shared_(options_.team_cache, std::move(options.warn)) {}

Result<Recipes> Stage::recipes_of(const ContentConfig& config) const {
    if (!config.cooks.empty() && would_be_packed(options_.cache.utf8(), files_.folder())) {
        return Error{ErrorCode::invalid_argument,
                     "a cook cache inside the content folder would be packed; move it, or start its name with a dot",
                     options_.cache.utf8()};
    }
    return Recipes::from(config, options_);
}

OutcomePtr Stage::cook(const Recipe& recipe, const SourceFile& file, Check check, const Cancelled& cancelled) {
    Slot& slot = slot_of(Job::cook, file.address);
    const std::scoped_lock lock{slot.mutex};
    slot.used = true;
    Outcome outcome{identity_now(recipe)};
    if (check == Check::head && still_holds(slot.last, outcome.recipe, file)) return slot.last;

    Work work{file.address, {}, options_.platform, cancelled};
    const auto obtained = detail::guarded<Result<void>>([&] { return obtain(recipe, file, check, work, outcome); });
    if (!obtained) {
        outcome.failure = recipe.failure(file.address, obtained.error());
        // Hot reload tries again when any of these changes.
        outcome.inputs.merge(work.read);
    }
    return slot.last = std::make_shared<const Outcome>(std::move(outcome));
}

OutcomePtr Stage::recall(const Recipe& recipe, const SourceFile& file) {
    Slot& slot = slot_of(Job::cook, file.address);
    const std::unique_lock lock{slot.mutex, std::try_to_lock};
    if (!lock || !slot.last || !still_holds(slot.last, identity_now(recipe), file)) return nullptr;
    slot.used = true;
    return slot.last;
}

Result<void> Stage::obtain(const Recipe& recipe, const SourceFile& file, Check check, Work& work, Outcome& outcome) {
    Result<Bytes> source = read_source(file, outcome.source);
    if (!source) return source.error();
    work.source = *std::move(source);
    Trail local{first_key(outcome, file.address), !recipe.cooker};
    Trail shared = local;
    const auto arrive = [&](Yield yield, std::uint64_t start) {
        outcome.inputs = local.answers();
        outcome.yield = std::move(yield);
        outcome.key = local.key();
        outcome.start = start;
        return Result<void>{};
    };
    std::optional<EntryHead> found = local.follow([&](const Hash& key) { return cache_.get(key, check); }, files_);
    if (found) return arrive(std::move(found->yield), found->size);
    outcome.inputs = local.answers();

    std::vector<Bytes> products;
    found = shared.follow([&](const Hash& key) { return shared_.get(key, products); }, files_);
    if (found) {
        work.read = shared.answers();
    } else {
        Result<Cooked> cooked = run(recipe, file, work);
        Result<Yield> yield = cooked ? Yield::of(*std::move(cooked), work.warnings, products) : cooked.error();
        if (!yield) return yield.error();
        if (identity_now(recipe) != outcome.recipe) return Error{ErrorCode::io, "the program changed while it ran"};
        found = EntryHead{.yield = *std::move(yield)};
        const auto share = [&](auto&&... entry) { return shared_.put(entry...); };
        if (shared_.takes_entries()) static_cast<void>(shared.extend(share, work.read, found->yield, products));
    }
    const auto keep = [&](auto&&... entry) { return cache_.put(entry...); };
    const Result<std::uint64_t> start = local.extend(keep, work.read, found->yield, products);
    if (!start) return start.error();
    return arrive(std::move(found->yield), *start);
}

Result<Cooked> Stage::run(const Recipe& recipe, const SourceFile& file, Work& work) {
    if (work.is_cancelled()) return Error{ErrorCode::cancelled};
    ++cooks_run_;
    if (!recipe.cooker) {
        const Result<std::string> program = find_program(recipe.table.run[0], files_.folder());
        if (!program) return Error{program.error().code(), "cannot run the program: " + program.error().reason()};
        return run_command(recipe.table, *program, lasting_path(file.path), work, files_, cache_);
    }
    TrackingContext context{work, files_, recipe.cooker->settings};
    Result<Cooked> cooked = recipe.cooker->cook(context);
    if (!cooked) return cooked;
    if (context.spoilt()) return *context.spoilt();
    // A cooker that was told to stop may have given up halfway.
    if (work.is_cancelled()) return Error{ErrorCode::cancelled};
    if (recipe.cooker->bytes_only && (cooked->references || !cooked->parts.empty())) {
        return Error{ErrorCode::invalid_argument, "the cooker is bytes_only, but gave references or parts"};
    }
    return cooked;
}

bool Stage::scans(std::string_view address) const {
    return std::ranges::any_of(scanners_, [&](const ContextScanner& entry) { return entry.glob.matches(address); });
}

OutcomePtr Stage::scan(const SourceFile& file) {
    std::vector<const Scanner*> wanting;
    RecordWriter identity;
    for (const ContextScanner& entry : scanners_) {
        if (!entry.glob.matches(file.address)) continue;
        wanting.push_back(&entry.scanner);
        identity.put_text(entry.scanner.glob);
        identity.put(entry.scanner.version);
    }
    Slot& slot = slot_of(Job::scan, file.address);
    const std::scoped_lock lock{slot.mutex};
    slot.used = true;
    Outcome outcome{hash_of(identity.bytes())};
    if (still_holds(slot.last, outcome.recipe, file)) return slot.last;

    // The scanners that take no context report a file that is too large or cannot be read.
    const Result<FileStatus> status = file_status(std::string{file.path});
    if (status) outcome.source.stamp = stamp_of(*status);
    const Result<Bytes> source =
        status && status->size <= max_scanned_size ? read_source(file, outcome.source) : Error{ErrorCode::io};
    if (!source) wanting.clear();
    Work work{file.address, source ? *source : Bytes{}, {}, {}};
    const std::vector<CookSetting> no_settings;
    TrackingContext context{work, files_, no_settings};
    std::vector<Reference> references;
    for (const Scanner* scanner : wanting) {
        const auto found = detail::guarded<Result<std::vector<Reference>>>([&] { return scanner->scan_with(context); });
        if (found) references.insert(references.end(), found->begin(), found->end());
        if (!found) work.warnings.push_back(found.error().message());
    }
    if (context.spoilt()) work.warnings.push_back(context.spoilt()->message());
    if (context.spoilt() || !source) outcome.source.settled = false;
    outcome.inputs = std::move(work.read);
    outcome.yield = {{Product{.references = std::move(references)}}, std::move(work.warnings)};
    return slot.last = std::make_shared<const Outcome>(std::move(outcome));
}

Hash Stage::identity_now(const Recipe& recipe) {
    if (recipe.cooker) return recipe.identity;
    RecordWriter identity;
    identity.put(recipe.identity);
    if (const Result<std::string> program = find_program(recipe.table.run[0], files_.folder())) {
        identity.put(files_.answer({Input::Kind::any_file, *program}).state);
    }
    return hash_of(identity.bytes());
}

bool Stage::has_same_stamps(const Outcome& outcome, const SourceFile& file) {
    const Result<FileStatus> status = file_status(std::string{file.path});
    const auto is_unmoved = [&](const auto& input) { return files_.stamp(input.first) == input.second.stamp; };
    return (status ? stamp_of(*status) : Stamp{}) == outcome.source.stamp &&
           std::ranges::all_of(outcome.inputs, is_unmoved);
}

bool Stage::still_holds(const OutcomePtr& outcome, const Hash& identity, const SourceFile& file) {
    return outcome && !outcome->failure && outcome->recipe == identity && outcome->is_settled() &&
           has_same_stamps(*outcome, file);
}

Result<Bytes> Stage::read_source(const SourceFile& file, Answer& answer) {
    const std::string path{file.path};
    const Result<FileStatus> status = file_status(path);
    Result<Bytes> bytes = status ? files_.read({path, *status}, answer) : status.error();
    if (!bytes) return Error{bytes.error().code(), bytes.error().reason()};
    return bytes;
}

Stage::Slot& Stage::slot_of(Job job, std::string_view address) {
    std::string name = static_cast<char>(job) + std::string{address};
    const std::scoped_lock lock{slots_mutex_};
    return slots_[std::move(name)];
}

std::string Stage::save() const {
    RecordWriter writer;
    for (const auto& [name, slot] : slots_) {
        if (!slot.used || !slot.last || slot.last->failure || !slot.last->is_settled()) continue;
        writer.put_text(name);
        slot.last->write(writer);
    }
    return std::move(writer).take();
}

void Stage::restore(std::string_view saved) {
    for (RecordReader reader{saved}; reader.intact();) {
        std::string name{reader.get_text()};
        Outcome outcome = Outcome::read(reader);
        if (reader.intact()) slots_[std::move(name)].last = std::make_shared<const Outcome>(std::move(outcome));
    }
}

}  // namespace larder::internal::cook

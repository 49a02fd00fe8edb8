#include "content/cook/folder_cooking.hpp"

#include "content/cook/command.hpp"
#include "content/scan.hpp"

#include <algorithm>

namespace larder::internal::cook {
namespace {

void describe_product(const ContentFile& file, const Product& product, AssetInfo& info) {
    info.source_size = is_part(file) ? 0 : info.size;
    info.size = product.size;
    info.version = std::max<std::uint64_t>(product.hash.low, 1);
    info.format = product.format;
    info.cooker = file.staged->recipe->name;
}

/// A program that fails writes no depfile, so the file at fault could be any.
bool failed_on_unknown_inputs(const Recipe& recipe, const Outcome& outcome) {
    return outcome.failure && outcome.failure->code() == ErrorCode::loader_failed && has_depfile(recipe.table);
}

/// The stamps of inputs and the identities of recipes at one moment, each taken once.
class Glance {
public:
    explicit Glance(Stage& stage) : stage_(stage) {}

    /// Adds to `changes` whatever is no longer as the outcome saw it.
    void compare(const Outcome* outcome, const Recipe* recipe, RecordWriter& changes) {
        if (outcome == nullptr) return;
        if (recipe != nullptr) {
            const auto [identity, fresh] = identities_.try_emplace(recipe);
            if (fresh) identity->second = stage_.identity_now(*recipe);
            if (identity->second != outcome->recipe) changes.put(identity->second);
        }
        for (const auto& [input, answer] : outcome->inputs) {
            const auto [stamp, fresh] = stamps_.try_emplace(input);
            if (fresh) stamp->second = stage_.files().stamp(input);
            if (stamp->second != answer.stamp) changes.put(stamp->second);
        }
    }

private:
    Stage& stage_;
    std::map<const Recipe*, Hash> identities_;
    std::map<Input, Stamp> stamps_;
};

}  // namespace

void FolderCooking::adopt(std::span<const ContentFile> files) {
    for (const ContentFile& file : files) {
        if (!file.staged || is_part(file)) continue;
        watch(file, file.staged->cooked);
        const OutcomePtr& cooked = file.staged->cooked;
        if (cooked && cooked->failure && cooked->failure->code() != ErrorCode::cancelled) warn_({*cooked->failure});
    }
    stage_->cache().trim_if_grown();
}

void FolderCooking::describe_known(const ContentFile& file, AssetInfo& info) {
    OutcomePtr outcome = file.staged->cooked;
    if (!outcome) outcome = stage_->recall(*file.staged->recipe, source_of(file));
    if (const Product* product = outcome ? outcome->yield.find(file.staged->part) : nullptr) {
        return describe_product(file, *product, info);
    }
    info.version = 0;
    info.cooker = file.staged->recipe->name;
    info.source_size = info.size;
}

Result<void> FolderCooking::describe(const ContentFile& file, AssetInfo& info) {
    const Result<OutcomePtr> outcome = cook(file, Check::head, {});
    if (!outcome) return outcome.error();
    describe_product(file, *(*outcome)->yield.find(file.staged->part), info);
    return {};
}

Result<Bytes> FolderCooking::read(const ContentFile& file, ByteRange range, std::pmr::memory_resource* memory,
                                  const Cancelled& cancelled) {
    // The last try is for when another process trims the cache between the cooking and the read.
    for (const Check check : {Check::head, Check::whole, Check::whole}) {
        const Result<OutcomePtr> outcome = cook(file, check, cancelled);
        if (!outcome) return outcome.error();
        const Product& product = *(*outcome)->yield.find(file.staged->part);
        if (std::optional<Bytes> bytes = read_entry(**outcome, product, range, memory)) return *std::move(bytes);
    }
    return Error{ErrorCode::io, "the cook cache does not give back what was put in it", file.address};
}

Result<OutcomePtr> FolderCooking::cook(const ContentFile& file, Check check, const Cancelled& cancelled) {
    // Only the listing can know of this failure.
    const OutcomePtr& listed = file.staged->cooked;
    if (listed && listed->failure && listed->failure->code() == ErrorCode::already_exists) return *listed->failure;
    OutcomePtr outcome = stage_->cook(*file.staged->recipe, source_of(file), check, cancelled);
    stage_->cache().trim_if_grown();
    watch(file, outcome);
    if (outcome->failure) return file_status(file.path) ? *outcome->failure : Error{ErrorCode::not_found};
    if (outcome->yield.find(file.staged->part) == nullptr) return Error{ErrorCode::not_found};
    warn_(cooking_warnings(*outcome, file));
    return outcome;
}

std::optional<Bytes> FolderCooking::read_entry(const Outcome& outcome, const Product& product, ByteRange range,
                                               std::pmr::memory_resource* memory) {
    const Result<std::string> path = stage_->cache().path_of(outcome.key);
    const Result<File> entry = path ? File::open(*path) : path.error();
    if (!entry) return {};
    const std::uint64_t start = outcome.start + product.offset;
    const std::uint64_t offset = std::min(range.offset, product.size);
    const std::uint64_t size = std::min(range.size, product.size - offset);
    Result<Bytes> bytes = read_part(*entry, {start + offset, size}, memory);
    if (!bytes || bytes->size() != size) return {};
    if (size == product.size) return hash_of(bytes->text()) == product.hash ? std::optional{*bytes} : std::nullopt;

    // A stream makes many small reads, so the whole is checked only when the entry is new to us.
    const Result<FileStatus> status = file_status(*path);
    if (!status) return {};
    std::unique_lock lock{mutex_};
    if (checked_[product.hash] == stamp_of(*status)) return *bytes;
    lock.unlock();
    const Result<Hash> hash = hash_of(*entry, start, product.size);
    if (!hash || *hash != product.hash) return {};
    lock.lock();
    checked_[product.hash] = stamp_of(*status);
    return *bytes;
}

bool FolderCooking::is_outdated(const ContentFile& file) {
    if (!file.staged) return false;
    const auto has_moved = [&](const OutcomePtr& outcome) {
        return outcome && !stage_->has_same_stamps(*outcome, source_of(file));
    };
    return has_moved(file.staged->scanned) ||
           (is_cooked(file) && !file.staged->recipe->is_bytes_only() && has_moved(file.staged->cooked));
}

void FolderCooking::watch(const ContentFile& file, const OutcomePtr& cooked) {
    const Staged& staged = *file.staged;
    // The folder's watcher sees to the source itself.
    const bool cook_has_inputs = cooked && (!cooked->inputs.empty() || !staged.recipe->cooker);
    const bool scan_has_inputs = staged.scanned && !staged.scanned->inputs.empty();
    if (!hot_reload_ || (!cook_has_inputs && !scan_has_inputs)) return;
    const std::scoped_lock lock{mutex_};
    Watched& watched = watched_[std::string{source_of(file).address}];
    if (!watched.scanned) watched.scanned = staged.scanned;
    const bool same_recipe = watched.recipe && staged.recipe && watched.recipe->identity == staged.recipe->identity;
    // Where the view holds the failure, it must stay watched, since only a new view can add the parts.
    const bool retried = cooked && watched.cooked && watched.cooked->failure && staged.recipe->is_bytes_only();
    if (!same_recipe || !watched.cooked || retried) {
        watched.recipe = staged.recipe;
        watched.cooked = cooked;
    }
}

std::vector<std::string> FolderCooking::take_outdated(bool after_a_save) {
    std::unique_lock lock{mutex_};
    const std::map<std::string, Watched> watched = watched_;
    lock.unlock();
    Glance glance{*stage_};
    std::map<std::string, Hash> unsettled;
    std::vector<std::string> outdated;
    for (const auto& [address, file] : watched) {
        RecordWriter changes;
        glance.compare(file.cooked.get(), file.recipe.get(), changes);
        glance.compare(file.scanned.get(), nullptr, changes);
        const bool may_be_mended = after_a_save && file.cooked && failed_on_unknown_inputs(*file.recipe, *file.cooked);
        if (changes.bytes().empty() && !may_be_mended) continue;
        const Hash look = hash_of(changes.bytes());
        const auto before = unsettled_.find(address);
        if (may_be_mended || (before != unsettled_.end() && before->second == look)) {
            outdated.push_back(address);
            forget(address);
        } else {
            unsettled[address] = look;
        }
    }
    unsettled_ = std::move(unsettled);
    return outdated;
}

bool FolderCooking::is_watching() {
    const std::scoped_lock lock{mutex_};
    return !watched_.empty();
}

void FolderCooking::forget(const std::string& address) {
    const std::scoped_lock lock{mutex_};
    watched_.erase(address);
}

Hash staged_version(const ContentFile& file) {
    if (!is_cooked(file)) return {};
    const Product* product = file.staged->early_product();
    if (product == nullptr) return file.staged->recipe->identity;
    return {product->hash.low, product->hash.high ^ hash_of(product->format).high};
}

}  // namespace larder::internal::cook

#include "live/cleaner.hpp"

#include "live/selection.hpp"

namespace larder::internal::live {
namespace {

constexpr std::uint64_t small_segment = std::uint64_t{1} << 20;
constexpr std::size_t most_small_segments = 16;

enum class Worth : std::uint8_t { dead, cached, kept };

}  // namespace

class Cleaner::Pass {
public:
    Pass(Parts parts, const Loads& loads, LiveGroup held) : parts_(parts), loads_(loads), pins_(std::move(held)) {}

    /// Gives true if it left something for later.
    Routine<bool> run() {
        if (!parts_.folder.is_alone()) co_return true;
        Routine<> surveying = survey();
        const Result<void> surveyed = co_await surveying;
        if (!surveyed || !may_delete()) co_return true;
        parts_.store.delete_litter(catalogs_);

        std::vector<Usage> usages;
        const Store::Segments segments = parts_.store.segments();
        for (const std::shared_ptr<Segment>& segment : segments) {
            // This needs no room, so it comes first.
            const Usage usage = measure(segment);
            if (usage.has_wanted_chunk) usages.push_back(usage);
            if (!usage.has_wanted_chunk && !remove(usage)) co_return true;
            co_await next_step;
        }

        const auto is_small = [this](const Usage& usage) {
            // Merging would spoil the order of eviction, which matters once the bound is near.
            return usage.segment->is_sealed() && usage.segment->size < small_segment &&
                   (usage.cached == 0 || parts_.store.bytes() < parts_.max_bytes / 2);
        };
        const bool merge = static_cast<std::size_t>(std::ranges::count_if(usages, is_small)) > most_small_segments;
        std::vector<Usage> to_rewrite;
        for (const Usage& usage : usages) {
            const Segment& segment = *usage.segment;
            const bool is_wasteful = segment.is_sealed() && 2 * (usage.kept + usage.cached) < segment.size;
            if (!segment.needs_rewrite && !is_wasteful && !(merge && is_small(usage))) continue;
            // What is open must not be evicted, and its copy would not be known to be open.
            if (usage.cached > 0 && segment.is_open() && !segment.needs_rewrite) continue;
            to_rewrite.push_back(usage);
        }
        Routine<> rewriting = rewrite(to_rewrite, Worth::cached);
        const Result<void> rewritten = co_await rewriting;
        Routine<bool> evicting = evict();
        const Result<bool> over_bound = co_await evicting;
        co_return !rewritten || *over_bound || has_old_release_ || parts_.store.has_litter();
    }

private:
    struct Usage {
        std::shared_ptr<Segment> segment;
        std::uint64_t kept = 0;
        std::uint64_t cached = 0;
        bool has_wanted_chunk = false;  ///< Even if another copy of it counts.
        bool is_awaited = false;
    };

    /// Finds what the releases in memory, and those that the state names, have a use for.
    Routine<> survey() {
        // Another copy may have written, or been writing, since the last look.
        Routine<> scanning = parts_.store.scan();
        const Result<void> scanned = co_await scanning;
        if (!scanned) co_return scanned;
        const Result<State> state = parts_.folder.read_state();
        if (!state) co_return state.error();
        state_ = write_state(*state);
        add_pins(pins_, state->pins);
        unknown_ = state->was_unreadable ? Worth::cached : Worth::dead;
        Shelf::Releases releases = parts_.shelf.in_use();
        for (const std::shared_ptr<Release>& release : releases) {
            if (!release->is_shipped) catalogs_.insert(Folder::catalog_name(release->id()));
            has_old_release_ |= release != parts_.shelf.active() && release != parts_.shelf.staged();
        }
        const std::array stamps{state->current, state->pending};
        for (const std::optional<Stamp>& stamp : stamps) {
            if (!stamp || !parts_.trust.beats_shipped(*stamp)) continue;
            if (!catalogs_.insert(Folder::catalog_name(stamp->release.id)).second) continue;
            Result<site::ReleaseCatalog> catalog = parts_.folder.load_catalog(stamp->release.id);
            if (!catalog && catalog.error().code() == ErrorCode::io) co_return catalog.error();
            if (!catalog) {
                unknown_ = Worth::cached;  // The next update may well have a use for it.
                continue;
            }
            Routine<std::shared_ptr<Release>> making = parts_.content.make_release(*std::move(catalog), *stamp);
            const Result<std::shared_ptr<Release>> release = co_await making;
            releases.push_back(*release);
        }

        for (const std::shared_ptr<Release>& release : releases) {
            Routine<AssetSet> selecting = select_kept(*release, pins_);
            const Result<AssetSet> kept = co_await selecting;
            for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
                co_await now_and_then(asset);
                if (release->in_shipped[asset] != Release::not_shipped) continue;
                Worth& worth = worths_[release->key(asset)];
                worth = std::max(worth, (*kept)[asset] ? Worth::kept : Worth::cached);
            }
        }
        co_return success;
    }

    Worth worth_of(const SegmentRecord& chunk) const {
        const auto found = worths_.find(chunk.asset);
        return found != worths_.end() ? found->second : loads_.is_awaited(chunk.asset) ? Worth::cached : unknown_;
    }

    Usage measure(const std::shared_ptr<Segment>& segment) const {
        Usage usage{segment};
        if (segment->lost) return usage;
        for (const SegmentRecord& chunk : segment->chunks) {
            const Worth worth = worth_of(chunk);
            if (worth == Worth::dead) continue;
            usage.has_wanted_chunk = usage.has_wanted_chunk || parts_.store.index().has(chunk.key());
            if (!parts_.store.index().counts(*segment, chunk)) continue;
            (worth == Worth::kept ? usage.kept : usage.cached) += footprint(chunk.stored_size);
            usage.is_awaited = usage.is_awaited || loads_.is_awaited(chunk.asset);
        }
        return usage;
    }

    /// False if another copy of the game has started, or has come, changed the state and gone.
    bool may_delete() {
        if (!parts_.folder.is_alone()) return false;
        const Result<State> state = parts_.folder.read_state();
        return state && write_state(*state) == state_;
    }

    bool remove(const Usage& usage) {
        if (!may_delete()) return false;
        parts_.store.remove(usage.segment);
        return true;
    }

    /// Copies the chunks that are worth at least `least` to new segments, and then deletes the old ones.
    Routine<> rewrite(const std::vector<Usage>& usages, Worth least) {
        constexpr std::uint64_t batch_size = std::uint64_t{16} << 20;
        Result<void> outcome;
        for (std::size_t first = 0, end = 0; first < usages.size() && outcome; first = end) {
            for (std::uint64_t bytes = 0; end < usages.size() && bytes < batch_size && outcome; ++end) {
                bytes += usages[end].kept + usages[end].cached;
                if (!usages[end].segment->is_sealed()) outcome = parts_.store.seal();
                Routine<> moving = move_chunks(usages[end].segment, least);
                if (outcome) outcome = co_await moving;
            }
            // The copies that count, wherever they are, must be durable before any other goes.
            if (outcome) outcome = parts_.store.seal();
            if (outcome) outcome = parts_.folder.disk().sync();
            for (std::size_t index = first; index < end && outcome; ++index) {
                if (!remove(usages[index])) outcome = Error{ErrorCode::cancelled};
            }
        }
        co_return outcome;
    }

    Routine<> move_chunks(std::shared_ptr<Segment> segment, Worth least) {
        ChunkIndex& index = parts_.store.index();
        std::vector<SegmentRecord> chunks;
        std::unordered_map<AssetKey, std::uint64_t, KeyHash> plain_bytes;
        for (const SegmentRecord& chunk : segment->chunks) {
            if (worth_of(chunk) < least || !index.counts(*segment, chunk)) continue;
            chunks.push_back(chunk);
            if (chunk.codec == pack::ChunkCodec::stored) plain_bytes[chunk.asset] += chunk.stored_size;
        }
        if (chunks.empty()) co_return success;
        const Result<Segment::Use> use = segment->open();
        if (!use) co_return use.error().code() == ErrorCode::not_found ? success : use.error();
        std::vector<std::byte> room(pack::chunk_size);
        for (const SegmentRecord& chunk : chunks) {
            if (!index.counts(*segment, chunk)) continue;
            const auto stored = segment->fetch(*use, {chunk.offset, chunk.hash, chunk.stored_size}, room.data());
            if (!stored && stored.error().code() == ErrorCode::corrupt) continue;
            if (!stored) co_return stored.error();
            const bool is_all_here = std::exchange(plain_bytes[chunk.asset], 0) == chunk.asset.size;
            const Result<void> put =
                parts_.store.put(Lane::moved, {chunk.key(), chunk.codec, *stored, chunk.hash, is_all_here});
            if (!put) co_return put;
            co_await next_step;
        }
        co_return success;
    }

    /// Gives true if the folder is still over its bound, and something in it could go later.
    Routine<bool> evict() {
        std::vector<std::pair<std::uint64_t, std::shared_ptr<Segment>>> by_last_use;
        for (const auto& segment : parts_.store.segments()) by_last_use.emplace_back(segment->last_use(), segment);
        std::ranges::sort(by_last_use);
        bool is_blocked = false;
        for (const auto& oldest : by_last_use) {
            co_await next_step;
            if (parts_.store.bytes() <= parts_.max_bytes) co_return false;
            const std::vector<Usage> only(1, measure(oldest.second));
            const Usage& usage = only.front();
            if (usage.cached == 0) continue;
            if (usage.is_awaited || usage.segment->is_open()) {
                is_blocked = true;
                continue;
            }
            Routine<> rewriting = rewrite(only, Worth::kept);
            const Result<void> rewritten = co_await rewriting;
            is_blocked = is_blocked || !rewritten;
        }
        co_return is_blocked&& parts_.store.bytes() > parts_.max_bytes;
    }

    Parts parts_;
    const Loads& loads_;
    LiveGroup pins_;
    std::unordered_map<AssetKey, Worth, KeyHash> worths_;
    Worth unknown_ = Worth::dead;
    std::set<std::string> catalogs_;
    std::vector<std::byte> state_;
    bool has_old_release_ = false;
};

void Cleaner::add_held_groups(LiveGroup& pins) const {
    for (const LiveGroup* group : held_) add_pins(pins, *group);
}

Routine<bool> Cleaner::run_pass() {
    // Without a site, the options may well be a tool's and not the game's, and nothing could be fetched again.
    if (!parts_.downloader.has_host()) co_return false;
    LiveGroup held;
    add_held_groups(held);
    Pass pass{parts_, loads_, std::move(held)};
    Routine<bool> running = pass.run();
    co_return co_await running;
}

void Cleaner::step(StepReport& report) {
    constexpr Time least_patience = std::chrono::seconds{3};
    constexpr Time most_patience = std::chrono::minutes{1};
    const std::uint64_t bytes = parts_.store.bytes();
    // While all that is over the bound is in use, each further chunk need not start a pass.
    const std::uint64_t allowed =
        bytes_after_pass_ > parts_.max_bytes ? bytes_after_pass_ + bytes_after_pass_ / 16 : parts_.max_bytes;
    const bool has_news = version() != begun_version_ || (!pass_ && bytes > allowed);
    if (has_news || (!pass_ && again_at_ != never && pump_->now() >= again_at_)) {
        patience_ = has_news ? least_patience : std::min(2 * patience_, most_patience);
        begun_version_ = version();
        pass_ = run_pass();
    }
    if (pass_) {
        pass_.step();
        report.worked = true;
        if (!pass_.done()) return;
        const bool has_left_some = *std::exchange(pass_, {}).take_outcome();
        again_at_ = has_left_some ? pump_->now() + patience_ : never;
        finished_version_ = begun_version_;
        bytes_after_pass_ = parts_.store.bytes();
    }
    report.wake_by(again_at_);
}

Routine<> Cleaner::clean() {
    ++requests_;
    const std::uint64_t wanted = version();
    co_await until([&] { return finished_version_ >= wanted; });
    co_return success;
}

}  // namespace larder::internal::live

#include "live/jobs.hpp"
#include "live/plan.hpp"
#include "live/site_files.hpp"
#include "site/paths.hpp"

namespace larder::internal::live {
namespace {

/// One update, from the head to the commit.
class Updater {
public:
    Updater(Parts parts, Cleaner& cleaner, std::shared_ptr<Ticket> ticket)
        : parts_(parts), cleaner_(cleaner), ticket_(std::move(ticket)) {}

    Job run() {
        Routine<site::Head> fetching = fetch_head(parts_, ticket_);
        Result<site::Head> head = co_await fetching;
        if (!head) co_return head.error();
        head_ = *std::move(head);
        stamp_ = parts_.trust.stamp_of(head_);
        Result<State> state = parts_.folder.read_state();
        if (!state) co_return state.error();
        state_ = *std::move(state);
        const site::Digest& shipped = parts_.content.shipped()->id();
        if (!parts_.trust.may_take(stamp_, state_, head_.patch_from(shipped) != nullptr)) {
            co_return DownloadState::up_to_date;
        }
        ticket_->set_release(stamp_.release.sequence);

        Routine<Plan> checking = check();
        const Result<Plan> plan = co_await checking;
        if (!plan) co_return plan.error();
        const bool is_in_use = target_ == parts_.shelf.active();
        // A release that is whole needs no consent if the player has it already.
        if (!plan->missing.empty() || (!is_in_use && !is_on_offer(state_.current))) {
            const std::uint64_t catalog = target_->is_shipped ? 0 : target_->form.bytes().size();
            ticket_->offer(plan->download_bytes, plan->disk_bytes + catalog);
            co_await until([this] { return ticket_->started() && !ticket_->paused(); });
            Routine<> beginning = begin(plan->disk_bytes + catalog, plan->held_bytes);
            const Result<void> begun = co_await beginning;
            if (!begun) co_return begun.error();
        }

        Routine<> finishing = finish();
        const Result<void> finished = co_await finishing;
        // That is true even if the folder cannot be written.
        if (is_in_use && plan->missing.empty()) co_return DownloadState::up_to_date;
        if (!finished) co_return finished.error();
        co_return DownloadState::ready;
    }

private:
    bool is_on_offer(const std::optional<Stamp>& stamp) const {
        return stamp && stamp->release.id == stamp_.release.id && parts_.trust.beats_shipped(*stamp);
    }

    Routine<std::shared_ptr<Release>> shelve(site::ReleaseCatalog catalog, Stamp stamp) {
        Routine<std::shared_ptr<Release>> making = parts_.content.make_release(std::move(catalog), std::move(stamp));
        Result<std::shared_ptr<Release>> release = co_await making;
        parts_.shelf.add(*release);
        co_return release;
    }

    /// The release with that id, if its catalog is in memory or in the folder. Otherwise null.
    Routine<std::shared_ptr<Release>> find_release(site::Digest id) {
        const std::array in_memory{parts_.shelf.active(), parts_.shelf.staged(), parts_.content.shipped()};
        for (const std::shared_ptr<Release>& release : in_memory) {
            if (release && release->id() == id) co_return release;
        }
        const std::array stamps{state_.current, state_.pending};
        for (const std::optional<Stamp>& stamp : stamps) {
            if (!stamp || stamp->release.id != id) continue;
            Result<site::ReleaseCatalog> catalog = parts_.folder.load_catalog(id);
            if (!catalog) break;
            Routine<std::shared_ptr<Release>> shelving = shelve(*std::move(catalog), *stamp);
            co_return co_await shelving;
        }
        co_return std::shared_ptr<Release>{};
    }

    /// Finds the new catalog and any patch, and works out what to fetch.
    Routine<Plan> check() {
        Routine<> scanning = parts_.store.scan();
        const Result<void> scanned = co_await scanning;
        if (!scanned) co_return scanned.error();
        Routine<std::shared_ptr<Release>> finding = find_release(stamp_.release.id);
        target_ = *co_await finding;

        bool is_whole = target_ != nullptr;
        if (target_) {
            if (!target_->is_shipped) target_->stamp = stamp_;  // Its catalog is fetched by this.
            Routine<AssetSet> selecting = select_kept(*target_, state_.pins);
            const Result<AssetSet> kept = co_await selecting;
            for (std::uint32_t asset = 0; asset < target_->asset_count() && is_whole; ++asset) {
                is_whole = !(*kept)[asset] || parts_.content.has(*target_, asset);
                co_await now_and_then(asset);
            }
        }
        if (!is_whole) {
            // Whatever goes wrong with a patch, Range may still do.
            Routine<> patching = read_patch();
            (void)co_await patching;
        }
        if (!target_) {
            Routine<site::ReleaseCatalog> fetching = fetch_catalog(parts_, stamp_.release, ticket_);
            Result<site::ReleaseCatalog> catalog = co_await fetching;
            if (!catalog) co_return catalog.error();
            Routine<std::shared_ptr<Release>> shelving = shelve(*std::move(catalog), stamp_);
            target_ = *co_await shelving;
            if (index_) read_blocks();
        }
        index_.reset();
        Routine<AssetSet> selecting = select_kept(*target_, state_.pins);
        const Result<AssetSet> kept = co_await selecting;
        Routine<Plan> planning = make_plan(parts_, target_, *kept, &patch_, ticket_);
        co_return co_await planning;
    }

    /// From the latest release that the player has. It also gives the catalog, if that is lacking.
    Routine<> read_patch() {
        for (const site::EarlierRelease& from : head_.earlier) {
            // One that was only begun is no base.
            if (state_.pending && state_.pending->release.id == from.release.id) continue;
            Routine<std::shared_ptr<Release>> finding = find_release(from.release.id);
            patch_.base = *co_await finding;
            if (!patch_.base) continue;

            patch_.path = site::patch_path(from);
            Routine<Bytes> fetching = fetch_sealed(parts_, patch_.path, from.index, ticket_);
            Result<Bytes> bytes = co_await fetching;
            Result<site::PatchIndex> index = bytes ? site::PatchIndex::read(*std::move(bytes), from) : bytes.error();
            if (!index || index->target() != stamp_.release.id) break;
            index_ = *std::move(index);
            if (!target_) {
                co_await next_step;
                Result<std::optional<site::ReleaseCatalog>> catalog = index_->patch_catalog(patch_.base->form);
                if (!catalog || !*catalog) break;
                Routine<std::shared_ptr<Release>> shelving = shelve(*std::move(*catalog), stamp_);
                target_ = *co_await shelving;
            }
            read_blocks();
            break;
        }
        co_return success;
    }

    void read_blocks() {
        Result<std::vector<site::Block>> blocks = index_->blocks(patch_.base->form, target_->form);
        if (blocks) patch_.blocks = *std::move(blocks);
    }

    /// Checks for room, and notes the release in the state so that what comes is kept after a kill.
    Routine<> begin(std::uint64_t disk_bytes, std::uint64_t held_bytes) {
        if (!check_room(parts_, disk_bytes, 0)) {
            // What the download of another release left may be in the way.
            (void)parts_.folder.change_state([this](State& state) {
                if (!is_on_offer(state.pending)) state.pending.reset();
            });
            Routine<> cleaning = cleaner_.clean();
            (void)co_await cleaning;
        }
        Result<void> outcome = check_room(parts_, disk_bytes, disk_bytes + held_bytes);
        if (!outcome || target_->is_shipped || is_on_offer(state_.current)) co_return outcome;
        outcome = parts_.folder.save_catalog(stamp_.release.id, target_->form);
        if (outcome) outcome = parts_.folder.change_state([this](State& state) { state.pending = stamp_; });
        co_return outcome;
    }

    Routine<> finish() {
        // A group may be pinned meanwhile.
        LiveGroup pins;
        for (bool first = true;; first = false) {
            const Result<State> state = parts_.folder.read_state();
            if (!state) co_return state.error();
            if (!first && state->pins == pins) break;
            pins = state->pins;
            Routine<AssetSet> selecting = select_kept(*target_, pins);
            const Result<AssetSet> kept = co_await selecting;
            Routine<> downloading = download_assets(parts_, target_, *kept, &patch_, ticket_);
            const Result<void> downloaded = co_await downloading;
            if (!downloaded) co_return downloaded;
        }
        patch_ = {};
        if (!ticket_->forbid_cancelling()) co_return Error{ErrorCode::cancelled};
        const Result<void> committed = commit();
        if (!committed) co_return committed;
        target_->set_stamp(stamp_);
        Routine<> staging = parts_.shelf.stage(target_);
        (void)co_await staging;
        Routine<> cleaning = cleaner_.clean();
        co_return co_await cleaning;
    }

    Result<void> commit() {
        if (!target_->is_shipped) {
            if (auto saved = parts_.folder.save_catalog(stamp_.release.id, target_->form); !saved) return saved;
        }
        return parts_.folder.change_state([this](State& state) {
            // Another copy of the game may have committed a later one.
            const Stamp* newest = state.newest_of(stamp_.channel);
            if (newest != nullptr && parts_.trust.is_newer(*newest, stamp_)) return;
            state.current = target_->is_shipped ? std::nullopt : std::optional{stamp_};
            if (state.pending && !parts_.trust.is_newer(*state.pending, stamp_)) state.pending.reset();
            state.set_newest(stamp_);
        });
    }

    Parts parts_;
    Cleaner& cleaner_;
    std::shared_ptr<Ticket> ticket_;
    site::Head head_;
    Stamp stamp_;
    State state_;  ///< As it was when the head came.
    std::shared_ptr<Release> target_;
    std::optional<site::PatchIndex> index_;
    Patch patch_;
};

}  // namespace

Job update_job(Parts parts, Cleaner& cleaner, std::shared_ptr<Ticket> ticket) {
    Updater updater{parts, cleaner, std::move(ticket)};
    Job running = updater.run();
    co_return co_await running;
}

Job revert_job(Parts parts, Cleaner& cleaner, std::shared_ptr<Ticket> ticket) {
    ticket->set_release(parts.content.shipped()->sequence);
    const Result<void> committed = parts.folder.change_state([](State& state) {
        state.current.reset();
        state.pending.reset();
    });
    if (!committed) co_return committed.error();
    Routine<> staging = parts.shelf.stage(parts.content.shipped());
    (void)co_await staging;
    parts.shelf.activate();
    Routine<> cleaning = cleaner.clean();
    (void)co_await cleaning;
    co_return DownloadState::ready;
}

}  // namespace larder::internal::live

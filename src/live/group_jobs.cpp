#include "live/jobs.hpp"
#include "live/plan.hpp"

namespace larder::internal::live {
namespace {

/// The active release, and the staged one, which will be played next.
Shelf::Releases releases_to_play(const Shelf& shelf) {
    std::shared_ptr<Release> staged = shelf.staged();
    Shelf::Releases releases{shelf.active()};
    if (staged && staged != releases.front()) releases.push_back(std::move(staged));
    return releases;
}

Routine<> download_group(Parts parts, const LiveGroup& group, std::shared_ptr<Ticket> ticket) {
    const Shelf::Releases releases = releases_to_play(parts.shelf);
    for (const std::shared_ptr<Release>& release : releases) {
        Routine<AssetSet> selecting = select_group(*release, group, Unmatched::ignore);
        const Result<AssetSet> members = co_await selecting;
        Routine<> downloading = download_assets(parts, release, *members, nullptr, ticket);
        const Result<void> downloaded = co_await downloading;
        if (!downloaded) co_return downloaded;
    }
    co_return success;
}

/// What the folder would have to keep, with the group pinned too.
Routine<std::uint64_t> measure_kept(Parts parts, const LiveGroup& group, std::shared_ptr<Ticket> ticket) {
    Result<State> state = parts.folder.read_state();
    if (!state) co_return state.error();
    add_pins(state->pins, group);
    const std::shared_ptr<Release> release = parts.shelf.active();
    Routine<AssetSet> selecting = select_kept(*release, state->pins);
    const Result<AssetSet> kept = co_await selecting;
    Routine<Plan> planning = make_plan(parts, release, *kept, nullptr, ticket);
    const Result<Plan> plan = co_await planning;
    if (!plan) co_return plan.error();
    co_return plan->held_bytes + plan->disk_bytes + (release->is_shipped ? 0 : release->form.bytes().size());
}

/// Tells the ticket the sizes, and gives the room that the group needs.
Routine<std::uint64_t> offer_group(Parts parts, const LiveGroup& group, std::shared_ptr<Ticket> ticket) {
    Routine<> scanning = parts.store.scan();
    const Result<void> scanned = co_await scanning;
    if (!scanned) co_return scanned.error();
    const Shelf::Releases releases = releases_to_play(parts.shelf);
    ticket->set_release(releases.front()->sequence);
    Plan total;
    for (const std::shared_ptr<Release>& release : releases) {
        const Unmatched unmatched = release == releases.front() ? Unmatched::fail : Unmatched::ignore;
        Routine<AssetSet> selecting = select_group(*release, group, unmatched);
        Result<AssetSet> members = co_await selecting;
        if (!members) co_return members.error();
        for (std::uint32_t asset = 0; asset < release->asset_count() && !total.missing.empty(); ++asset) {
            if (total.missing.contains(release->key(asset))) (*members)[asset] = false;
            co_await now_and_then(asset);
        }
        Routine<Plan> planning = make_plan(parts, release, *members, nullptr, ticket);
        Result<Plan> plan = co_await planning;
        if (!plan) co_return plan.error();
        total.missing = std::move(plan->missing);
        total.download_bytes += plan->download_bytes;
        total.disk_bytes += plan->disk_bytes;
    }
    ticket->offer(total.download_bytes, total.disk_bytes);
    co_return total.disk_bytes;
}

}  // namespace

Job pin_job(Parts parts, Cleaner& cleaner, LiveGroup group, std::shared_ptr<Ticket> ticket) {
    Routine<std::uint64_t> offering = offer_group(parts, group, ticket);
    const Result<std::uint64_t> disk_bytes = co_await offering;
    if (!disk_bytes) co_return disk_bytes.error();
    co_await until([&] { return ticket->started() && !ticket->paused(); });

    Routine<std::uint64_t> measuring = measure_kept(parts, group, ticket);
    const Result<std::uint64_t> kept_bytes = co_await measuring;
    Result<void> outcome = kept_bytes ? check_room(parts, *disk_bytes, *kept_bytes) : kept_bytes.error();
    if (!outcome) co_return outcome.error();

    // The pin is written last, so that a download that is given up leaves only what can be evicted.
    const Cleaner::Hold hold{cleaner, group};
    Routine<> downloading = download_group(parts, group, ticket);
    outcome = co_await downloading;
    if (outcome && !ticket->forbid_cancelling()) outcome = Error{ErrorCode::cancelled};
    if (outcome) outcome = parts.folder.change_state([&](State& state) { add_pins(state.pins, group); });
    if (!outcome) co_return outcome.error();
    co_return DownloadState::ready;
}

Job unpin_job(Parts parts, Cleaner& cleaner, LiveGroup group, std::shared_ptr<Ticket> ticket) {
    ticket->set_release(parts.shelf.active()->sequence);
    LiveGroup pins;
    const Result<void> unpinned = parts.folder.change_state([&](State& state) {
        remove_pins(state.pins, group);
        pins = state.pins;
    });
    if (!unpinned) co_return unpinned.error();
    cleaner.add_held_groups(pins);

    // An asset that is kept may have the same bytes as a member.
    std::unordered_map<AssetKey, bool, KeyHash> may_go;
    Shelf::Releases releases = parts.shelf.in_use();
    for (const std::shared_ptr<Release>& release : releases) {
        Routine<AssetSet> selecting = select_group(*release, group, Unmatched::ignore);
        const Result<AssetSet> members = co_await selecting;
        selecting = select_kept(*release, pins);
        const Result<AssetSet> kept = co_await selecting;
        for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
            co_await now_and_then(asset);
            if (release->in_shipped[asset] != Release::not_shipped) continue;
            if ((*kept)[asset]) may_go[release->key(asset)] = false;
            if ((*members)[asset]) may_go.try_emplace(release->key(asset), true);
        }
    }
    releases.clear();
    std::size_t turn = 0;
    for (const auto& asset : may_go) {
        if (asset.second) parts.store.index().forget_all(asset.first);
        co_await now_and_then(turn++);
    }
    Routine<> cleaning = cleaner.clean();
    (void)co_await cleaning;
    co_return DownloadState::ready;
}

}  // namespace larder::internal::live

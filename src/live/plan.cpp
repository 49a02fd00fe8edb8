#include "live/plan.hpp"

#include "core/text.hpp"
#include "live/site_files.hpp"

namespace larder::internal::live {
namespace {

using ChunkSet = std::unordered_set<ChunkKey, KeyHash>;

/// Adds the block to the plan if it can be applied and gives a missing chunk, and notes those in `given`.
void consider_block(Parts parts, const Release& release, const Patch& patch, std::uint32_t number, Plan& plan,
                    ChunkSet& given) {
    const site::Block& block = patch.blocks[number];
    std::vector<ChunkKey> useful;
    for (const site::Piece& piece : block.outputs) {
        const AssetKey asset = release.key(piece.asset);
        if (!plan.missing.contains(asset)) continue;
        const std::uint64_t end = pack::chunk_count(piece.offset + piece.size);
        for (ChunkKey key{asset, piece.offset / pack::chunk_size}; key.number < end; ++key.number) {
            if (!parts.store.index().has(key)) useful.push_back(key);
        }
    }
    if (useful.empty() || !has_base(parts.content, patch, block)) return;
    plan.blocks.push_back(number);
    plan.download_bytes += block.stored.size;
    for (const ChunkKey& key : useful) {
        if (given.insert(key).second) plan.disk_bytes += footprint(key.plain_size());
    }
}

Routine<> download_by_range(Parts parts, std::shared_ptr<Release> release, const std::vector<std::uint32_t>& assets,
                            std::shared_ptr<Ticket> ticket) {
    Claimant claimant;
    claimant.ticket = std::move(ticket);
    ChunkOrder chunks{parts, std::move(release), Lane::kept, std::move(claimant)};
    for (std::size_t index = 0; index < assets.size(); ++index) {
        chunks.add(assets[index]);
        co_await now_and_then(index);
    }
    chunks.order().place();
    co_await until([&] { return chunks.order().ended(); });
    co_return chunks.order().outcome();
}

}  // namespace

Routine<Plan> make_plan(Parts parts, std::shared_ptr<Release> release, const AssetSet& assets, const Patch* patch,
                        std::shared_ptr<Ticket> ticket) {
    const ChunkIndex& index = parts.store.index();
    Plan plan;
    std::unordered_set<AssetKey, KeyHash> seen;
    std::vector<std::uint32_t> missing;
    for (std::uint32_t asset = 0; asset < release->asset_count(); ++asset) {
        co_await now_and_then(asset);
        const AssetKey key = release->key(asset);
        if (!assets[asset] || release->in_shipped[asset] != Release::not_shipped || !seen.insert(key).second) continue;
        for (std::uint64_t number = 0; number < key.chunks(); ++number) {
            if (const std::optional<StoredChunk> chunk = index.find({key, number})) {
                plan.held_bytes += footprint(chunk->record.stored_size);
            } else if (plan.missing.insert(key).second) {
                missing.push_back(asset);
            }
        }
    }

    ChunkSet given;
    for (std::uint32_t number = 0; patch != nullptr && number < patch->blocks.size(); ++number) {
        consider_block(parts, *release, *patch, number, plan, given);
        co_await next_step;
    }

    for (std::size_t place = 0; place < missing.size(); ++place) {
        co_await now_and_then(place);
        const std::uint32_t asset = missing[place];
        for (ChunkKey key{release->key(asset), 0}; key.number < key.asset.chunks(); ++key.number) {
            if (given.contains(key) || index.has(key)) continue;
            if (!release->best_form().can_fetch(release->asset(asset).bundle)) {
                Routine<> fetching = make_fetchable(parts, release, ticket);
                const Result<void> fetched = co_await fetching;
                if (!fetched) co_return fetched.error();
            }
            const pack::Catalog& catalog = release->best_form().catalog();
            const std::uint32_t size = catalog.chunk(catalog.assets()[asset], key.number).stored_size;
            plan.download_bytes += size;
            plan.disk_bytes += footprint(size);
            if (plan.by_range.empty() || plan.by_range.back() != asset) plan.by_range.push_back(asset);
        }
    }
    co_return plan;
}

Result<void> check_room(Parts parts, std::uint64_t bytes, std::uint64_t total) {
    Disk& disk = parts.folder.disk();
    if (total > parts.max_bytes) {
        return Error{
            ErrorCode::limit_exceeded,
            "it would have to keep " + format_size(total) + ", and max_bytes is " + format_size(parts.max_bytes),
            disk.path({})};
    }
    const std::optional<std::uint64_t> room = disk.free_space();
    if (!room || *room >= bytes) return {};
    return Error{ErrorCode::disk_full, "it needs " + format_size(bytes) + ", and " + format_size(*room) + " are free",
                 disk.path({})};
}

Routine<> download_assets(Parts parts, std::shared_ptr<Release> release, const AssetSet& assets, const Patch* patch,
                          std::shared_ptr<Ticket> ticket) {
    // After the patch and Range, the rounds are for files that the system purges meanwhile.
    constexpr int most_rounds = 5;
    for (int round = 0; round < most_rounds; ++round) {
        Routine<Plan> planning = make_plan(parts, release, assets, patch, ticket);
        const Result<Plan> plan = co_await planning;
        if (!plan) co_return plan.error();
        ticket->expect(plan->download_bytes);

        if (plan->missing.empty()) {
            const Result<void> sealed = parts.store.seal();
            if (!sealed) co_return sealed;
            Routine<> scanning = parts.store.scan();
            const Result<void> scanned = co_await scanning;
            if (!scanned) co_return scanned;
            bool is_whole = true;
            for (std::uint32_t asset = 0; asset < release->asset_count() && is_whole; ++asset) {
                is_whole = !assets[asset] || parts.content.has(*release, asset);
                co_await now_and_then(asset);
            }
            // A load may have brought one of them since the last seal.
            if (is_whole) co_return parts.store.seal();
            continue;
        }
        Routine<> downloading = plan->blocks.empty()
                                    ? download_by_range(parts, release, plan->by_range, ticket)
                                    : apply_patch(parts, *patch, plan->blocks, *release, plan->missing, ticket);
        const Result<void> downloaded = co_await downloading;
        if (!downloaded) co_return downloaded;
        patch = nullptr;
    }
    co_return Error{ErrorCode::io, "what is downloaded keeps vanishing", parts.folder.disk().path({})};
}

}  // namespace larder::internal::live

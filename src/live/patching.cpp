#include "live/patching.hpp"

#include "pack/files.hpp"
#include "pack/hash.hpp"

namespace larder::internal::live {
namespace {

/// Ends a step for each chunk's worth of work.
class Effort {
public:
    EndOfStep spend(std::uint64_t bytes) {
        constexpr std::uint64_t cost_of_a_call = 4096;
        spent_ += bytes + cost_of_a_call;
        if (spent_ < pack::chunk_size) return {true};
        spent_ = 0;
        return next_step;
    }

private:
    std::uint64_t spent_ = 0;
};

/// Fails with `corrupt` if the bytes are not here or are damaged.
Routine<> read_piece(Content& content, const Release& release, site::Piece piece, std::byte* into, Effort& effort) {
    const std::uint64_t end = piece.offset + piece.size;
    for (std::uint64_t offset = piece.offset; offset < end;) {
        const std::uint64_t size = std::min<std::uint64_t>(end - offset, pack::chunk_size - offset % pack::chunk_size);
        const std::optional<Result<ReadData>> data = content.read(release, piece.asset, {offset, size});
        if (!data || !*data) co_return Error{ErrorCode::corrupt};
        into = std::ranges::copy((*data)->bytes, into).out;
        offset += size;
        co_await effort.spend(size);
    }
    co_return success;
}

class BlockApplier {
public:
    BlockApplier(Parts parts, const Release& base, const Release& target,
                 const std::unordered_set<AssetKey, KeyHash>& wanted, Ticket& ticket)
        : parts_(parts), base_(base), target_(target), wanted_(wanted), ticket_(ticket) {}

    /// Fails only for the disk or for memory.
    Routine<> apply(const site::Block& block, Bytes stored) {
        Result<ByteBuffer> plain = pack::allocate(block.plain_size(), nullptr);
        if (!plain) co_return plain.error();
        {
            Result<ByteBuffer> base = pack::allocate(block.base_size(), nullptr);
            if (!base) co_return base.error();
            std::byte* next = base->data();
            for (const site::Piece& piece : block.base) {
                // Keeps the piece's bundle open for the next, which is likely in it too.
                const auto opened = parts_.content.read(base_, piece.asset, ByteRange{piece.offset, 0});
                if (opened && *opened) last_opened_ = (*opened)->storage;
                const Result<void> read = co_await read_piece(parts_.content, base_, piece, next, effort_);
                if (!read) co_return success;
                next += piece.size;
            }
            if (!site::decode_block(block, stored, base->span(), plain->span())) co_return success;
            stored = {};
        }
        co_await next_step;
        std::span<const std::byte> rest = plain->span();
        for (const site::Piece& piece : block.outputs) {
            const Result<void> kept = co_await keep(piece, rest.first(piece.size));
            if (!kept) co_return kept;
            rest = rest.subspan(piece.size);
        }
        co_return success;
    }

private:
    Routine<> keep(site::Piece piece, std::span<const std::byte> bytes) {
        const AssetKey asset = target_.key(piece.asset);
        ChunkIndex& index = parts_.store.index();
        const bool is_all = bytes.size() == asset.size;
        if (!wanted_.contains(asset) || (is_all && pack::hash_bytes(bytes) != asset.hash)) co_return success;

        bool is_new = true;
        for (std::uint64_t number = 0; number < asset.chunks() && is_new; ++number)
            is_new = !index.has({asset, number});
        for (ChunkKey key{asset, piece.offset / pack::chunk_size}; !bytes.empty(); ++key.number) {
            if (bytes.size() < key.plain_size()) co_return success;
            const std::span chunk = bytes.first(key.plain_size());
            bytes = bytes.subspan(chunk.size());
            if (index.has(key)) continue;
            const Result<void> put =
                parts_.store.put(Lane::kept, {key, pack::ChunkCodec::stored, chunk, pack::hash_bytes(chunk), is_new});
            if (!put) co_return put;
            is_new = false;
            ticket_.count_written(footprint(chunk.size()));
            co_await effort_.spend(chunk.size());
        }
        if (is_all || !index.has_all(asset)) co_return success;

        // It came in several blocks, and only now can its hash be checked.
        pack::Hasher hasher;
        for (std::uint64_t offset = 0; offset < asset.size; offset += pack::chunk_size) {
            const auto data = parts_.content.read(target_, piece.asset, {offset, pack::chunk_size});
            if (!data || !*data) co_return success;
            hasher.add((*data)->bytes);
            last_opened_ = (*data)->storage;
            co_await next_step;
        }
        if (hasher.result() != asset.hash) index.forget_all(asset);
        co_return success;
    }

    Parts parts_;
    const Release& base_;
    const Release& target_;
    const std::unordered_set<AssetKey, KeyHash>& wanted_;
    Ticket& ticket_;
    Effort effort_;
    Storage last_opened_;
};

}  // namespace

bool has_base(const Content& content, const Patch& patch, const site::Block& block) {
    return std::ranges::all_of(block.base,
                               [&](const site::Piece& piece) { return content.has(*patch.base, piece.asset); });
}

Routine<> apply_patch(Parts parts, const Patch& patch, const std::vector<std::uint32_t>& chosen, const Release& target,
                      const std::unordered_set<AssetKey, KeyHash>& wanted, std::shared_ptr<Ticket> ticket) {
    // The downloader counts these against its memory until they are dropped, so it cannot run far ahead.
    std::deque<std::pair<const site::Block*, Bytes>> arrived;
    std::vector<const site::Block*> ordered;
    Claimant claimant;
    claimant.ticket = ticket;
    claimant.accept = [&](std::size_t index, const Bytes& bytes) {
        Result<void> sound = ordered[index]->stored.check(bytes);
        if (sound) arrived.emplace_back(ordered[index], bytes);
        return sound;
    };
    Order order{parts.downloader, std::move(claimant)};
    for (const std::uint32_t number : chosen) {
        const site::Block& block = patch.blocks[number];
        if (block.stored.size == 0) {
            arrived.emplace_back(&block, Bytes{});
        } else {
            ordered.push_back(&block);
            order.add(patch.path, {block.offset, block.stored.size});
        }
    }
    order.place();

    BlockApplier applier{parts, *patch.base, target, wanted, *ticket};
    while (true) {
        // During a pause it still applies what has come by the network, which frees the memory for others.
        co_await until([&] {
            const bool ended = order.ended();
            return arrived.empty() ? ended : !ticket->paused() || !arrived.back().second.empty();
        });
        if (arrived.empty()) co_return success;
        Routine<> applying = applier.apply(*arrived.back().first, std::move(arrived.back().second));
        arrived.pop_back();
        const Result<void> applied = co_await applying;
        if (!applied) co_return applied;
    }
}

}  // namespace larder::internal::live

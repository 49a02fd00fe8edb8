#include "live/piece_queue.hpp"

namespace larder::internal::live {
namespace {

/// Fetching this many bytes that nobody wants costs less than another request.
constexpr std::uint64_t widest_gap = std::uint64_t{16} << 10;

}  // namespace

bool Piece::wanted_by(bool load) const noexcept {
    return std::ranges::any_of(
        claims, [&](const Claim& claim) { return claim.claimant->active && claim.claimant->is_load() == load; });
}

void Piece::discard_bytes() {
    for (const Claim& claim : claims) {
        if (claim.claimant->ticket) claim.claimant->ticket->discount(filled);
    }
    filled = 0;
    buffer.reset();
}

Piece& PieceQueue::add(Claimant& claimant, const std::string& path, ByteRange range, bool is_head, std::size_t host) {
    if (claimant.serial == 0) claimant.serial = ++serials_;
    std::shared_ptr<RemoteFile>& file = files_[path];
    if (!file) file = std::make_shared<RemoteFile>(RemoteFile{path, is_head, Retries{host}});
    std::shared_ptr<Piece>& piece = file->pieces[{range.offset, range.size}];
    if (!piece) piece = std::make_shared<Piece>(Piece{file, range.offset, range.size});
    piece->claims.push_back({&claimant, claimant.pieces.size()});
    claimant.pieces.push_back(piece);
    ++claimant.unfinished;
    return *piece;
}

void PieceQueue::set_active(Claimant& claimant, bool active) {
    claimant.active = active;
    if (claimant.serial == 0) return;
    if (active) {
        line(claimant.is_load()).insert(&claimant);
    } else {
        line(claimant.is_load()).erase(&claimant);
    }
}

void PieceQueue::set_priority(Claimant& claimant, int priority) {
    const bool in_line = line(claimant.is_load()).erase(&claimant) > 0;
    claimant.priority = priority;
    if (in_line) line(claimant.is_load()).insert(&claimant);
}

void PieceQueue::withdraw(Claimant& claimant) {
    set_active(claimant, false);
    for (const std::shared_ptr<Piece>& piece : std::exchange(claimant.pieces, {})) {
        if (!piece || piece->stage == Piece::Stage::gone) continue;
        std::erase_if(piece->claims, [&](const Piece::Claim& claim) { return claim.claimant == &claimant; });
        if (piece->claims.empty()) remove(*piece);
    }
    claimant.unfinished = 0;
}

void PieceQueue::remove(Piece& piece) {
    piece.stage = Piece::Stage::gone;
    piece.reply = nullptr;
    piece.buffer.reset();
    const std::shared_ptr<RemoteFile> file = piece.file;
    file->pieces.erase({piece.offset, piece.size});
    if (file->pieces.empty()) files_.erase(file->path);
}

void PieceQueue::put_back(Piece& piece) {
    piece.stage = Piece::Stage::waiting;
    piece.reply = nullptr;
    for (const auto& [claimant, index] : piece.claims) {
        claimant->first_waiting = std::min(claimant->first_waiting, index);
        if (claimant->active) line(claimant->is_load()).insert(claimant);
    }
}

void PieceQueue::finish(Piece& piece) {
    for (const auto& [claimant, index] : std::exchange(piece.claims, {})) {
        claimant->pieces[index] = nullptr;
        if (--claimant->unfinished == 0 && claimant->on_end) claimant->on_end();
    }
    remove(piece);
}

void PieceQueue::fail(Claimant& claimant, const Error& error) {
    if (claimant.error) return;
    withdraw(claimant);
    claimant.error = error;
    if (claimant.on_end) claimant.on_end();
}

void PieceQueue::fail_all_who_want(RemoteFile& file, const Error& error) {
    std::set<Claimant*, ByUrgency> claimants;
    for (const auto& [place, piece] : file.pieces) {
        for (const Piece::Claim& claim : piece->claims) {
            if (claim.claimant->active) claimants.insert(claim.claimant);
        }
    }
    for (Claimant* claimant : claimants) fail(*claimant, error);
}

void PieceQueue::fail_all(const Error& error) {
    for (const auto& [path, file] : decltype(files_){files_}) fail_all_who_want(*file, error);
}

Piece* PieceQueue::most_urgent(bool load, const std::function<bool(const Piece&)>& can_request) {
    Line& claimants = line(load);
    for (auto next = claimants.begin(); next != claimants.end();) {
        Claimant& claimant = **next;
        const auto is_waiting = [&] {
            const Piece* piece = claimant.pieces[claimant.first_waiting].get();
            return piece != nullptr && piece->stage == Piece::Stage::waiting;
        };
        while (claimant.first_waiting < claimant.pieces.size() && !is_waiting()) ++claimant.first_waiting;
        if (claimant.first_waiting >= claimant.pieces.size()) {
            next = claimants.erase(next);
        } else if (Piece& piece = *claimant.pieces[claimant.first_waiting]; can_request(piece)) {
            return &piece;
        } else {
            ++next;
        }
    }
    return nullptr;
}

PieceQueue::Pieces PieceQueue::with_neighbours(const Piece& first, bool load, std::uint64_t limit) {
    const auto& all = first.file->pieces;
    const auto can_join = [&](const Piece& piece) {
        return piece.stage == Piece::Stage::waiting && piece.wanted_by(load);
    };
    const auto adjoin = [](const Piece& before, const Piece& after) {
        return after.offset >= before.end() && after.next_byte() - before.end() <= widest_gap;
    };

    // What lies before it would delay it, so only a little of that comes along.
    auto start = all.find({first.offset, first.size});
    const std::uint64_t longest_lead = std::min<std::uint64_t>(limit / 2, std::uint64_t{256} << 10);
    while (start != all.begin()) {
        const Piece& before = *std::prev(start)->second;
        if (!can_join(before) || !adjoin(before, *start->second)) break;
        if (first.next_byte() - before.next_byte() > longest_lead) break;
        --start;
    }

    Pieces run{start->second};
    for (auto next = std::next(start); next != all.end(); ++next) {
        if (run.back()->end() - run.front()->next_byte() >= limit) break;
        if (!can_join(*next->second) || !adjoin(*run.back(), *next->second)) break;
        run.push_back(next->second);
    }
    return run;
}

}  // namespace larder::internal::live

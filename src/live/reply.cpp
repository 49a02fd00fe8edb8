#include "live/reply.hpp"

#include "pack/files.hpp"

#include <charconv>
#include <cstring>

namespace larder::internal::live {
namespace {

/// The first number in a header such as "bytes 100-199/1000".
std::optional<std::uint64_t> first_number(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_of("0123456789*"), text.size()));
    std::uint64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc{}) return std::nullopt;
    return number;
}

Error refusal(int status) {
    std::string reason = "the host answers with status " + std::to_string(status);
    if (status == 404 || status == 410) reason += ": it has no such file";
    if (status == 401 || status == 403) reason += ": access is denied, or it has no such file";
    if (status == 416) reason += ": its file is too short";
    return {ErrorCode::network, std::move(reason)};
}

}  // namespace

Reply::Reply(Plan plan) : plan_(std::move(plan)), file_(plan_.pieces.front()->file), round_(file_->retries.round()) {
    for (const auto& piece : plan_.pieces) {
        piece->stage = Piece::Stage::requested;
        piece->reply = this;
    }
}

bool Reply::is_wanted() const {
    return std::any_of(plan_.pieces.begin() + static_cast<std::ptrdiff_t>(next_piece_), plan_.pieces.end(),
                       [this](const auto& piece) { return owns(*piece) && piece->wanted(); });
}

bool Reply::can_give_up(const Piece& piece) const {
    return !for_load() && !ignores_range() && piece.offset > (begun() ? position_ : range().offset);
}

Result<void> Reply::begin(const HttpResponse& response) {
    status_ = response.status;
    if (status_ == 206 && !file_->is_head) {
        // A browser may hide the header. If the guess is wrong, the digests say so.
        position_ = first_number(response.header("content-range")).value_or(range().offset);
        if (position_ > range().offset) return Error{ErrorCode::network, "the host sends another range than was asked"};
        return {};
    }
    if (status_ != 200) {
        const std::string_view delay = response.header("retry-after");
        if (delay.find(':') == std::string_view::npos) {  // It is not a date.
            retry_after_ = std::chrono::seconds{std::min<std::uint64_t>(first_number(delay).value_or(0), 3600)};
        }
        return refusal(status_);
    }
    plan_.pieces.clear();
    for (const auto& [place, piece] : file_->pieces) {
        if (!owns(*piece) && (piece->stage != Piece::Stage::waiting || !piece->wanted())) continue;
        piece->stage = Piece::Stage::requested;
        piece->reply = this;
        plan_.pieces.push_back(piece);
    }
    return {};
}

Result<void> Reply::take(std::span<const std::byte> bytes, PieceQueue::Pieces& full) {
    received_ += bytes.size();
    while (!bytes.empty()) {
        if (next_piece_ == plan_.pieces.size()) return Error{ErrorCode::network, "the reply is too long"};
        const std::shared_ptr<Piece>& piece = plan_.pieces[next_piece_];
        if (!owns(*piece) || position_ > piece->next_byte()) {
            ++next_piece_;
            continue;
        }
        const bool before_it = position_ < piece->next_byte();
        const std::uint64_t until_then = (before_it ? piece->next_byte() : piece->end()) - position_;
        const auto count = static_cast<std::size_t>(std::min<std::uint64_t>(until_then, bytes.size()));
        if (!before_it) {
            if (auto filled = fill(*piece, bytes.first(count)); !filled) return filled;
        }
        position_ += count;
        bytes = bytes.subspan(count);
        if (piece->filled == piece->size) hand_over(piece, full);
    }
    return {};
}

Result<void> Reply::fill(Piece& piece, std::span<const std::byte> bytes) {
    if (!piece.buffer) {
        Result<ByteBuffer> buffer = pack::allocate(piece.size, nullptr);
        if (!buffer) return buffer.error();
        piece.buffer = *std::move(buffer);
    }
    std::memcpy(piece.buffer->data() + piece.filled, bytes.data(), bytes.size());
    piece.filled += bytes.size();
    gained_ += bytes.size();
    for (const Piece::Claim& claim : piece.claims) {
        if (claim.claimant->ticket) claim.claimant->ticket->count_received(bytes.size());
    }
    return {};
}

void Reply::hand_over(const std::shared_ptr<Piece>& piece, PieceQueue::Pieces& full) {
    piece->stage = Piece::Stage::arrived;
    piece->reply = nullptr;
    full.push_back(piece);
    ++next_piece_;
}

Result<void> Reply::end(const Result<void>& outcome, PieceQueue& queue, PieceQueue::Pieces& full) {
    const bool stopped = stop_.stop_requested();
    // A head's signature says whether it is all there, whatever became of the reply.
    if (file_->is_head && !stopped && !plan_.pieces.empty()) {
        const std::shared_ptr<Piece>& head = plan_.pieces.front();
        if (owns(*head) && status_ == 200 && head->filled > 0) hand_over(head, full);
    }
    bool unfinished = false;
    for (const auto& piece : plan_.pieces) {
        if (!owns(*piece)) continue;
        unfinished = true;
        // A whole file that ends cleanly and early is some other file.
        if (file_->is_head || (outcome && ignores_range())) piece->discard_bytes();
        queue.put_back(*piece);
    }
    if (!unfinished || stopped) return {};
    if (!outcome) return outcome;
    if (honours_range() && (gained_ > 0 || still_to_come() == 0)) return {};
    return Error{ErrorCode::network, "the reply is shorter than the file; is a proxy or a sign-in page answering?"};
}

Setback Reply::setback() const {
    const bool may_pass = status_ == 408 || status_ == 425 || status_ == 429;
    return {.host = host(), .lasting = status_ / 100 == 4 && !may_pass, .retry_after = retry_after_};
}

}  // namespace larder::internal::live

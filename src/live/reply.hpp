#pragma once

#include "live/piece_queue.hpp"

#include <larder/http.hpp>

namespace larder::internal::live {

/// One request, and the sorting of its reply's bytes into pieces. It trusts no length, and takes whatever part of the
/// file the host says that it sends. It has no lock.
class Reply {
public:
    struct Plan {
        PieceQueue::Pieces pieces;  ///< In order, and at least one.
        ByteRange range;            ///< It may stop short of the last one's end.
        std::size_t host = 0;
        bool for_load = false;
    };

    explicit Reply(Plan plan);
    Reply(const Reply&) = delete;
    Reply& operator=(const Reply&) = delete;

    RemoteFile& file() const noexcept { return *file_; }
    std::size_t host() const noexcept { return plan_.host; }
    unsigned round() const noexcept { return round_; }
    bool for_load() const noexcept { return plan_.for_load; }
    const ByteRange& range() const noexcept { return plan_.range; }
    StopSource& stop() noexcept { return stop_; }

    bool begun() const noexcept { return status_ != 0; }
    /// Whether the host answered a range with the whole file.
    bool ignores_range() const noexcept { return status_ == 200 && !file_->is_head; }
    bool honours_range() const noexcept { return status_ == 206; }

    std::uint64_t received() const noexcept { return received_; }
    /// How many of those went into pieces.
    std::uint64_t gained() const noexcept { return gained_; }
    std::uint64_t still_to_come() const noexcept { return range().size - std::min(received_, range().size); }

    /// Whether any piece that it has yet to fill is wanted.
    bool is_wanted() const;
    /// Whether another request could bring the piece sooner, with no bytes fetched twice but its own.
    bool can_give_up(const Piece& piece) const;

    /// A whole file takes on every waiting piece, so that it is fetched once.
    Result<void> begin(const HttpResponse& response);

    /// Appends the pieces that are now full to `full`. An error abandons the reply.
    Result<void> take(std::span<const std::byte> bytes, PieceQueue::Pieces& full);

    /// Gives back the pieces that it did not fill. Fails if that is the host's fault.
    Result<void> end(const Result<void>& outcome, PieceQueue& queue, PieceQueue::Pieces& full);

    /// After `end` has failed.
    Setback setback() const;

private:
    bool owns(const Piece& piece) const noexcept { return piece.reply == this; }
    Result<void> fill(Piece& piece, std::span<const std::byte> bytes);
    void hand_over(const std::shared_ptr<Piece>& piece, PieceQueue::Pieces& full);

    Plan plan_;
    std::shared_ptr<RemoteFile> file_;
    unsigned round_;
    StopSource stop_;

    int status_ = 0;
    Time retry_after_{};
    std::uint64_t position_ = 0;  ///< In the file, of the next byte.
    std::size_t next_piece_ = 0;
    std::uint64_t received_ = 0;
    std::uint64_t gained_ = 0;
};

}  // namespace larder::internal::live

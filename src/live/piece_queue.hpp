#pragma once

#include "live/retries.hpp"
#include "live/ticket.hpp"

#include <larder/core/bytes.hpp>

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace larder::internal::live {

struct Piece;
class Reply;

/// One party's wish for some pieces, such as a load's or an update's.
struct Claimant {
    /// Gets each piece by its place in `pieces`. `untrusted` has it fetched again; any other error ends the order.
    std::function<Result<void>(std::size_t index, const Bytes&)> accept{};
    std::shared_ptr<Ticket> ticket{};  ///< Null for a load, which goes before every download.
    int priority = 0;
    std::function<void()> on_end{};  ///< Called in a step, under a lock. It may only take a note.

    std::uint64_t serial = 0;
    std::vector<std::shared_ptr<Piece>> pieces{};  ///< Null once accepted.
    std::size_t first_waiting = 0;                 ///< None before it is waiting.
    std::size_t unfinished = 0;
    bool active = false;
    std::optional<Error> error{};

    bool is_load() const noexcept { return ticket == nullptr; }
};

/// A file of the site, for as long as a piece of it is wanted.
struct RemoteFile {
    std::string path;
    bool is_head = false;  ///< Its size is not known, and it changes, so it is one piece and is never resumed.
    Retries retries;
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::shared_ptr<Piece>> pieces{};  ///< By offset and size.
    unsigned replies = 0;
    std::uint64_t received_at_first_failure = 0;
};

/// A run of bytes that is checked as a whole: a chunk, a block of a patch, a catalog or a head.
struct Piece {
    enum class Stage : std::uint8_t { waiting, requested, arrived, gone };
    struct Claim {
        Claimant* claimant;
        std::size_t index;
    };

    std::shared_ptr<RemoteFile> file;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::vector<Claim> claims{};
    Stage stage = Stage::waiting;
    Reply* reply = nullptr;  ///< While it is requested.

    std::optional<ByteBuffer> buffer{};
    std::uint64_t filled = 0;  ///< Kept between requests.
    unsigned rejections = 0;

    std::uint64_t next_byte() const noexcept { return offset + filled; }
    std::uint64_t end() const noexcept { return offset + size; }

    /// Whether a load wants it now; with `load` false, whether a download does.
    bool wanted_by(bool load) const noexcept;
    bool wanted() const noexcept { return wanted_by(true) || wanted_by(false); }

    /// Forgets the bytes that have come.
    void discard_bytes();
};

/// The pieces that are wanted, by file and by urgency. A piece that several claim is in it once. It has no lock.
class PieceQueue {
public:
    using Pieces = std::vector<std::shared_ptr<Piece>>;

    /// A new file is first asked of `host`.
    Piece& add(Claimant& claimant, const std::string& path, ByteRange range, bool is_head, std::size_t host);

    /// Pieces are requested only for claimants that are active.
    void set_active(Claimant& claimant, bool active);
    void set_priority(Claimant& claimant, int priority);
    void withdraw(Claimant& claimant);

    /// Makes it wait again, with the bytes that it has.
    void put_back(Piece& piece);
    /// Removes it, and ends each order that it was the last piece of.
    void finish(Piece& piece);

    void fail(Claimant& claimant, const Error& error);
    void fail_all_who_want(RemoteFile& file, const Error& error);
    void fail_all(const Error& error);

    /// The most urgent waiting piece that `can_request`, of a load or of a download. Null if there is none.
    Piece* most_urgent(bool load, const std::function<bool(const Piece&)>& can_request);

    /// `first` with those of its neighbours that can share its request, in order, until they span `limit` bytes.
    static Pieces with_neighbours(const Piece& first, bool load, std::uint64_t limit);

private:
    struct ByUrgency {
        bool operator()(const Claimant* one, const Claimant* other) const noexcept {
            return one->priority != other->priority ? one->priority > other->priority : one->serial < other->serial;
        }
    };
    using Line = std::set<Claimant*, ByUrgency>;

    Line& line(bool load) { return load ? loads_ : downloads_; }
    void remove(Piece& piece);

    std::map<std::string, std::shared_ptr<RemoteFile>, std::less<>> files_;
    Line loads_;  ///< The active claimants that may have a waiting piece.
    Line downloads_;
    std::uint64_t serials_ = 0;
};

}  // namespace larder::internal::live

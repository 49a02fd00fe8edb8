#pragma once

#include <larder/assets/assets.hpp>

#include "assets/support/list.hpp"
#include "assets/support/listeners.hpp"
#include "assets/support/time.hpp"

#include <atomic>
#include <forward_list>
#include <map>
#include <memory>
#include <optional>
#include <string>

namespace larder::internal::assets {

class RecordStore;
struct Job;
struct Link;
struct Record;

/// The links that one version of an asset holds. They point here and not at the record, so that a reload can move
/// any number of them to another record at once.
struct Links {
    Record* owner = nullptr;
    Link* needs = nullptr;    ///< In the loader's order, after any links to old versions.
    Link* watches = nullptr;  ///< Kept by a failed record, which lets go of its needs.
    std::uint32_t looks = 0;  ///< How often the game's code has had the chance to take pointers into the needs.
};

/// One record's count on another. It is in a chain of its owner's, and in its target's list of dependants.
struct Link {
    enum class Role : std::uint8_t {
        need,
        old_version,  ///< To a replaced version of a need, which the owner may still point into.
        watch,        ///< To a file that the owner read, or to the failure that caused its own.
    };

    Record& owner() const noexcept { return *chain->owner; }

    Links* chain = nullptr;
    Record* target = nullptr;
    Link* next = nullptr;
    Link* previous_dependant = nullptr;
    Link* next_dependant = nullptr;
    std::uint32_t position = 0;       ///< In the list of needs that the owner's job has.
    std::uint32_t looks_covered = 0;  ///< The owner holds every old version that it saw in this many `looks`.
    Role role = Role::need;
    bool optional = false;
    bool awaited = false;  ///< The owner's job is waiting to hear how the target's load or reload ends.
};

/// The resident assets of one bundle of one mount.
struct Usage {
    std::size_t assets = 0;
    std::uint64_t bytes = 0;
};
using UsageByBundle = std::map<std::pair<MountId, std::string>, Usage>;

/// What a load is asked for, apart from the address.
struct Request {
    TypeId type{};
    std::shared_ptr<GroupOptions> members{};  ///< Set for a group.
    bool as_alias = false;                    ///< It is to share the listed record of its own address.
};

/// What most records do without.
struct Extras {
    std::optional<Error> error;  ///< Why it failed or, if it is ready, why its last reload did.
    Listeners listeners;
    std::forward_list<detail::RequestSite> sites;
    Progress progress;
    Request request;  ///< Kept by a failed record, to try again.

    // A reload loads into a record of its own, the attempt. An attempt that failed stays, to watch what it failed on.
    Record* attempt = nullptr;        ///< Holds a count.
    Record* original = nullptr;       ///< The record whose attempt this is.
    std::uint64_t changes_known = 0;  ///< Of an attempt: the batches of changes that came before it.
    bool edited = false;              ///< A file of its own has changed since its last attempt ended.
    bool remounted = false;           ///< That change was one of mounts.
    bool unreported = false;          ///< A failed attempt that nobody has been told of.
    bool superseded = false;          ///< A failure whose dependants have been told to try again.
};

struct Timings {
    std::uint32_t read_us = 0;
    std::uint32_t decode_us = 0;
    std::uint32_t finish_us = 0;
};

/// A loaded version of an asset. A reload exchanges this, with the value and the links, between two records.
struct Body {
    detail::Loader* loader = nullptr;  ///< Set if the record owns its value, and so counts as resident.
    Storage storage;
    UsageByBundle::value_type* bundle = nullptr;
    std::uint64_t cost = 0;
    Timings timings;
};

/// The part of a record that a request for a resident asset does not read. It comes first, so that the rest lies
/// beside the address.
struct RecordColdPart : ListNode {
    static constexpr Time no_grace = Time::min();

    RecordStore* store = nullptr;
    Job* job = nullptr;
    Links* links = nullptr;  ///< Null until it has one.
    Link* dependants = nullptr;
    Body body;
    std::unique_ptr<Extras> extras;
    Record* next_dropped = nullptr;
    std::atomic<Time> keep_until{no_grace};  ///< Set by whichever thread drops the last handle.
    std::uint32_t parked_in = 0;             ///< The epoch in which it was parked; see `Residency`.
    std::uint32_t references = 0;            ///< `RecordRef`s.
};

/// A node of the graph. Only the owner thread touches it, but for the members that say otherwise. Its address
/// follows it in the same allocation.
struct Record : RecordColdPart, detail::Slot {
    enum class Kind : std::uint8_t {
        asset,
        alias,  ///< Borrows the value of its one need: it is another spelling, or a failed request that recovered.
        group,
        pin,      ///< Holds its one need at the version that it saw.
        file,     ///< Has no value. Its dependants are the records that watch its address.
        removed,  ///< It has left the graph, and is freed with its last `RecordRef`.
    };

    /// Which of the lists of `Residency` it is in.
    enum class Place : std::uint8_t {
        in_use,     ///< In none.
        grace,      ///< Unused, and kept for a while in case it is wanted again.
        parked,     ///< Unused, but a load that is under way may turn out to need it.
        doomed,     ///< To be destroyed, unless it is asked for first.
        unlinking,  ///< It has ended, and is letting go of its links.
    };

    std::string_view address() const noexcept { return {reinterpret_cast<const char*>(this + 1), address_size}; }
    bool is(State wanted) const noexcept { return state.load(std::memory_order_relaxed) == wanted; }
    bool held() const noexcept { return counts.load(std::memory_order_acquire) != 0; }
    std::size_t handles() const noexcept {
        return static_cast<std::size_t>(counts.load(std::memory_order_relaxed) % one_need);
    }

    Link* needs() const noexcept { return links != nullptr ? links->needs : nullptr; }
    Link* watches() const noexcept { return links != nullptr ? links->watches : nullptr; }
    Record* attempt() const noexcept { return extras ? extras->attempt : nullptr; }
    Record* original() const noexcept { return extras ? extras->original : nullptr; }

    /// Its attempt, if that is in the given state.
    Record* attempt(State wanted) const noexcept {
        return attempt() != nullptr && attempt()->is(wanted) ? attempt() : nullptr;
    }

    /// What an alias stands for.
    Record& referent() const noexcept { return *links->needs->target; }

    Extras& extra() {
        if (!extras) extras = std::make_unique<Extras>();
        return *extras;
    }

    Kind kind = Kind::asset;
    Place place = Place::in_use;
    bool listed = false;  ///< Requests for its address and type find it.
    std::uint32_t hash = 0;
    std::uint16_t address_size = 0;
    bool lost_dependant = false;  ///< Its last dependant went while the game had no handle to it.
    bool dropped = false;         ///< In the queue of drops; under the store's lock, as `next_dropped` is.
};

/// Why a record that is neither pending nor ready ended.
inline Error error_of(const Record& record) {
    if (record.is(State::failed)) return *record.extras->error;
    return {ErrorCode::cancelled, "the request was cancelled", std::string{record.address()}};
}

/// The record that owns a ready record's value: itself, or the one that an alias stands for.
inline Record& owner_of_value(Record& record) noexcept {
    Record* owner = &record;
    while (owner->kind == Record::Kind::alias) owner = &owner->referent();
    return *owner;
}

}  // namespace larder::internal::assets

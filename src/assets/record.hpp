#pragma once

#include "assets/list.hpp"

#include <larder/assets/assets.hpp>

#include <atomic>
#include <chrono>
#include <forward_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::assets {

class Home;
struct Job;
struct Record;

using Time = std::chrono::nanoseconds;

constexpr Time to_time(Duration length) noexcept {
    return length == Duration::forever() ? Time::max() : length.nanoseconds();
}

/// `start + length`, or the end of time if that would overflow.
constexpr Time later(Time start, Time length) noexcept {
    return length > Time{} && start > Time::max() - length ? Time::max() : start + length;
}

/// One record's hold on another. It is in its owner's chain of needs and in its target's list of dependants.
struct Link {
    enum class Role : std::uint8_t {
        need,
        successor,    ///< To the record in which the owner's next version loads.
        old_version,  ///< To a replaced version of a need, which the owner may still point into.
    };

    Record* owner = nullptr;
    Record* target = nullptr;
    Link* next_need = nullptr;
    Link* previous_dependant = nullptr;
    Link* next_dependant = nullptr;
    Role role = Role::need;
    bool optional = false;
    bool awaited = false;   ///< The owner's job counts it among its unready needs.
    bool outdated = false;  ///< The owner already holds the version of the target that it saw.
};

/// The resident assets of one bundle of one mount.
struct Usage {
    std::size_t assets = 0;
    std::uint64_t bytes = 0;
};
using Origins = std::map<std::pair<MountId, std::string>, Usage>;

struct Waiter {
    std::weak_ptr<detail::Listener> listener;
    std::uint64_t first_update = 0;  ///< The number of the first update that may call it.
};

/// What most records do without.
struct Extras {
    std::optional<Error> error;
    std::vector<Waiter> waiters;
    std::forward_list<detail::RequestSite> sites;
    std::vector<std::string> files_read;  ///< By `DecodeContext::read`, or at fault in a need or reload that failed.
    Record* successor = nullptr;
    Progress progress;
};

struct Timings {
    std::uint32_t read_us = 0;
    std::uint32_t decode_us = 0;
    std::uint32_t finish_us = 0;
};

/// A loaded version of an asset. A reload exchanges this, with the value and the needs, between two records.
struct Body {
    detail::Loader* loader = nullptr;  ///< Set if the record owns its value, and so counts as resident.
    Storage storage;
    Origins::value_type* origin = nullptr;
    std::uint64_t cost = 0;
    Timings timings;
};

/// The part of a record that a request for a resident asset does not read. It comes first, so that the rest lies
/// beside the address.
struct RecordTies : ListNode {
    static constexpr Time no_grace = Time::min();

    Home* home = nullptr;
    Job* job = nullptr;
    Link* needs = nullptr;
    Link* dependants = nullptr;
    Body body;
    std::unique_ptr<Extras> extras;
    Record* next_dropped = nullptr;
    std::atomic<Time> keep_until{no_grace};  ///< Set by whichever thread drops the last handle.
    std::uint64_t parked_in = 0;             ///< The epoch whose loads may still turn out to need it.
};

/// A node of the graph. Only the owner thread touches it, but for the members that say otherwise. Its address
/// follows it in the same allocation.
struct Record : RecordTies, detail::Slot {
    enum class Kind : std::uint8_t {
        asset,
        alias,  ///< Another spelling of its one need, whose value it borrows.
        group,
        pin,  ///< Holds its one need at the version that it saw.
    };

    /// Which of the owner's lists it is in.
    enum class Place : std::uint8_t {
        none,
        grace,
        parked,     ///< Unused, but a load that is under way may turn out to need it.
        doomed,     ///< To be destroyed, unless it is asked for first.
        unlinking,  ///< It has ended, and is letting go of its needs.
    };

    std::string_view address() const noexcept { return {reinterpret_cast<const char*>(this + 1), address_size}; }
    bool is(State wanted) const noexcept { return state.load(std::memory_order_relaxed) == wanted; }
    bool held() const noexcept { return counts.load(std::memory_order_acquire) != 0; }
    std::size_t handles() const noexcept { return counts.load(std::memory_order_relaxed) % one_need; }

    Extras& extra() {
        if (!extras) extras = std::make_unique<Extras>();
        return *extras;
    }

    /// What an alias or a pin stands for.
    Record& referent() const noexcept {
        const Link* link = needs;
        while (link->role != Link::Role::need) link = link->next_need;
        return *link->target;
    }

    Kind kind = Kind::asset;
    Place place = Place::none;
    bool listed = false;  ///< Requests for its address and type find it.
    std::uint32_t hash = 0;
    std::uint16_t address_size = 0;
    bool lost_dependant = false;  ///< Its last dependant went while the game had no handle to it.
    bool dropped = false;         ///< In the queue of drops; under the home's lock, as `next_dropped` is.
    Record* next_in_bucket = nullptr;
};

/// Why a record that is neither pending nor ready ended.
inline Error error_of(const Record& record) {
    if (record.is(State::failed)) return *record.extras->error;
    return {ErrorCode::cancelled, "the request was cancelled", std::string{record.address()}};
}

}  // namespace larder::internal::assets

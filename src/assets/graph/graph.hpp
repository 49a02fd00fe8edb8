#pragma once

#include "assets/graph/record_store.hpp"
#include "assets/support/address_hash.hpp"
#include "assets/support/hash_table.hpp"

#include <vector>

namespace larder::internal::assets {

/// Every record, the links between them, and the totals of what is resident. All counts but those of the game's
/// handles and `Need`s change here. It decides nothing: whoever takes a count off passes the record to
/// `Residency::settle`. Each call takes constant time unless it says otherwise. Owner thread.
class Graph {
public:
    /// The address that stands for every file, in `watch_file`.
    static constexpr std::string_view any_file = "*any file*/";

    /// The `version` of a watched file is the id of the mount in which its watchers saw it, or one of these.
    static constexpr std::uint32_t mount_unknown = 0xffff'ffffU;
    static constexpr std::uint32_t several_mounts = 0xffff'fffeU;

    explicit Graph(RecordStore& store) noexcept : store_(store) {}
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;

    RecordStore& store() const noexcept { return store_; }

    // Records.

    Record* find(std::string_view address, std::uint64_t type) const noexcept {
        return records_.find(hash_address(address), [&](const Record& record) {
            return record.type == type && record.listed && same_address(record.address(), address);
        });
    }

    /// The first listed asset or alias with that address, in any type, that `accept` takes.
    template <class Accept>
    Record* find_in_any_type(std::string_view address, Accept accept) const {
        return records_.find(hash_address(address), [&](Record& record) {
            return record.listed && record.kind != Record::Kind::file && record.address() == address && accept(record);
        });
    }
    std::vector<Record*> all_types_of(std::string_view address) const;

    /// Null unless something watches it.
    Record* find_file(std::string_view address) const noexcept { return find(address, file_type); }

    /// Visits every record.
    std::vector<Record*> all() const { return records_.all(); }

    /// For a walk over every record in slices; see `HashTable::visit_bucket`.
    template <class Visit>
    bool visit_bucket(std::size_t index, Visit visit) const {
        return records_.visit_bucket(index, visit);
    }

    Record& add_listed(std::string_view address, std::uint64_t type);
    Record& add_unlisted(std::string_view address, std::uint64_t type, Record::Kind kind);
    void unlist(Record& record);
    /// The same, for one that nothing can hold any more. It does not stay long enough to slow the search for its
    /// address.
    static void unlist_at_end(Record& record) noexcept { record.listed = false; }

    /// Takes out a record that has no count and no link.
    void remove(Record& record);

    // Counts and links.

    static void hold(Record& record) noexcept { record.counts.fetch_add(Record::one_need, std::memory_order_relaxed); }
    static void release(Record& record) noexcept {
        record.counts.fetch_sub(Record::one_need, std::memory_order_acq_rel);
    }

    /// Puts the link after `previous` in the owner's chain, or else first.
    Link& add_link(Record& owner, Record& target, Link::Role role, Link* previous = nullptr);

    /// Gives the file's record. `seen_in` is the mount that had it, if one did.
    Record& watch_file(Record& owner, std::string_view address, MountId seen_in = {});

    /// Takes out the first link of its chain, and gives its target.
    Record& remove_link(Link& first) noexcept;

    /// Gives the former target.
    Record& retarget(Link& link, Record& target) noexcept;

    static void attach_attempt(Record& original, Record& attempt);

    /// Gives the attempt, or null if it had none.
    static Record* detach_attempt(Record& original) noexcept;

    // Versions.

    /// Counts a record whose `body` has been filled in, but for `Body::bundle`.
    void add_resident(Record& record, MountId mount, std::string bundle);
    void remove_resident(Record& record);

    /// Exchanges the value, the body and the links.
    static void exchange_versions(Record& one, Record& other) noexcept;

    Usage resident() const noexcept { return resident_; }
    Usage resident_in(MountId mount, const std::string& bundle) const;

    // Checks.

    /// All layers count each record, job or link that they work on, so that tests can see how much one update does.
    void count_visit() noexcept { ++visits_; }
    std::uint64_t visits() const noexcept { return visits_; }

    /// Checks links against counts, and the totals against the records. Visits everything.
    void validate() const;

private:
    friend class DependantsCursor;

    static constexpr std::uint64_t file_type = 1;

    void join_dependants(Link& link, Record& target) noexcept;
    Record& leave_dependants(Link& link) noexcept;

    RecordStore& store_;
    HashTable<Record> records_;
    std::uint32_t unlisted_ = 0;  ///< A record that is not listed has the next number for its hash.
    UsageByBundle usage_;
    Usage resident_;
    std::vector<Link**> cursors_;
    std::uint64_t visits_ = 0;
};

/// A place among one record's dependants that can be kept from one update to the next. Links that go meanwhile are
/// skipped, and those that come after `start` are not visited.
class DependantsCursor {
public:
    explicit DependantsCursor(Graph& graph) : graph_(graph) { graph.cursors_.push_back(&next_); }
    DependantsCursor(const DependantsCursor&) = delete;
    DependantsCursor& operator=(const DependantsCursor&) = delete;
    ~DependantsCursor() { std::erase(graph_.cursors_, &next_); }

    void start(const Record& record) noexcept { next_ = record.dependants; }
    void stop() noexcept { next_ = nullptr; }
    bool at_end() const noexcept { return next_ == nullptr; }

    /// Not at the end.
    Link& take() noexcept {
        graph_.count_visit();
        return *std::exchange(next_, next_->next_dependant);
    }

private:
    Graph& graph_;
    Link* next_ = nullptr;
};

}  // namespace larder::internal::assets

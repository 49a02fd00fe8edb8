#pragma once

#include "assets/address_table.hpp"
#include "assets/callbacks.hpp"
#include "assets/home.hpp"
#include "assets/recent_storage.hpp"
#include "assets/scheduler.hpp"
#include "assets/trace.hpp"

#include <deque>
#include <map>
#include <set>
#include <unordered_map>

namespace larder::internal::assets {

struct Estate;

/// The graph of assets behind `Assets`. It belongs to the owner thread and takes no lock of its own: workers hand it
/// jobs through the `Scheduler`, and handles tell it of drops through the `Home`.
///
/// Work that grows with the number of assets is cut into small pieces, which `update` does until its budget is spent.
/// Nothing recurses. Each group of members names the file that defines it.
class Core {
public:
    // shutdown.cpp
    explicit Core(AssetsOptions options);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    ~Core();
    std::shared_ptr<const void> pin(Record& record, const detail::RequestSite* site);

    // requests.cpp
    AnyHandle request(std::string_view address, const TypeId& type, int priority, const std::source_location& from);
    AnyHandle request_group(GroupOptions options, TypeId type, const std::source_location& from);
    void set_requested_priority(Job& job, Priority priority);

    // mounting.cpp
    Result<MountId> mount(Mount::Opened source);
    MountId mount_later(std::function<Mount::Opened()> open, std::shared_ptr<detail::Listener> done);
    Result<void> unmount(MountId id);

    // reloading.cpp
    void reload(std::string_view address);

    // update.cpp
    UpdateReport update(const UpdateOptions& options);
    Result<void> wait(Record& record, Time timeout);
    std::size_t collect();

    // inspection.cpp
    AssetStats stats() const;
    Snapshot snapshot() const;
    std::vector<HoldChain> why(std::string_view address) const;

    Home& home() const noexcept { return *home_; }
    Library& library() noexcept { return library_; }
    Callbacks& callbacks() noexcept { return callbacks_; }
    Trace& trace() noexcept { return trace_; }
    void set_memory_budget(std::uint64_t bytes) noexcept { memory_budget_ = bytes; }

    /// For what a plain read opened. Any thread.
    void keep_open(Storage storage) { recent_storage_.keep(std::move(storage), later(home_->now(), grace_)); }

private:
    class Turn;

    /// A file that changed, and the mount that said so, if one did.
    struct Change {
        std::string address;
        std::optional<MountId> mount;
    };

    struct Opening {
        std::shared_ptr<Mount> mount;
        std::shared_ptr<detail::Listener> done;
    };

    // requests.cpp
    Record* find(std::string_view address, std::uint64_t type) const noexcept {
        return records_.find(hash_address(address), [&](const Record& record) {
            return record.type == type && record.listed && same_address(record.address(), address);
        });
    }
    std::vector<Record*> find_in_any_type(std::string_view address) const;
    AnyHandle request_slowly(Record* known, std::string_view address, const TypeId& type, int priority,
                             const std::source_location& from);
    Record& obtain(std::string_view address, const TypeId& type, std::uint64_t epoch);
    Record& add_unlisted(std::string_view address, std::uint64_t type, Record::Kind kind);
    void unlist(Record& record);
    Job& add_job(Record& record, const TypeId& type, std::uint64_t epoch);
    AnyHandle hand_out(Record& record, int priority, const std::source_location& from);
    void raise(Job& job, Rank rank);
    void reconsider_priority(Job& first);
    void move_to_rank(Job& job, Rank rank);

    // loading.cpp
    bool advance_arrivals();
    bool accept(Job& job);
    void link_need(Job& job, Wanted& wanted);
    bool is_resident(const Share& share) const noexcept;
    void mark_declared(Job& job) noexcept;
    void make_finishable(Job& job);
    void finish(Job& job, Time deadline, bool may_repeat);
    void succeed(Job& job, void* value);
    void fail(Job& job);
    void tell_dependants(Record& record);
    void leave_stage(Job& job) noexcept;
    void destroy_decoded(Job& job) noexcept;
    void end_job(Job& job);

    // lifetime.cpp
    bool take_drops();
    void let_go(Record& record);
    void settle(Record& record);
    void cancel(Record& record);
    void move_to(Record& record, Record::Place place) noexcept;
    List<Record>* list_for(Record::Place place) noexcept;
    void release_link(Link*& place);
    bool advance_unlinking();
    bool over_limits() const noexcept;
    Record* next_to_destroy(Time now, bool everything);
    bool end_discarded_job();
    bool destroy_next(Time now, bool everything);
    void post_freed(const Record& record);
    void destroy(Record& record);
    void add_resident(Record& record, Work& work);
    void remove_resident(Record& record);

    // reloading.cpp
    void poll_changes();
    void apply(const Change& change);
    void start_reload(Record& record);
    void drop_successor(Record& record);
    void end_reload(Record& successor);
    void replace(Record& record, Record& successor);
    void tell_of_new_version(Record& record, Record& old);
    bool changed_under(const Job& job) const;
    void set_files_read(Record& record, std::vector<std::string> files);
    void release_replaced();

    // mounting.cpp
    bool report_opened_mount();

    // update.cpp
    std::optional<Error> refuse_reentry(const char* call) const;
    bool keep_books();
    bool take_step(Time now, Time deadline);
    bool report_pressure();
    void wake_resting();

    // inspection.cpp
    void report_leaks(const std::vector<Record*>& records) const;

    Home* home_;
    Log log_;
    Time grace_;
    std::uint64_t memory_budget_;
    std::size_t max_unused_;
    bool track_requests_;

    Library library_;
    std::shared_ptr<Scheduler> scheduler_;
    Callbacks callbacks_{log_};
    ProgressBoard progress_;
    Trace trace_;
    RecentStorage recent_storage_;
    std::vector<Opening> opening_;
    std::shared_ptr<Estate> estate_;

    /// Every record. One that is not listed has a hash of its own, apart from those of its address.
    AddressTable<Record> records_;
    Origins origins_;
    AssetStats totals_;

    List<Job> arrived_;
    JobQueue finishable_;
    List<Job> resting_;
    List<Job> discarded_;

    List<Record> in_grace_;
    List<Record> parked_;
    List<Record> doomed_;
    List<Record> unlinking_;

    /// A need that loses its last dependant is parked until each load that was under way has linked its own needs.
    /// Parking ends an epoch, and this counts the loads of each epoch that have not.
    std::map<std::uint64_t, std::size_t> undeclared_;
    std::uint64_t epoch_ = 0;

    std::deque<Change> changes_;
    std::size_t changes_due_ = 0;
    std::uint64_t changes_seen_ = 0;
    std::unordered_map<std::string, std::uint64_t> changed_while_loading_;
    std::set<std::pair<std::string, Record*>> readers_;
    std::size_t successors_ = 0;
    std::vector<Record*> just_replaced_;

    Garbage garbage_;
    unsigned next_kind_of_step_ = 0;
    bool updating_ = false;
    bool in_loader_ = false;  ///< The owner is inside a loader or an asset's destructor.
};

}  // namespace larder::internal::assets

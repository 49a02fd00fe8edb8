#pragma once

#include "assets/loads/finisher.hpp"

namespace larder::internal::assets {

/// The owner's side of every load, from the request to ready, failed or cancelled. The stages are in `JobStages`;
/// this class takes jobs back from the workers and gives each of its parts a turn. Owner thread.
class Loads {
public:
    Loads(Graph& graph, Residency& residency, NewsQueue& news, Trace& trace, Scheduler& scheduler, Garbage& garbage);

    // Starting and stopping. A new job waits until its record has a count and a priority is asked for.

    /// An invalid address gives a record that has failed.
    Record& find_or_add(std::string_view address, const TypeId& type) { return jobs_.find_or_add(address, type); }
    void add_job(Record& record, Request request) { jobs_.add(record, std::move(request)); }

    /// For one more request, of which the highest counts.
    void raise_priority(Job& job, Priority priority);

    /// Reaches a few needs at once, and the rest in slices.
    void set_priority(Job& job, Priority priority);

    void take(const news::Unwanted& unwanted);
    void take(const news::LessWanted& less_wanted);

    // For reloads.

    void begin_changes();
    std::uint64_t changes_known() const noexcept { return changes_.batches(); }
    void note_change(std::string address);
    void want_mounts(std::uint64_t generation) noexcept { changes_.want_mounts(generation); }

    /// The link's owner is a first load. Once that has ended it is out of date, because of the link's target.
    static void mark_outdated(const Link& link) noexcept;

    /// The target of an awaited link has begun a new reload.
    void wait_for_reload(const Link& link) { priorities_.pass_on(link); }

    /// A reload of the record has ended.
    void tell_dependants(Record& record) { linker_.tell_dependants(record); }

    // Giving it time.

    /// Begins an update or a wait.
    void begin_turn() noexcept;

    /// For an update or a wait that has nothing else to do. True if the search can go on.
    bool allow_cycle_search() noexcept;

    bool collect_arrivals() { return stages_.collect_arrivals(); }

    /// A slice of each kind of work that calls no loader. False if there was none.
    bool advance();

    /// One step of the best finishable job, unless that is below `least`. False if there is none.
    bool finish_next(Priority least, Time deadline, bool may_repeat);

    /// Destroys what one cancelled job decoded. False if there is none.
    bool discard_next();

    /// Whether an urgent job is waiting for bytes that cannot come while the owner is blocked.
    bool is_stuck(bool no_other_thread) const;

    void fill(AssetStats& stats) const;
    void validate() const;

private:
    void accept(Job& job);
    void wait_for_bytes(Job& job);
    bool try_again_with_bytes(Job& job);
    bool take_late_arrivals();
    bool wake_rested();
    bool search_for_cycles();
    void cancel(Record& record);

    Graph& graph_;
    Residency& residency_;
    NewsQueue& news_;
    Trace& trace_;
    Scheduler& scheduler_;
    ChangeLog changes_;
    ProgressBoard progress_;
    CycleSearch cycles_{graph_, changes_};
    JobStages stages_{graph_, scheduler_, cycles_};
    Priorities priorities_{graph_, stages_};
    Jobs jobs_;
    Linker linker_{graph_, residency_, news_, jobs_, stages_, priorities_, progress_, changes_};
    Finisher finisher_{graph_, residency_, news_, trace_, jobs_, stages_, linker_, progress_, changes_};
};

}  // namespace larder::internal::assets

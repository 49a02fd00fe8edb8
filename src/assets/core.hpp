#pragma once

#include "assets/mounts/mount_table.hpp"
#include "assets/notices.hpp"
#include "assets/reloads/reloads.hpp"
#include "assets/shutdown.hpp"

#include <cassert>

namespace larder::internal::assets {

/// What is behind `Assets`. It holds the layers, gives them time in `update`, `wait` and `collect`, and passes the
/// news of each to those above it. docs/architecture.md shows the layers and their states. Owner thread.
class Core {
public:
    explicit Core(AssetsOptions options);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    ~Core();

    AnyHandle request(std::string_view address, const TypeId& type, int priority, const std::source_location& from);
    AnyHandle request_group(GroupOptions options, TypeId type, const std::source_location& from);
    void set_priority(Job& job, int priority) { loads_.set_priority(job, priority); }
    Subscription on_done(Record& record, const std::shared_ptr<detail::Listener>& listener);
    Subscription on_event(const std::shared_ptr<detail::Listener>& listener);
    std::shared_ptr<const void> pin(Record& record, const detail::RequestSite* site) {
        return shutdown_.pin(record, site);
    }
    void reload(std::string_view address);
    void reload_changed() { reloads_.recheck_mounts(); }
    MountId mount_later(std::function<Mount::Opened()> open, const MountOptions& options,
                        std::shared_ptr<detail::Listener> done);

    UpdateReport update(const UpdateOptions& options);
    Result<void> wait(Record& record, Time timeout);
    std::size_t collect();

    AssetStats stats() const;
    Snapshot snapshot() const;

    /// Aborts if any layer has broken one of its rules. Visits everything, so it is for tests.
    void validate() const;

    RecordStore& store() const noexcept { return graph_.store(); }
    const Graph& graph() const noexcept { return graph_; }
    Library& library() noexcept { return *library_; }
    MountTable& mounts() noexcept { return mounts_; }
    Residency& residency() noexcept { return residency_; }
    Trace& trace() noexcept { return trace_; }

    /// For what a plain read opened. Any thread.
    void keep_open(Storage storage);

private:
    class Running;

    AnyHandle hand_out(Record& record, int priority, const std::source_location& from);
    void announce(Record& record);

    /// Where the caller is, if `update`, `wait` and `collect` must not be called there.
    const char* forbidden_place() const noexcept;
    std::optional<Error> refuse(const char* call) const;

    void pass_on_news() {
        if (!news_.empty()) deliver_news();
    }
    void deliver_news();
    void poll_mounts();
    bool keep_books();
    bool finish_next(Priority least, Time deadline, bool may_repeat);
    bool destroy_next(Time now, bool all_unused);
    bool call_next();
    bool work_without_workers();
    bool take_step(Time now, Time deadline);
    bool report_pressure();
    std::optional<Error> drive_until_ended(Record& record, Time timeout);
    void free_all_unused();

    Time grace_;
    bool track_requests_;

    // Each member uses only those before it, and so they are destroyed from the top layer down.
    Notices notices_;
    Trace trace_;
    Graph graph_;
    std::shared_ptr<Library> library_;
    Shutdown shutdown_{graph_, *library_};
    MountTable mounts_{*library_};
    std::shared_ptr<Scheduler> scheduler_;
    Garbage garbage_{scheduler_->has_workers()};
    NewsQueue news_;
    Residency residency_;
    Loads loads_{graph_, residency_, news_, trace_, *scheduler_, garbage_};
    Reloads reloads_{graph_, residency_, loads_, news_, *library_, *scheduler_};

    unsigned next_kind_of_step_ = 0;
    bool updating_ = false;
    bool running_ = false;  ///< In `update`, `wait` or `collect`, and not in a callback: the game's code is a loader.
    bool collect_after_update_ = false;
};

}  // namespace larder::internal::assets

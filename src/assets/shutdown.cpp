// The beginning and end of the graph, and the pins that outlast it.
#include "assets/access.hpp"
#include "assets/core.hpp"
#include "assets/links.hpp"

#include <unordered_set>

namespace larder::internal::assets {

/// The assets that were still pinned when `Assets` ended, with their needs. They go together with the last pin.
struct Estate {
    Estate() = default;
    Estate(const Estate&) = delete;
    Estate& operator=(const Estate&) = delete;
    ~Estate() {
        for (Record* record : records) dispose(*record);
    }

    /// Destroys the value, and gives up the count that shutdown took.
    static void dispose(Record& record) noexcept {
        const void* value = std::exchange(record.value, nullptr);
        if (record.body.loader != nullptr) record.body.loader->destroy_asset(const_cast<void*>(value));
        record.body = {};
        detail::drop_need(record);
    }

    std::vector<LoaderEntry> loaders;
    std::vector<Record*> records;  ///< Dependants first.
};

namespace {

std::unordered_set<const Record*> find_pinned(const std::vector<Record*>& records) {
    std::vector<const Record*> to_visit;
    for (const Record* record : records) {
        if (record->kind == Record::Kind::pin && record->handles() > 0) to_visit.push_back(record);
    }
    std::unordered_set<const Record*> pinned;
    while (!to_visit.empty()) {
        const Record& record = *to_visit.back();
        to_visit.pop_back();
        for (const Link* link = record.needs; link != nullptr; link = link->next_need) {
            if (link->role != Link::Role::successor && pinned.insert(link->target).second)
                to_visit.push_back(link->target);
        }
    }
    return pinned;
}

/// Removes every link, and gives the records with each before all that it needed.
std::vector<Record*> unlink_in_order(const std::vector<Record*>& records) {
    std::vector<Record*> ordered;
    ordered.reserve(records.size());
    for (Record* record : records) {
        if (record->dependants == nullptr) ordered.push_back(record);
    }
    for (std::size_t next = 0; next < ordered.size(); ++next) {
        for (Record& record = *ordered[next]; record.needs != nullptr;) {
            Record& need = remove_link(record.needs);
            if (need.dependants == nullptr) ordered.push_back(&need);
        }
    }
    return ordered;
}

}  // namespace

Core::Core(AssetsOptions options)
    : home_(new Home{*this, options}),
      log_(std::move(options.log)),
      grace_(to_time(options.grace)),
      memory_budget_(options.memory_budget),
      max_unused_(options.max_unused),
      track_requests_(options.track_requests),
      library_(home_->memory()),
      scheduler_(std::make_shared<Scheduler>(options, library_)),
      estate_(std::make_shared<Estate>()) {
    scheduler_->start();
}

Core::~Core() {
    in_loader_ = true;
    scheduler_->stop();
    const std::vector<Record*> records = records_.all();
    opening_.clear();
    callbacks_.cancel_all(records);
    report_leaks(records);

    for (Record* record : records) record->counts.fetch_add(Record::one_need, std::memory_order_relaxed);
    for (Record* old : just_replaced_) old->counts.fetch_sub(Record::one_need, std::memory_order_relaxed);
    const std::unordered_set<const Record*> pinned = find_pinned(records);
    const std::vector<Record*> ordered = unlink_in_order(records);
    home_->close();
    estate_->loaders = library_.current().loaders();
    for (Record* record : ordered) {
        record->state.store(State::cancelled, std::memory_order_release);
        if (Job* job = std::exchange(record->job, nullptr)) {
            destroy_decoded(*job);
            std::pmr::polymorphic_allocator<>{home_->memory()}.delete_object(job);
        }
        if (pinned.contains(record)) {
            estate_->records.push_back(record);
        } else {
            Estate::dispose(*record);
        }
    }
}

std::shared_ptr<const void> Core::pin(Record& record, const detail::RequestSite* site) {
    struct Pin {
        AnyHandle handle;
        std::shared_ptr<Estate> estate;
        ~Pin() { handle.release_now(); }
    };
    Record& holder = add_unlisted(record.address(), 0, Record::Kind::pin);
    holder.state = State::ready;
    add_link(holder, holder.needs, record, Link::Role::need);
    const auto pin = std::make_shared<Pin>();
    pin->handle = detail::Access::handle(holder);
    if (site != nullptr)
        detail::Access::set_site(pin->handle, holder.extra().sites.emplace_front(site->file, site->line));
    pin->estate = estate_;
    return {pin, record.value};
}

}  // namespace larder::internal::assets

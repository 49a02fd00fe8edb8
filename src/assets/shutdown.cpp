#include "assets/shutdown.hpp"

#include "assets/access.hpp"

#include <unordered_set>

namespace larder::internal::assets {

/// The assets that were still pinned when `Assets` ended, with their needs. They go together with the last pin.
struct Shutdown::Survivors {
    Survivors() = default;
    Survivors(const Survivors&) = delete;
    Survivors& operator=(const Survivors&) = delete;
    ~Survivors() {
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
        for (const Link* link = record.needs(); link != nullptr; link = link->next) {
            if (pinned.insert(link->target).second) to_visit.push_back(link->target);
        }
    }
    return pinned;
}

/// Removes every link, and gives the records with each before all that it needed.
std::vector<Record*> unlink_in_order(Graph& graph, const std::vector<Record*>& records) {
    // Loads may be waiting for each other in a circle. They have nothing left to destroy, so their links go first.
    for (Record* record : records) {
        while (!record->is(State::ready) && record->needs() != nullptr) graph.remove_link(*record->needs());
    }
    std::vector<Record*> ordered;
    ordered.reserve(records.size());
    for (Record* record : records) {
        if (record->dependants == nullptr) ordered.push_back(record);
    }
    for (std::size_t next = 0; next < ordered.size(); ++next) {
        for (Record& record = *ordered[next]; record.links != nullptr;) {
            Record& need = graph.remove_link(*(record.needs() != nullptr ? record.needs() : record.watches()));
            if (need.dependants == nullptr) ordered.push_back(&need);
        }
    }
    return ordered;
}

}  // namespace

Shutdown::Shutdown(Graph& graph, const Library& library)
    : graph_(graph), library_(library), survivors_(std::make_shared<Survivors>()) {}

Shutdown::~Shutdown() {
    const std::vector<Record*> records = graph_.all();
    for (Record* record : records) {
        Graph::hold(*record);
        Graph::detach_attempt(*record);
    }
    const std::unordered_set<const Record*> pinned = find_pinned(records);
    const std::vector<Record*> ordered = unlink_in_order(graph_, records);
    graph_.store().close();
    survivors_->loaders = library_.loaders();
    for (Record* record : ordered) {
        record->state.store(State::cancelled, std::memory_order_release);
        if (pinned.contains(record)) {
            survivors_->records.push_back(record);
        } else {
            Survivors::dispose(*record);
        }
    }
}

std::shared_ptr<const void> Shutdown::pin(Record& record, const detail::RequestSite* site) {
    struct Pin {
        AnyHandle handle;
        std::shared_ptr<Survivors> survivors;
        ~Pin() { handle.release_now(); }
    };
    Record& holder = graph_.add_unlisted(record.address(), 0, Record::Kind::pin);
    holder.state = State::ready;
    graph_.add_link(holder, record, Link::Role::need).chain->looks = 1;
    const auto pin = std::make_shared<Pin>();
    pin->handle = detail::Access::handle(holder);
    if (site != nullptr)
        detail::Access::set_site(pin->handle, holder.extra().sites.emplace_front(site->file, site->line));
    pin->survivors = survivors_;
    return {pin, record.value};
}

}  // namespace larder::internal::assets

#include "live/loads.hpp"

#include "live/selection.hpp"

namespace larder::internal::live {
namespace {

constexpr std::uint64_t most_bytes_ahead = std::uint64_t{8} << 20;
constexpr std::size_t most_assets_ahead = 512;
constexpr Time time_to_read = std::chrono::seconds{2};
constexpr Time between_looks_at_stops = std::chrono::milliseconds{50};

}  // namespace

/// Carries wishes, and changes to them, from any thread to the steps.
class Loads::Mailbox {
public:
    struct Message {
        Id id = 0;
        std::optional<Wish> wish{};
        std::optional<int> priority{};  ///< With neither, it cancels.
    };

    explicit Mailbox(std::shared_ptr<Pump> pump) : pump_(std::move(pump)) {}

    Id new_id() noexcept { return ++ids_; }

    void post(Message message) {
        {
            const std::lock_guard lock{mutex_};
            messages_.push_back(std::move(message));
        }
        pump_->wake();
    }

    std::optional<Message> take() {
        const std::lock_guard lock{mutex_};
        if (messages_.empty()) return std::nullopt;
        Message message = std::move(messages_.front());
        messages_.pop_front();
        return message;
    }

private:
    std::shared_ptr<Pump> pump_;
    std::atomic<Id> ids_{0};
    std::mutex mutex_;
    std::deque<Message> messages_;
};

class Loads::Handle final : public Fetch {
public:
    Handle(std::shared_ptr<Mailbox> mailbox, Id id) : mailbox_(std::move(mailbox)), id_(id) {}

    void set_priority(int priority) override { mailbox_->post({.id = id_, .priority = priority}); }
    void cancel() override { mailbox_->post({.id = id_}); }

private:
    std::shared_ptr<Mailbox> mailbox_;
    Id id_;
};

Loads::Loads(Parts parts, std::shared_ptr<Pump> pump)
    : parts_(parts), pump_(std::move(pump)), mailbox_(std::make_shared<Mailbox>(pump_)) {}

Loads::~Loads() {
    while (std::optional<Mailbox::Message> message = mailbox_->take()) {
        if (message->wish) entries_.emplace(message->id, Entry{*std::move(message->wish)});
        if (!message->wish && !message->priority) entries_.erase(message->id);
    }
    for (const auto& [id, entry] : entries_) {
        if (entry.wish.done) entry.wish.done(Error{ErrorCode::cancelled});
    }
}

std::shared_ptr<Fetch> Loads::fetch(Wish wish) {
    const Id id = mailbox_->new_id();
    ++waiting_;
    mailbox_->post({.id = id, .wish = std::move(wish)});
    return std::make_shared<Handle>(mailbox_, id);
}

void Loads::step(StepReport& report) {
    constexpr int messages_in_a_step = 256;
    for (int count = 0; count < messages_in_a_step; ++count) {
        std::optional<Mailbox::Message> message = mailbox_->take();
        if (!message) break;
        report.worked = true;
        const auto found = entries_.find(message->id);
        if (message->wish) {
            ++awaited_[message->wish->release->key(message->wish->asset)];
            if (message->wish->stop.stop_possible()) stoppable_.push_back(message->id);
            entries_.emplace(message->id, Entry{*std::move(message->wish)});
            begin(message->id, report);
        } else if (found != entries_.end() && !message->priority) {
            erase(found->second.ahead);
            erase(message->id);
        } else if (found != entries_.end()) {
            for (const auto& entry : {found, entries_.find(found->second.ahead)}) {
                if (entry == entries_.end()) continue;
                entry->second.wish.priority = *message->priority;
                if (entry->second.chunks) entry->second.chunks->order().set_priority(*message->priority);
            }
        }
    }
    for (const Id id : std::exchange(ended_, {})) {
        const auto found = entries_.find(id);
        if (found != entries_.end()) end(id, found->second.chunks->order().outcome(), report);
    }
    find_catalog(report);
    keep_time(report);
}

std::unique_ptr<ChunkOrder> Loads::new_order(Id id, const Wish& wish) {
    Claimant claimant{.priority = wish.priority, .on_end = [this, id] { ended_.push_back(id); }};
    return std::make_unique<ChunkOrder>(parts_, wish.release, Lane::cached, std::move(claimant));
}

void Loads::begin(Id id, StepReport& report) {
    Entry& entry = entries_.at(id);
    const Release& release = *entry.wish.release;
    if (parts_.content.has(release, entry.wish.asset)) return end(id, {}, report);
    if (!release.best_form().can_fetch(release.asset(entry.wish.asset).bundle)) return without_catalog_.push_back(id);
    entry.chunks = new_order(id, entry.wish);
    entry.chunks->add(entry.wish.asset);
    if (entry.chunks->order().ended()) return end(id, entry.chunks->order().outcome(), report);
    entry.chunks->order().place();
    fetch_ahead(entry);
}

void Loads::fetch_ahead(Entry& entry) {
    const Release& release = *entry.wish.release;
    const Id id = mailbox_->new_id();
    std::unique_ptr<ChunkOrder> chunks = new_order(id, entry.wish);
    const auto add = [&](std::uint32_t asset) -> std::uint64_t {
        const bool is_needless = parts_.content.has(release, asset) || is_awaited(release.key(asset));
        return is_needless || !release.best_form().can_fetch(release.asset(asset).bundle) ? 0 : chunks->add(asset);
    };

    std::vector<std::uint32_t> reached{entry.wish.asset};
    std::uint64_t bytes = 0;
    for (std::size_t next = 0; next < reached.size() && reached.size() < most_assets_ahead; ++next) {
        for (const std::uint32_t need : needs_of(release, reached[next])) {
            if (bytes >= most_bytes_ahead || reached.size() >= most_assets_ahead) break;
            if (std::ranges::find(reached, need) != reached.end()) continue;
            reached.push_back(need);
            bytes += add(need);
        }
    }
    // Each request to such a host brings the bundle from its start, so it had better be the last.
    const std::uint32_t bundle = release.asset(entry.wish.asset).bundle;
    if (parts_.downloader.ranges_are_ignored() &&
        whole_bundles_.insert(release.catalog().bundles()[bundle].hash).second) {
        for (std::uint32_t asset = 0; asset < release.asset_count(); ++asset) {
            if (release.asset(asset).bundle == bundle) bytes += add(asset);
        }
    }
    if (chunks->order().ended()) return;
    chunks->order().place();
    entry.ahead = id;
    entries_.emplace(id, Entry{{entry.wish.release, entry.wish.asset, entry.wish.priority}, std::move(chunks)});
}

void Loads::end(Id id, const Result<void>& outcome, StepReport& report) {
    const Wish& wish = entries_.at(id).wish;
    if (wish.done) {
        const std::string_view address = wish.release->catalog().address(wish.release->asset(wish.asset));
        const Result<void> named = outcome ? outcome : outcome.error().within(std::string{address});
        report.calls.emplace_back([done = wish.done, named] { done(named); });
        ++awaited_[wish.release->key(wish.asset)];
        just_come_.emplace_back(pump_->now() + time_to_read, wish.release->key(wish.asset));
    }
    erase(id);
    report.worked = true;
}

void Loads::erase(Id id) {
    const auto found = entries_.find(id);
    if (found == entries_.end()) return;
    if (const Wish& wish = found->second.wish; wish.done) {
        --waiting_;
        stop_awaiting(wish.release->key(wish.asset));
    }
    entries_.erase(found);
}

void Loads::stop_awaiting(const AssetKey& asset) {
    if (--awaited_[asset] == 0) awaited_.erase(asset);
}

void Loads::find_catalog(StepReport& report) {
    if (!finding_) {
        std::erase_if(without_catalog_, [this](Id id) { return !entries_.contains(id); });
        if (without_catalog_.empty()) return;
        finding_for_ = entries_.at(without_catalog_.front()).wish.release;
        finding_ = make_fetchable(parts_, finding_for_, nullptr);
    }
    if (finding_.step()) report.worked = true;
    if (!finding_.done()) return;
    const Result<void> found = std::exchange(finding_, {}).take_outcome();
    for (const Id id : std::exchange(without_catalog_, {})) {
        if (!entries_.contains(id)) continue;
        if (!found && entries_.at(id).wish.release == finding_for_) {
            end(id, found, report);
        } else {
            begin(id, report);
        }
    }
    finding_for_ = nullptr;
}

void Loads::keep_time(StepReport& report) {
    if (just_come_.empty() && stoppable_.empty()) return;
    const Time now = pump_->now();
    for (; !just_come_.empty() && just_come_.front().first <= now; just_come_.pop_front()) {
        stop_awaiting(just_come_.front().second);
    }
    if (now >= next_look_at_stops_) {
        next_look_at_stops_ = now + between_looks_at_stops;
        std::erase_if(stoppable_, [&](Id id) {
            const auto found = entries_.find(id);
            if (found != entries_.end() && !found->second.wish.stop.stop_requested()) return false;
            if (found == entries_.end()) return true;
            erase(found->second.ahead);
            end(id, Error{ErrorCode::cancelled}, report);
            return true;
        });
    }
    if (!stoppable_.empty()) report.wake_by(next_look_at_stops_);
}

}  // namespace larder::internal::live

#include "assets/notices.hpp"

#include "assets/flag_scope.hpp"
#include "assets/support/queue.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cstdio>
#include <span>

namespace larder {

struct detail::SubscriptionAccess {
    /// Makes the listener its own owner, until it is called or cancelled.
    static Subscription keep(const std::shared_ptr<Listener>& listener) noexcept {
        listener->self = listener;
        Subscription subscription;
        subscription.listener_ = listener;
        return subscription;
    }
};

namespace internal::assets {

void Notices::log(LogLevel level, std::string_view message) {
    const std::string line = printable(message);
    const FlagScope logging{logging_};
    if (sink_) return sink_(level, line);
    std::fprintf(stderr, "larder: %s: %s\n", level == LogLevel::error ? "error" : "warning", line.c_str());
}

Subscription Notices::subscribe(Listeners& listeners, const std::shared_ptr<detail::Listener>& listener) const {
    std::vector<Listeners::Entry>& entries = listeners.entries_;
    if (entries.size() == entries.capacity()) {
        std::erase_if(entries, [](const Listeners::Entry& entry) { return entry.listener.expired(); });
        entries.reserve(2 * entries.size());
    }
    entries.push_back({listener, calling_ ? update_ + 1 : update_});
    return detail::SubscriptionAccess::keep(listener);
}

void Notices::announce(Listeners& listeners, Subject subject) {
    if (listeners.empty()) return;
    auto& queue = listeners.entries_.front().first_update > update_ ? for_next_update_ : due_;
    queue.push_back({std::exchange(listeners, {}), std::move(subject)});
}

Subscription Notices::watch(const std::shared_ptr<detail::Listener>& listener) {
    watchers_.push_back(listener);
    return detail::SubscriptionAccess::keep(listener);
}

void Notices::post_event(Subject event) {
    if (watched()) events_.push_back(std::move(event));
}

void Notices::begin_update() {
    ++update_;
    due_.splice(due_.end(), for_next_update_);
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
}

bool Notices::call_next() {
    if (!events_.empty()) {
        const Subject event = std::move(events_.front());
        drop_front(events_);
        tell_watchers(event.get());
        return true;
    }
    if (due_.empty()) return false;
    Announcement& announcement = due_.front();
    const Subject subject = announcement.subject;
    const std::vector<Listeners::Entry>& entries = announcement.listeners.entries_;
    const auto listener = entries[announcement.next++].listener.lock();
    if (announcement.next == entries.size()) {
        due_.pop_front();
    } else if (entries[announcement.next].first_update > update_) {
        for_next_update_.splice(for_next_update_.end(), due_, due_.begin());
    }
    if (listener) {
        listener->self.reset();
        call(*listener, subject.get());
    }
    return true;
}

void Notices::tell_watchers(const void* event) {
    // By index, because a watcher may add another, which hears only later events.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t index = 0, count = watchers_.size(); index < count; ++index) {
        if (const auto watcher = watchers_[index].lock()) call(*watcher, event);
    }
}

void Notices::call(detail::Listener& listener, const void* subject) {
    const FlagScope calling{calling_};
    const Result<void> outcome = listener.notify(subject);
    if (!outcome) log(LogLevel::error, "a callback " + outcome.error().message());
}

void Notices::drop_cancelled() {
    const auto cancelled = [](const Announcement& announcement) {
        return std::ranges::all_of(std::span{announcement.listeners.entries_}.subspan(announcement.next),
                                   [](const Listeners::Entry& entry) { return entry.listener.expired(); });
    };
    due_.remove_if(cancelled);
    for_next_update_.remove_if(cancelled);
}

void Notices::cancel_all() {
    begin_update();
    for (Announcement& announcement : std::exchange(due_, {})) announcement.listeners.cancel();
    for (const auto& entry : std::exchange(watchers_, {})) {
        if (const auto watcher = entry.lock()) watcher->self.reset();
    }
    events_.clear();
}

}  // namespace internal::assets
}  // namespace larder

#include "assets/callbacks.hpp"

#include "assets/access.hpp"
#include "core/text.hpp"

#include <cstdio>

namespace larder::internal::assets {

void Log::operator()(LogLevel level, std::string_view message) const {
    const std::string line = printable(message);
    const FlagScope logging{busy_};
    if (sink_) return sink_(level, line);
    std::fprintf(stderr, "larder: %s: %s\n", level == LogLevel::error ? "error" : "warning", line.c_str());
}

Subscription Callbacks::wait_for(Record& record, const std::shared_ptr<detail::Listener>& listener) {
    Waiter waiter{listener, calling_ ? update_ + 1 : update_};
    if (record.is(State::pending)) {
        std::vector<Waiter>& waiters = record.extra().waiters;
        if (waiters.size() == waiters.capacity()) {
            std::erase_if(waiters, [](const Waiter& other) { return other.listener.expired(); });
            waiters.reserve(2 * waiters.size());
        }
        waiters.push_back(std::move(waiter));
    } else {
        queue(record, std::move(waiter));
    }
    return detail::Access::subscribe(listener);
}

Subscription Callbacks::watch(const std::shared_ptr<detail::Listener>& listener) {
    watchers_.push_back(listener);
    return detail::Access::subscribe(listener);
}

void Callbacks::announce(Record& record) {
    if (!record.extras) return;
    for (Waiter& waiter : std::exchange(record.extras->waiters, {})) {
        if (!waiter.listener.expired()) queue(record, std::move(waiter));
    }
}

void Callbacks::queue(Record& record, Waiter waiter) {
    record.counts.fetch_add(Record::one_need, std::memory_order_relaxed);
    Call call{std::move(waiter.listener), &record};
    if (waiter.first_update > update_) {
        calls_for_next_update_.push_back(std::move(call));
    } else {
        calls_.push_back(std::move(call));
    }
}

void Callbacks::post(AssetEvent event) {
    if (watched()) events_.push_back(std::move(event));
}

void Callbacks::begin_update() {
    ++update_;
    for (Call& call : calls_for_next_update_) calls_.push_back(std::move(call));
    calls_for_next_update_.clear();
    std::erase_if(watchers_, [](const auto& watcher) { return watcher.expired(); });
}

Record* Callbacks::call_next() {
    if (!events_.empty()) {
        const AssetEvent event = std::move(events_.front());
        events_.pop_front();
        tell_watchers(event);
        return nullptr;
    }
    const Call next = std::move(calls_.front());
    calls_.pop_front();
    if (const auto listener = next.listener.lock()) {
        listener->self.reset();
        call(*listener, static_cast<const detail::Slot*>(next.record));
    }
    return next.record;
}

void Callbacks::tell_watchers(const AssetEvent& event) {
    // By index, because a watcher may add another, which hears only later news.
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (std::size_t index = 0, count = watchers_.size(); index < count; ++index) {
        if (const auto watcher = watchers_[index].lock()) call(*watcher, &event);
    }
}

void Callbacks::call(detail::Listener& listener, const void* news) {
    const FlagScope calling{calling_};
    const Result<void> outcome = listener.notify(news);
    if (!outcome) log_(LogLevel::error, "a callback " + outcome.error().message());
}

void Callbacks::cancel_all(const std::vector<Record*>& records) {
    for (Record* record : records) announce(*record);
    begin_update();
    for (const Call& call : std::exchange(calls_, {})) {
        call.record->counts.fetch_sub(Record::one_need, std::memory_order_relaxed);
        if (const auto listener = call.listener.lock()) listener->self.reset();
    }
    for (const auto& entry : std::exchange(watchers_, {})) {
        if (const auto watcher = entry.lock()) watcher->self.reset();
    }
}

}  // namespace larder::internal::assets

#pragma once

#include "assets/flag_scope.hpp"
#include "assets/record.hpp"

#include <deque>
#include <functional>
#include <vector>

namespace larder::internal::assets {

/// The replaceable log. What it is given stays text.
class Log {
public:
    explicit Log(std::function<void(LogLevel, std::string_view)> sink) : sink_(std::move(sink)) {}
    void operator()(LogLevel level, std::string_view message) const;
    bool busy() const noexcept { return busy_; }

private:
    std::function<void(LogLevel, std::string_view)> sink_;
    mutable bool busy_ = false;
};

/// The game's callbacks, and the news that is due to them. Owner thread.
class Callbacks {
public:
    explicit Callbacks(const Log& log) : log_(log) {}

    /// A callback that is added inside another waits for the next update, so that every update ends.
    Subscription wait_for(Record& record, const std::shared_ptr<detail::Listener>& listener);
    Subscription watch(const std::shared_ptr<detail::Listener>& listener);

    /// Queues the callbacks of a request that has ended. Each holds a count on the record.
    void announce(Record& record);

    bool watched() const noexcept { return !watchers_.empty(); }
    void post(AssetEvent event);

    void begin_update();
    bool due() const noexcept { return !calls_.empty() || !events_.empty(); }

    /// Makes one call that is due. Gives the record whose count the caller must now take off, or null.
    Record* call_next();

    void tell_watchers(const AssetEvent& event);
    void call(detail::Listener& listener, const void* news);

    /// Destroys every callback uncalled, and takes off their counts.
    void cancel_all(const std::vector<Record*>& records);

private:
    struct Call {
        std::weak_ptr<detail::Listener> listener;
        Record* record;
    };

    void queue(Record& record, Waiter waiter);

    const Log& log_;
    std::uint64_t update_ = 0;
    bool calling_ = false;
    std::deque<Call> calls_;
    std::vector<Call> calls_for_next_update_;
    std::deque<AssetEvent> events_;
    std::vector<std::weak_ptr<detail::Listener>> watchers_;
};

}  // namespace larder::internal::assets

#pragma once

#include <larder/assets/options.hpp>
#include <larder/assets/subscription.hpp>

#include "assets/support/listeners.hpp"

#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <string_view>
#include <vector>

namespace larder::internal::assets {

/// Everything that is said to the game: callbacks, events and the log. It knows nothing of what they are about, so
/// `Assets` and `World` each have one. Owner thread.
///
/// Callbacks run one at a time from `call_next`. One that is added inside another waits for the next update, so that
/// every update ends.
class Notices {
public:
    /// What a callback is given a pointer to. It is kept until the last callback for it has run.
    using Subject = std::shared_ptr<const void>;

    /// An empty `sink` is standard error.
    explicit Notices(std::function<void(LogLevel, std::string_view)> sink) : sink_(std::move(sink)) {}
    Notices(const Notices&) = delete;
    Notices& operator=(const Notices&) = delete;
    ~Notices() { cancel_all(); }

    /// Writes at once. What it is given stays text.
    void log(LogLevel level, std::string_view message);
    bool logging() const noexcept { return logging_; }

    /// Adds a callback to a request's list. If the request has already ended, `announce` the list straight away.
    Subscription subscribe(Listeners& listeners, const std::shared_ptr<detail::Listener>& listener) const;

    /// Empties the list, and has each of its callbacks called once. Constant time.
    void announce(Listeners& listeners, Subject subject);

    /// Adds a callback for every event from now on.
    Subscription watch(const std::shared_ptr<detail::Listener>& listener);
    bool watched() const noexcept { return !watchers_.empty(); }
    void post_event(Subject event);

    void begin_update();

    /// Gives one event to the watchers, or runs one callback. False if nothing is due.
    bool call_next();

    /// These two call at once, and log what a callback throws.
    void tell_watchers(const void* event);
    void call(detail::Listener& listener, const void* subject);

    /// Lets go of the subjects whose callbacks have all been cancelled. Visits each that is waiting.
    void drop_cancelled();

    /// Destroys every announced callback and every watcher, uncalled.
    void cancel_all();

private:
    struct Announcement {
        Listeners listeners;
        Subject subject;
        std::size_t next = 0;
    };

    std::function<void(LogLevel, std::string_view)> sink_;
    std::uint64_t update_ = 0;
    bool logging_ = false;
    bool calling_ = false;
    std::list<Announcement> due_;
    std::list<Announcement> for_next_update_;
    std::deque<Subject> events_;
    std::vector<std::weak_ptr<detail::Listener>> watchers_;
};

}  // namespace larder::internal::assets

#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

// Stand-ins for the types of <stop_token>, which libc++ lacks before release 20. The standard's rules apply.
namespace larder::detail {

struct NoStopState {
    explicit NoStopState() = default;
};

struct StopListener {
    void (*call)(StopListener&) noexcept = nullptr;
    StopListener* next = nullptr;
};

class StopState {
public:
    bool requested() const noexcept { return requested_; }
    bool possible() const noexcept { return sources_ > 0 || requested_; }
    void add_source() noexcept { ++sources_; }
    void remove_source() noexcept { --sources_; }

    bool request() noexcept {
        std::unique_lock lock{mutex_};
        if (requested_.exchange(true)) return false;
        requester_ = std::this_thread::get_id();
        while (StopListener* listener = waiting_) {
            waiting_ = listener->next;
            running_ = listener;
            lock.unlock();
            listener->call(*listener);
            lock.lock();
            running_ = nullptr;
            call_ended_.notify_all();
        }
        return true;
    }

    /// False if the stop has been requested already.
    bool add(StopListener& listener) noexcept {
        const std::lock_guard lock{mutex_};
        if (requested_) return false;
        listener.next = std::exchange(waiting_, &listener);
        return true;
    }

    /// Waits for the listener's call if another thread is making it.
    void remove(StopListener& listener) noexcept {
        std::unique_lock lock{mutex_};
        StopListener** link = &waiting_;
        while (*link != nullptr && *link != &listener) link = &(*link)->next;
        if (*link != nullptr) *link = listener.next;
        while (running_ == &listener && requester_ != std::this_thread::get_id()) call_ended_.wait(lock);
    }

private:
    std::atomic<bool> requested_{false};
    std::atomic<std::size_t> sources_{1};
    std::mutex mutex_;
    std::condition_variable call_ended_;
    StopListener* waiting_ = nullptr;
    const StopListener* running_ = nullptr;
    std::thread::id requester_;
};

class StopToken {
public:
    StopToken() noexcept = default;

    bool stop_requested() const noexcept { return state_ && state_->requested(); }
    bool stop_possible() const noexcept { return state_ && state_->possible(); }
    void swap(StopToken& other) noexcept { state_.swap(other.state_); }

    friend bool operator==(const StopToken&, const StopToken&) = default;

private:
    friend class StopSource;
    template <class>
    friend class StopCallback;

    explicit StopToken(std::shared_ptr<StopState> state) noexcept : state_(std::move(state)) {}

    std::shared_ptr<StopState> state_;
};

class StopSource {
public:
    StopSource() : state_(std::make_shared<StopState>()) {}
    explicit StopSource(NoStopState /*none*/) noexcept {}
    StopSource(const StopSource& other) noexcept : state_(other.state_) {
        if (state_) state_->add_source();
    }
    StopSource(StopSource&&) noexcept = default;
    StopSource& operator=(StopSource other) noexcept {
        swap(other);
        return *this;
    }
    ~StopSource() {
        if (state_) state_->remove_source();
    }

    StopToken get_token() const noexcept { return StopToken{state_}; }
    bool stop_requested() const noexcept { return state_ && state_->requested(); }
    bool stop_possible() const noexcept { return state_ != nullptr; }
    void swap(StopSource& other) noexcept { state_.swap(other.state_); }

    bool request_stop() const noexcept {
        const std::shared_ptr<StopState> kept = state_;  // A callback may destroy this source.
        return kept && kept->request();
    }

    friend bool operator==(const StopSource&, const StopSource&) = default;

private:
    std::shared_ptr<StopState> state_;
};

template <class Callback>
class StopCallback : private StopListener {
public:
    using callback_type = Callback;

    template <class From>
    explicit StopCallback(StopToken token, From&& callback)
        : StopListener{&run}, callback_(std::forward<From>(callback)), state_(std::move(token.state_)) {
        if (state_ && !state_->add(*this)) run(*this);
    }
    StopCallback(const StopCallback&) = delete;
    StopCallback& operator=(const StopCallback&) = delete;
    ~StopCallback() {
        if (state_) state_->remove(*this);
    }

private:
    static void run(StopListener& self) noexcept { std::move(static_cast<StopCallback&>(self).callback_)(); }

    Callback callback_;
    std::shared_ptr<StopState> state_;
};

template <class Callback>
StopCallback(StopToken, Callback) -> StopCallback<Callback>;

}  // namespace larder::detail

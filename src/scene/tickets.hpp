#pragma once

#include <larder/scene/any_world.hpp>

#include <deque>
#include <memory>
#include <optional>
#include <vector>

namespace larder::internal::scene {

struct Kind;
struct SceneRun;

/// The state that the copies of one request share. While it is pending the world has exactly one reference to it.
struct Ticket {
    enum class Goal : std::uint8_t { spawned, warm, prepared, active, unloaded };

    Goal goal = Goal::spawned;
    State state = State::pending;
    std::optional<Error> error{};
    PoolId id{};
    Kind* kind = nullptr;  ///< Of a spawn or prewarm, while it is pending.
    std::shared_ptr<SceneRun> scene{};
    std::vector<std::weak_ptr<detail::Listener>> listeners{};
};

using TicketPtr = std::shared_ptr<Ticket>;

struct RequestAccess {
    template <class Request = WorldRequest>
    static Request make(const std::weak_ptr<WorldCore>& world, TicketPtr ticket, PoolId id = {}) noexcept {
        Request request;
        WorldRequest& untyped = request;
        untyped.world_ = world;
        untyped.ticket_ = std::move(ticket);
        untyped.id_ = id;
        return request;
    }

    static const TicketPtr& ticket(const WorldRequest& request) noexcept { return request.ticket_; }
    static std::shared_ptr<WorldCore> world(const WorldRequest& request) noexcept { return request.world_.lock(); }
};

/// Ends requests, and tells their listeners and the log.
class Notices {
public:
    explicit Notices(std::function<void(LogLevel, std::string_view)> sink) : sink_(std::move(sink)) {}
    Notices(const Notices&) = delete;
    Notices& operator=(const Notices&) = delete;
    ~Notices();

    void log(LogLevel level, std::string_view message) const;

    /// Does nothing if it has ended. An error whose code is `cancelled` cancels it.
    void end(const TicketPtr& ticket, std::optional<Error> error = std::nullopt);
    void cancel(const TicketPtr& ticket, const char* why, std::string_view address);

    Subscription subscribe(const WorldRequest& request, const std::shared_ptr<detail::Listener>& listener);

    void begin_update();

    /// False if no call is due.
    bool call_next();

    std::weak_ptr<WorldCore> world;

private:
    struct Call {
        std::weak_ptr<detail::Listener> listener;
        WorldRequest request;
    };

    void post(Call call);

    std::function<void(LogLevel, std::string_view)> sink_;
    std::deque<Call> due_;
    std::vector<Call> for_next_update_;  // So that callbacks that add callbacks cannot keep one update going.
    bool calling_ = false;
};

}  // namespace larder::internal::scene

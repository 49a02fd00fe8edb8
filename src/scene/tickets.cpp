#include "scene/tickets.hpp"

#include "assets/access.hpp"
#include "assets/flag_scope.hpp"
#include "core/text.hpp"

#include <cstdio>

namespace larder::internal::scene {

Notices::~Notices() {
    begin_update();
    for (const Call& call : std::exchange(due_, {})) {
        if (const auto listener = call.listener.lock()) listener->self.reset();
    }
}

void Notices::log(LogLevel level, std::string_view message) const {
    const std::string line = printable(message);
    if (sink_) return sink_(level, line);
    std::fprintf(stderr, "larder: %s: %s\n", level == LogLevel::error ? "error" : "warning", line.c_str());
}

void Notices::end(const TicketPtr& ticket, std::optional<Error> error) {
    if (ticket->state != State::pending) return;
    ticket->state = State::ready;
    if (error) ticket->state = error->code() == ErrorCode::cancelled ? State::cancelled : State::failed;
    ticket->error = std::move(error);
    ticket->kind = nullptr;
    for (auto& listener : std::exchange(ticket->listeners, {})) {
        post({std::move(listener), RequestAccess::make(world, ticket)});
    }
}

void Notices::cancel(const TicketPtr& ticket, const char* why, std::string_view address) {
    end(ticket, Error{ErrorCode::cancelled, why, std::string{address}});
}

Subscription Notices::subscribe(const WorldRequest& request, const std::shared_ptr<detail::Listener>& listener) {
    if (request.pending()) {
        RequestAccess::ticket(request)->listeners.push_back(listener);
    } else {
        post({listener, request});
    }
    return detail::Access::subscribe(listener);
}

void Notices::post(Call call) {
    if (calling_) return for_next_update_.push_back(std::move(call));
    due_.push_back(std::move(call));
}

void Notices::begin_update() {
    for (Call& call : for_next_update_) due_.push_back(std::move(call));
    for_next_update_.clear();
}

bool Notices::call_next() {
    if (due_.empty()) return false;
    const Call next = std::move(due_.front());
    due_.pop_front();
    if (const auto listener = next.listener.lock()) {
        listener->self.reset();
        const assets::FlagScope calling{calling_};
        const Result<void> outcome = listener->notify(&next.request);
        if (!outcome) log(LogLevel::error, "a callback " + outcome.error().message());
    }
    return true;
}

}  // namespace larder::internal::scene

#include "scene/request_state.hpp"

namespace larder::internal::scene {

void Requests::end(const RequestPtr& request, std::optional<Error> error) {
    if (!request->pending()) return;
    request->state = State::ready;
    if (error) request->state = error->code() == ErrorCode::cancelled ? State::cancelled : State::failed;
    request->error = std::move(error);
    request->prefab = nullptr;
    request->demand.withdraw();
    if (request->listeners.empty()) return;
    notices_.announce(request->listeners, std::make_shared<WorldRequest>(RequestAccess::make(world, request)));
}

void Requests::cancel(const RequestPtr& request, const char* why, std::string_view address) {
    if (request->pending()) end(request, Error{ErrorCode::cancelled, why, std::string{address}});
}

Subscription Requests::subscribe(const WorldRequest& request, const std::shared_ptr<detail::Listener>& listener) {
    if (request.pending()) return notices_.subscribe(RequestAccess::state(request)->listeners, listener);
    assets::Listeners only;
    Subscription subscription = notices_.subscribe(only, listener);
    notices_.announce(only, std::make_shared<WorldRequest>(request));
    return subscription;
}

}  // namespace larder::internal::scene

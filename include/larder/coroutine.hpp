#pragma once

#include <larder/assets/handle.hpp>

#include <concepts>
#include <coroutine>
#include <type_traits>
#include <utility>

namespace larder {

namespace detail {

/// For anything with `pending` and `on_done`. `keep` says whether it holds the request while it waits.
template <class Request>
class Awaiter {
public:
    Awaiter(Request request, bool keep) noexcept : request_(std::move(request)), keep_(keep) {}
    Awaiter(Awaiter&&) noexcept = default;
    Awaiter& operator=(Awaiter&&) = delete;
    ~Awaiter() { subscription_.cancel(); }

    bool await_ready() const noexcept { return !request_.pending(); }

    void await_suspend(std::coroutine_handle<> coroutine) {
        subscription_ = request_.on_done([this, coroutine](const Request& done) {
            if (!keep_) request_ = done;
            coroutine.resume();
        });
        if (!keep_) request_ = Request{};
    }

    Request await_resume() noexcept { return std::move(request_); }

private:
    Request request_;
    bool keep_;
    Subscription subscription_;
};

}  // namespace detail

/// `co_await` on a handle or group, from any coroutine type, on the owner thread. It resumes inside `Assets::update`,
/// or goes straight on if the request has ended, and gives the handle to test.
///
/// Awaiting a temporary keeps the request alive. Awaiting a variable does not, so releasing that variable resumes
/// the coroutine with a cancelled handle. A suspended coroutine may be destroyed at any time.
template <class Request>
    requires std::derived_from<std::remove_cvref_t<Request>, AnyHandle>
detail::Awaiter<std::remove_cvref_t<Request>> operator co_await(Request && request) noexcept {
    return {std::forward<Request>(request), !std::is_lvalue_reference_v<Request>};
}

}  // namespace larder

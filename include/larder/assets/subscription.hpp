#pragma once

#include <larder/assets/detail/slot.hpp>
#include <larder/core/guarded.hpp>

#include <memory>
#include <utility>

namespace larder {

namespace detail {

class Listener {
public:
    Listener() = default;
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    virtual ~Listener() = default;

    virtual Result<void> notify(const void* news) noexcept = 0;

    /// The callback's only owner, so that cancelling frees what it captured at once.
    std::shared_ptr<Listener> self;
};

/// `callback` takes a `const void*`.
template <class Callback>
std::shared_ptr<Listener> make_listener(Callback callback) {
    struct Typed final : Listener {
        explicit Typed(Callback&& given) : call(std::move(given)) {}
        Result<void> notify(const void* news) noexcept override {
            return guarded<Result<void>>([&] {
                call(news);
                return Result<void>{};
            });
        }
        Callback call;
    };
    return std::make_shared<Typed>(std::move(callback));
}

struct SubscriptionAccess;

}  // namespace detail

/// Names a callback so that it can be cancelled. Ignoring or destroying it leaves the callback subscribed.
class Subscription {
public:
    Subscription() noexcept = default;

    /// The callback is destroyed and never called again. Safe inside it, after it ran, and after `Assets` is gone.
    /// Owner thread.
    void cancel() noexcept {
        if (const auto listener = listener_.lock()) listener->self.reset();
        listener_.reset();
    }

private:
    friend detail::SubscriptionAccess;
    std::weak_ptr<detail::Listener> listener_;
};

}  // namespace larder

#pragma once

#include <larder/assets/detail/slot.hpp>
#include <larder/assets/subscription.hpp>
#include <larder/core/type_id.hpp>

#include <cassert>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

namespace larder {

template <class T>
class Handle;

/// A counted request for an asset of any type. It counts from the moment of the request, and dropping the last one
/// cancels unfinished work or starts the grace period.
///
/// Any thread may copy, drop and poll a handle; the other members say if they belong to the owner thread. None
/// blocks. A handle that is empty, or that outlives its `Assets`, reports cancelled.
class AnyHandle {
public:
    AnyHandle() noexcept = default;
    AnyHandle(const AnyHandle& other) noexcept : slot_(other.slot_), site_(other.site_) {
        if (slot_ != nullptr) slot_->counts.fetch_add(detail::Slot::one_handle, std::memory_order_relaxed);
        if (site_ != nullptr) site_->handles.fetch_add(1, std::memory_order_relaxed);
    }
    AnyHandle(AnyHandle&& other) noexcept
        : slot_(std::exchange(other.slot_, nullptr)), site_(std::exchange(other.site_, nullptr)) {}
    AnyHandle& operator=(AnyHandle other) noexcept {
        std::swap(slot_, other.slot_);
        std::swap(site_, other.site_);
        return *this;
    }
    ~AnyHandle() { drop(false); }

    State state() const noexcept {
        return slot_ != nullptr ? slot_->state.load(std::memory_order_acquire) : State::cancelled;
    }
    bool pending() const noexcept { return state() == State::pending; }
    bool ready() const noexcept { return state() == State::ready; }
    bool failed() const noexcept { return state() == State::failed; }
    bool cancelled() const noexcept { return state() == State::cancelled; }

    /// Why it failed or was cancelled. Asking a pending or ready handle aborts. Owner thread.
    Error error() const;

    /// The normalised address that was asked for. Valid while this handle is.
    std::string_view address() const noexcept;

    /// Zero until ready, then one more with each reload. Owner thread.
    std::uint32_t version() const noexcept { return slot_ != nullptr ? slot_->version : 0; }

    /// Changes the priority of a pending request, and so of its needs. Higher goes first. Owner thread.
    void set_priority(int priority) const;

    /// Empties this handle. If it was the last, the asset stays for the grace period.
    void release() noexcept { drop(false); }

    /// Empties this handle. If it was the last, the asset goes in the next updates, within their budget.
    void release_now() noexcept { drop(true); }

    /// The same request with its type, or an empty handle if it has another.
    template <class T>
    Handle<T> as() const noexcept {
        return slot_ != nullptr && slot_->type == type_id<T>().hash ? Handle<T>{AnyHandle{*this}} : Handle<T>{};
    }

    /// Calls `callback(handle)` once, inside `Assets::update`, when the request is ready, failed or cancelled.
    /// Called on a temporary, it keeps the request alive until then; otherwise dropping the last handle cancels it.
    /// On an empty handle it does nothing. Owner thread.
    template <class Callback>
    Subscription on_done(Callback callback) const& {
        return listen<AnyHandle>(std::move(callback), {});
    }
    template <class Callback>
    Subscription on_done(Callback callback) && {
        return listen<AnyHandle>(std::move(callback), *this);
    }

    friend bool operator==(const AnyHandle& left, const AnyHandle& right) noexcept { return left.slot_ == right.slot_; }

protected:
    const void* value() const noexcept {
        assert((!ready() || detail::on_owner_thread(*slot_)) && "get() is for the owner thread; use pin()");
        return ready() ? slot_->value : nullptr;
    }
    std::shared_ptr<const void> pin_value() const;

    template <class Self, class Callback>
    Subscription listen(Callback callback, AnyHandle kept) const {
        static_assert(std::is_invocable_v<Callback&, const Self&>, "the callback takes the handle by const reference");
        return add_listener(
            detail::make_listener([call = std::move(callback), kept = std::move(kept)](const void* slot) mutable {
                // Lent without a count, so that the callback alone decides how the asset is released.
                struct Lent {
                    Self handle;
                    ~Lent() { static_cast<AnyHandle&>(handle).slot_ = nullptr; }
                } lent;
                static_cast<AnyHandle&>(lent.handle).slot_ = static_cast<detail::Slot*>(const_cast<void*>(slot));
                call(std::as_const(lent.handle));
            }));
    }

private:
    friend detail::Access;

    Subscription add_listener(const std::shared_ptr<detail::Listener>& listener) const;

    void drop(bool skip_grace) noexcept {
        if (site_ != nullptr) std::exchange(site_, nullptr)->handles.fetch_sub(1, std::memory_order_relaxed);
        if (slot_ != nullptr) detail::drop_handle(*std::exchange(slot_, nullptr), skip_grace);
    }

    detail::Slot* slot_ = nullptr;
    detail::RequestSite* site_ = nullptr;
};

/// A counted request for an asset as a `T`.
template <class T>
class Handle : public AnyHandle {
public:
    Handle() noexcept = default;

    /// Null unless ready. A reload replaces the object, so where reloads can happen keep the pointer only until the
    /// next `update` or `wait`. No other call ends an old version's life, not even `collect`. Owner thread.
    const T* get() const noexcept { return static_cast<const T*>(value()); }

    /// As `get`, but aborts with the reason unless ready.
    const T& operator*() const noexcept { return *operator->(); }
    const T* operator->() const noexcept {
        const T* asset = get();
        if (asset != nullptr) return asset;
        if (!pending()) detail::abort_with("used an asset that is not ready: ", error().message());
        detail::abort_with(
            "used an asset that is still loading; call Assets::update until it is ready, or Assets::wait: ",
            std::string{address()});
    }

    /// Keeps this version, and its needs, for any thread to read and drop, across reloads and past the end of
    /// `Assets`. Null unless ready. Call it on the owner thread.
    std::shared_ptr<const T> pin() const { return std::static_pointer_cast<const T>(pin_value()); }

    /// As `AnyHandle::on_done`, with a `const Handle<T>&`.
    template <class Callback>
    Subscription on_done(Callback callback) const& {
        return listen<Handle>(std::move(callback), {});
    }
    template <class Callback>
    Subscription on_done(Callback callback) && {
        return listen<Handle>(std::move(callback), *this);
    }

private:
    friend AnyHandle;
    friend detail::Access;
    friend class Assets;
    explicit Handle(AnyHandle untyped) noexcept : AnyHandle(std::move(untyped)) {}
};

}  // namespace larder

#pragma once

#include <larder/assets/subscription.hpp>
#include <larder/coroutine.hpp>
#include <larder/pool/id.hpp>
#include <larder/scene/detail/backend.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace larder {

class Scene;

namespace internal::scene {
struct RequestState;
struct RequestAccess;
}  // namespace internal::scene

/// Something that a world was asked to do. It ends once: ready, failed or cancelled. Copies share the request, and one
/// that is empty reports cancelled. It can be polled, given to `AnyWorld::wait`, or awaited with `co_await`, which
/// resumes inside `AnyWorld::update`. Owner thread; nothing blocks.
class WorldRequest {
public:
    WorldRequest() noexcept = default;

    State state() const noexcept;
    bool pending() const noexcept { return state() == State::pending; }
    bool ready() const noexcept { return state() == State::ready; }
    bool failed() const noexcept { return state() == State::failed; }
    bool cancelled() const noexcept { return state() == State::cancelled; }

    /// Why it failed or was cancelled. Asking a pending or ready request aborts.
    Error error() const;

    /// Gives up a pending request, and the loading that nothing else waits for. A scene that has begun to activate
    /// is unloaded; an unload goes on.
    void cancel() const noexcept;

    /// Calls `callback(request)` once, inside `AnyWorld::update`, when the request has ended. Called on a temporary, it
    /// keeps the request alive until then. On an empty request it does nothing.
    template <class Callback>
    Subscription on_done(Callback callback) const& {
        return listen(*this, std::move(callback), false);
    }
    template <class Callback>
    Subscription on_done(Callback callback) && {
        return listen(*this, std::move(callback), true);
    }

protected:
    template <class Self, class Callback>
    static Subscription listen(const Self& self, Callback callback, bool keep) {
        static_assert(std::is_invocable_v<Callback&, const Self&>, "the callback takes the request by const reference");
        return self.add_listener(
            detail::make_listener([call = std::move(callback), kept = keep ? self : Self{}](const void* ended) mutable {
                static_cast<WorldRequest&>(kept) = *static_cast<const WorldRequest*>(ended);
                call(std::as_const(kept));
            }));
    }

    PoolId spawned_id() const noexcept;
    void* spawned_object() const noexcept;

private:
    friend internal::scene::RequestAccess;

    Subscription add_listener(const std::shared_ptr<detail::Listener>& listener) const;

    // A spawn that ended at once has no state, and so allocates nothing.
    std::shared_ptr<internal::scene::RequestState> state_;
    std::weak_ptr<internal::scene::WorldCore> world_;
    PoolId id_;
};

/// What `World::spawn` gives. It owns no instance: dropping it despawns nothing. Dropping the last copy of a pending
/// one cancels that spawn, and the prefab goes on loading for the next.
template <class Object>
class Spawn : public WorldRequest {
public:
    Spawn() noexcept = default;

    /// Null unless ready. This is what to keep in order to find or despawn the instance later.
    PoolId id() const noexcept { return spawned_id(); }

    /// Null unless the instance is live. The pointer is good until it is despawned.
    Object* get() const noexcept { return static_cast<Object*>(spawned_object()); }
    explicit operator bool() const noexcept { return get() != nullptr; }

    /// As `get`, but aborts with the reason where that gives null.
    Object& operator*() const noexcept { return *operator->(); }
    Object* operator->() const noexcept {
        if (Object* object = get()) return object;
        detail::abort_with("used a spawn that has no instance: ", pending() ? "its prefab is still loading"
                                                                  : ready() ? "it was despawned"
                                                                            : error().message());
    }

    /// As `WorldRequest::on_done`, with a `const Spawn&`.
    template <class Callback>
    Subscription on_done(Callback callback) const& {
        return listen(*this, std::move(callback), false);
    }
    template <class Callback>
    Subscription on_done(Callback callback) && {
        return listen(*this, std::move(callback), true);
    }

private:
    template <class>
    friend class World;
    explicit Spawn(WorldRequest&& untyped) noexcept : WorldRequest(std::move(untyped)) {}
};

/// A scene goes through these in order, and may skip to `unloading`.
enum class SceneStage : std::uint8_t {
    loading,     ///< Its assets are being read.
    preparing,   ///< Its prefabs are being prepared and its pools prewarmed.
    waiting,     ///< For `activate`, or for scenes that were asked for earlier.
    activating,  ///< The scenes that it replaces are leaving, or its instances are being spawned.
    active,
    unloading,
    unloaded,  ///< Also after a failure.
};

/// A request about one scene, and the way to that scene afterwards. The world owns the scene: dropping this neither
/// cancels nor unloads it.
class SceneRequest : public WorldRequest {
public:
    SceneRequest() noexcept = default;

    SceneStage stage() const noexcept;
    bool active() const noexcept { return stage() == SceneStage::active; }

    /// From 0 to 1, for a loading bar. Never backwards, and 1 only when ready.
    float progress() const noexcept;

    /// The file's contents. Null while it loads and once it is unloaded.
    const Scene* scene() const noexcept;

    /// The ids of the instances spawned so far, in the file's order. Valid until the next `update`, `wait` or `clear`.
    std::span<const PoolId> instances() const noexcept;

    /// The first of those whose root has that name, or a null id.
    PoolId find(std::string_view name) const noexcept;

    /// Lets a held scene go on. The request that it gives is ready when the scene is active.
    SceneRequest activate() const;

    /// Returns the scene's instances and shrinks its pools, over the next updates, or cancels it if it is not yet
    /// active. The request that it gives is ready when that is done.
    SceneRequest unload() const;

    /// As `WorldRequest::on_done`, with a `const SceneRequest&`.
    template <class Callback>
    Subscription on_done(Callback callback) const {
        return listen(*this, std::move(callback), false);
    }
};

/// Follows the rules of `co_await` on a handle.
template <class Request>
    requires std::derived_from<std::remove_cvref_t<Request>, WorldRequest>
detail::Awaiter<std::remove_cvref_t<Request>> operator co_await(Request && request) noexcept {
    return {std::forward<Request>(request), !std::is_lvalue_reference_v<Request>};
}

}  // namespace larder

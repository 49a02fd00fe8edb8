#pragma once

#include <larder/core/result.hpp>
#include <larder/pool/options.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace larder {

class AnyPool;
class Prefab;

namespace internal::scene {
class WorldCore;
}

namespace detail {

/// What an adapter's `prepare` made. It also owns the prefab that it was made from.
using ErasedBlueprint = std::shared_ptr<const void>;

/// A place in the ring of instances that belong to one scene. A copy starts outside any ring.
class SceneMember {
public:
    SceneMember() noexcept = default;
    SceneMember(const SceneMember& /*other*/) noexcept {}
    SceneMember& operator=(const SceneMember&) = delete;
    ~SceneMember() { leave(); }

    void join(SceneMember& ring, PoolId id) noexcept {
        id_ = id;
        next_ = &ring;
        previous_ = ring.previous_;
        previous_->next_ = ring.previous_ = this;
    }

    void leave() noexcept {
        if (next_ == this) return;
        previous_->next_ = next_;
        next_->previous_ = previous_;
        next_ = previous_ = this;
    }

    /// Of a ring's head: the member that joined last, or null.
    PoolId newest() const noexcept { return previous_->id_; }

private:
    SceneMember* previous_ = this;
    SceneMember* next_ = this;
    PoolId id_;
};

/// A pool of an adapter's objects, with their type erased. It catches whatever the adapter throws.
class InstancePool {
public:
    InstancePool() = default;
    InstancePool(const InstancePool&) = delete;
    InstancePool& operator=(const InstancePool&) = delete;
    virtual ~InstancePool() = default;

    virtual AnyPool& objects() noexcept = 0;
    /// What its ids have in common.
    virtual std::uint32_t tag() const noexcept = 0;
    virtual void* object(PoolId id) noexcept = 0;

    /// Resets an object from `own`, or if that is null from the pool's blueprint, and activates it.
    virtual PoolId spawn(ErasedBlueprint own, std::optional<Duration> lifetime, SceneMember* scene) = 0;

    /// Why the adapter last gave no object.
    std::optional<Error> refusal;
};

/// An adapter with its type erased.
class Backend {
public:
    using Report = std::function<void(const Error&)>;

    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    virtual Result<ErasedBlueprint> prepare(const Prefab& prefab) noexcept = 0;

    /// With a null blueprint, each object is made from the one that it is spawned with, and must not be reused.
    /// `report` gets what the hooks throw.
    virtual std::unique_ptr<InstancePool> make_pool(ErasedBlueprint blueprint, const PoolOptions& options,
                                                    Report report) = 0;
};

}  // namespace detail
}  // namespace larder

#pragma once

#include <larder/pool/detail/typed_pool.hpp>

#include <utility>

namespace larder {

template <class T>
class Pool;

/// Owns one live object, and releases it when destroyed. It is empty once the object has been released in any other
/// way, such as by its timer, and it may outlive its pool. Use it on the pool's thread.
template <class T>
class [[nodiscard]] Lease {
public:
    Lease() noexcept = default;
    Lease(Lease&& other) noexcept { take(other); }
    Lease& operator=(Lease&& other) noexcept {
        // The old object goes last, because it may own `other`.
        Lease incoming{std::move(other)};
        const Lease old{std::move(*this)};
        take(incoming);
        return *this;
    }
    /// An exception from a release hook is dropped.
    ~Lease() {
        detail::run_to_end([this] { release(); });
    }

    /// Null if the lease is empty.
    T* get() const noexcept { return link_.linked() ? pool_->find(id_) : nullptr; }
    explicit operator bool() const noexcept { return get() != nullptr; }

    /// Prints why and aborts if the lease is empty.
    T& operator*() const noexcept { return *operator->(); }
    T* operator->() const noexcept {
        T* object = get();
        if (object == nullptr) detail::abort_with("used an empty Lease");
        return object;
    }

    /// If the acquire was refused, this is null and its `status` says why.
    PoolId id() const noexcept { return id_; }

    /// Releases the object now.
    PoolStatus release() {
        const bool pool_exists = link_.linked();
        const PoolId id = detach();
        if (pool_exists) return pool_->release(id);
        return id ? detail::PoolFault::stale_id : detail::PoolFault::null_id;
    }

    /// Gives up ownership, and leaves the object live.
    PoolId detach() noexcept {
        link_.leave();
        return std::exchange(id_, {});
    }

private:
    friend Pool<T>;

    Lease(detail::TypedPool<T>& pool, PoolId id) noexcept : pool_(&pool), id_(id) {
        if (id) link_.join(pool.leases());
    }

    void take(Lease& other) noexcept {
        if (other.link_.linked()) link_.join(other.link_);
        pool_ = other.pool_;
        id_ = other.detach();
    }

    detail::TypedPool<T>* pool_ = nullptr;  // Valid while `link_` is linked.
    PoolId id_;
    detail::LeaseLink link_;
};

}  // namespace larder

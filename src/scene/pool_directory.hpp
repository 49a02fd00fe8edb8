#pragma once

#include "assets/notices.hpp"
#include "scene/gradual_map.hpp"

#include <larder/pool/any_pool.hpp>
#include <larder/scene/detail/backend.hpp>
#include <larder/scene/prefab.hpp>

#include <list>
#include <memory>
#include <optional>
#include <string_view>

namespace larder::internal::scene {

class PrefabEntry;

/// The objects of one version of a prefab, or its one-off instances.
struct PrefabPool {
    std::unique_ptr<detail::InstancePool> instances{};
    PrefabEntry* entry = nullptr;
    std::string_view address{};                  ///< The entry's.
    std::optional<Prefab> prefab{};              ///< None in a pool of one-off instances.
    std::list<PrefabPool>::iterator position{};  ///< In `PoolDirectory::all`.

    AnyPool& objects() const noexcept { return instances->objects(); }
    std::size_t idle() const { return objects().stats().idle; }
    std::size_t total() const { return objects().size() + idle(); }

    /// Makes one object on the way to `count`, which is above `total` and within the pool's maximum.
    Result<void> grow_towards(std::size_t count) const;

    /// Destroys one idle object if there are over `count` in all. True if it did.
    bool shrink_towards(std::size_t count) const;

    /// Why a spawn gave the null `id`.
    Error why_refused(PoolId id) const;
};

/// Owns the adapter and every pool of a world, and finds a pool by an instance's id.
class PoolDirectory {
public:
    PoolDirectory(std::unique_ptr<detail::Backend> backend, assets::Notices& notices, std::pmr::memory_resource* memory)
        : backend_(std::move(backend)), notices_(notices), memory_(memory) {}

    detail::Backend& backend() const noexcept { return *backend_; }

    /// Oldest first.
    const std::list<PrefabPool>& all() const noexcept { return pools_; }
    PrefabPool* owner_of(PoolId id) const noexcept { return by_tag_.find(detail::IdParts::tag(id)); }

    /// Runs the adapter's `prepare`.
    Result<detail::ErasedBlueprint> prepare(const Prefab& prefab);

    /// `address` must outlive the pool. A null `blueprint` makes a pool of one-off instances.
    PrefabPool& add(PrefabEntry& entry, std::string_view address, const detail::ErasedBlueprint& blueprint,
                    PoolOptions options);
    void remove(PrefabPool& pool);

private:
    std::unique_ptr<detail::Backend> backend_;
    assets::Notices& notices_;
    std::pmr::memory_resource* memory_;
    std::list<PrefabPool> pools_;
    GradualMap<std::uint32_t, PrefabPool> by_tag_;
};

}  // namespace larder::internal::scene

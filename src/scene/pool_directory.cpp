#include "scene/pool_directory.hpp"

#include "scene/data.hpp"

namespace larder::internal::scene {

Result<void> PrefabPool::grow_towards(std::size_t count) const {
    const PoolStatus status = objects().prewarm({.count = count, .max_steps = 1});
    if (status || status.code() == ErrorCode::timed_out) return {};
    return instances->refusal.value_or(status.error()).within(std::string{address});
}

bool PrefabPool::shrink_towards(std::size_t count) const {
    const std::size_t now = total();
    return now > count && objects().shrink(now - 1) != 0;
}

Error PrefabPool::why_refused(PoolId id) const {
    const bool by_adapter = id.status().code() == ErrorCode::loader_failed && instances->refusal;
    return (by_adapter ? *instances->refusal : id.status().error()).within(std::string{address});
}

Result<detail::ErasedBlueprint> PoolDirectory::prepare(const Prefab& prefab) {
    const RejectionScope rejections;
    Result<detail::ErasedBlueprint> blueprint = backend_->prepare(prefab);
    if (rejections.first) return *rejections.first;
    return blueprint;
}

PrefabPool& PoolDirectory::add(PrefabEntry& entry, std::string_view address, const detail::ErasedBlueprint& blueprint,
                               PoolOptions options) {
    options.defer_prewarm = true;
    options.memory = memory_;
    const auto report = [this, address](const Error& error) {
        notices_.log(LogLevel::error, error.within(std::string{address}).message());
    };
    std::unique_ptr<detail::InstancePool> instances;
    // Tags come round again after 262,143 pools.
    while (!instances || by_tag_.find(instances->tag()) != nullptr) {
        instances = backend_->make_pool(blueprint, options, report);
    }
    const auto pool = pools_.insert(pools_.end(), PrefabPool{std::move(instances), &entry, address});
    pool->position = pool;
    by_tag_.insert(pool->instances->tag(), &*pool);
    return *pool;
}

void PoolDirectory::remove(PrefabPool& pool) {
    by_tag_.erase(pool.instances->tag());
    // Destroyed once it is out of the list, because a blueprint's destructor is the game's code.
    std::list<PrefabPool> removed;
    removed.splice(removed.end(), pools_, pool.position);
}

}  // namespace larder::internal::scene

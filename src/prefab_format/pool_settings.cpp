#include "prefab_format/pool_settings.hpp"

namespace larder::internal::prefab_format {

const char* PoolSettings::conflict() const noexcept {
    if (max == 0) return "max is zero; leave it out for a pool that grows";
    if (prewarm > max) return "prewarm is above max";
    if (recycle_oldest && max == no_max) return "recycle_oldest needs a max";
    return nullptr;
}

PoolSettings DraftPool::over(const PoolSettings& inherited) const noexcept {
    return {.prewarm = prewarm.value_or(inherited.prewarm),
            .max = max.value_or(inherited.max),
            .recycle_oldest = recycle_oldest.value_or(inherited.recycle_oldest),
            .lifetime = lifetime.value_or(inherited.lifetime),
            .shrink_after = shrink_after.value_or(inherited.shrink_after),
            .persist = persist.value_or(inherited.persist)};
}

}  // namespace larder::internal::prefab_format

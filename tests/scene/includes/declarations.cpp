#include "game.hpp"
#include "is_defined.hpp"

#if defined(NLOHMANN_JSON_VERSION_MAJOR)
#error "larder/fwd.hpp brought in nlohmann/json"
#endif

namespace larder::test {

static_assert(!is_defined<Assets> && !is_defined<Handle<int>> && !is_defined<Error> && !is_defined<Result<void>>);
static_assert(!is_defined<Pool<int>> && !is_defined<PoolId> && !is_defined<Prefab> && !is_defined<EnttWorld>);

double weigh_twice(const World<CrateAdapter>& world) {
    return weigh(world) + weigh(world);
}

}  // namespace larder::test

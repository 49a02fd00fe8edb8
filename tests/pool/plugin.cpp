#include "plugin.hpp"

namespace larder::test {

PoolId acquire_in_plugin(PoolRegistry& registry, const char* name) {
    return registry.create(name, Shared{7}) ? registry.acquire(name) : PoolId{};
}

}  // namespace larder::test

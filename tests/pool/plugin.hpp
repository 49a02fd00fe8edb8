#pragma once

#include <larder/pool.hpp>

#include <pool_plugin_export.h>

namespace larder::test {

struct Shared {
    int value = 0;
};

/// Makes a pool of `Shared` with the shared library's code, and acquires an object with the value 7.
POOL_PLUGIN_EXPORT PoolId acquire_in_plugin(PoolRegistry& registry, const char* name);

}  // namespace larder::test

#pragma once

// Requests, handles, loaders and lifetime. `co_await` is in <larder/coroutine.hpp>.
#include <larder/assets/assets.hpp>
#include <larder/core/address.hpp>

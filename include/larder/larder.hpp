#pragma once

// What a shipped game needs. Link larder::larder.
#include <larder/assets.hpp>
#include <larder/pack.hpp>
#include <larder/pool.hpp>

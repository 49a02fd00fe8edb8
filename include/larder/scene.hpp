#pragma once

#include <larder/assets.hpp>
#include <larder/scene/loaders.hpp>
#include <larder/scene/prefab.hpp>
#include <larder/scene/scene.hpp>
#include <larder/scene/world.hpp>

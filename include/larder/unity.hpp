#pragma once

#include <larder/unity/loaders.hpp>
#include <larder/unity/source.hpp>

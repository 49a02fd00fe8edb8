#pragma once

#include "unity/bundle.hpp"

#include <cstdint>
#include <string_view>

namespace larder::internal::unity {

enum class Origin : std::uint8_t {
    project,
    built_in,  ///< Comes with Unity, which copies it into each bundle that uses it.
    scene,     ///< Made by Unity while it builds a scene.
};

/// A bundle does not record where an object came from, so this goes by its class, its name and where it lies.
Origin origin_of(const Bundle& bundle, Object object, const ObjectData& data, std::string_view name);

}  // namespace larder::internal::unity

// The other scene headers that give the JSON include this one.
#include "is_defined.hpp"

#include <larder/scene/component.hpp>

static_assert(larder::test::is_defined<nlohmann::json>, "games rely on the scene headers for nlohmann/json");

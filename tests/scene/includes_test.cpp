#include "includes/game.hpp"
#include "stage.hpp"

namespace larder::test {
namespace {

using Includes = Stage;

// This file has the JSON header and the game's files do not, so it also shows that the two kinds link together.
TEST_F(Includes, AGameWithoutTheJsonHeaderLoadsScenesAndSpawns) {
    files->put("label.txt", "nails");
    files->put("crate.prefab", R"({"components": {
        "Load": {"of": "nails", "label": {"$need": "label.txt"}, "count": 4, "each": 0.5}}})");
    files->put("yard.scene", R"({"components": {"Next": {"$link": "crate.prefab"}}, "instances": [
        {"prefab": "crate.prefab", "components": {"Load": {"count": 20}}},
        {"prefab": "crate.prefab", "components": {"Load": {"empty": true}}}]})");
    const Result<double> weight = weigh_yard(assets);
    ASSERT_TRUE(succeeded(weight));
    EXPECT_EQ(*weight, 12);
}

}  // namespace
}  // namespace larder::test

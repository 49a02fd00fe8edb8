#include <larder/core/type_id.hpp>
#include <larder/pool.hpp>

#include <gtest/gtest.h>

namespace larder::test {

TEST(TypeId, TellsApartLocalTypesOfOneName) {
    PoolRegistry pools;
    TypeId first;
    {
        struct Local {
            int value = 0;
        };
        first = type_id<Local>();
        ASSERT_TRUE(pools.create("locals", Local{}));
        EXPECT_NE(pools.find<Local>("locals"), nullptr);
    }
    {
        struct Local {
            float value = 0;
        };
        EXPECT_FALSE(type_id<Local>() == first);
        EXPECT_EQ(pools.find<Local>("locals"), nullptr);
        ASSERT_TRUE(pools.create("others", Local{}));
        EXPECT_NE(pools.find<Local>("others"), nullptr);
    }
}

}  // namespace larder::test

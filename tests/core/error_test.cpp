#include <larder/core/result.hpp>
#include <larder/core/type_id.hpp>

#include "support/results.hpp"

namespace larder::test {

TEST(Error, NamesTheChainDownToTheCause) {
    const Error error = Error{ErrorCode::corrupt, "bad hash", "c.png"}.within("b.tsx").within("a.tmx");
    EXPECT_EQ(error.message(), "a.tmx -> b.tsx -> c.png: bad hash");
    EXPECT_EQ(error.address(), "a.tmx");
    EXPECT_EQ(error.chain(), (std::vector<std::string>{"a.tmx", "b.tsx", "c.png"}));
    EXPECT_EQ(Error{ErrorCode::pool_full}.within("bullets").message(), "bullets: pool full");
}

TEST(Error, AVeryLongChainHasAShortMessageAndNoRecursion) {
    Error error{ErrorCode::io, "gone", "leaf"};
    for (int level = 0; level < 200'000; ++level) error = error.within(std::to_string(level));
    EXPECT_TRUE(error.message().ends_with("... -> leaf: gone"));
    EXPECT_LT(error.message().size(), 1000U);
    EXPECT_EQ(error.chain().size(), 200'001U);
}

TEST(Result, ConvertsItsValueAndKeepsItsError) {
    EXPECT_EQ(*Result<std::string>{Result<const char*>{"text"}}, "text");
    EXPECT_TRUE(failed_with(Result<std::string>{Result<const char*>{Error{ErrorCode::io}}}, ErrorCode::io));
}

TEST(TypeId, RestsOnTheName) {
    EXPECT_EQ(type_id<Error>().name, "larder::Error");
    EXPECT_EQ(type_id<std::string>().name, "std::string");
    EXPECT_EQ(type_id<Error>().hash, detail::hash_name("larder::Error"));
    EXPECT_FALSE(type_id<int>() == type_id<unsigned>());
}

}  // namespace larder::test

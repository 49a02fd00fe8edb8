#include "core/glob.hpp"

#include "support/results.hpp"

namespace larder::test {

using internal::Glob;

TEST(Glob, MatchesAsDocumented) {
    const struct {
        const char* pattern;
        const char* address;
        bool matches;
    } cases[] = {
        {"*.png", "a/b/c.png", true},
        {"/*.png", "a/c.png", false},
        {"/*.png", "c.png", true},
        {"a/*.png", "a/b/c.png", false},
        {"a/**/*.png", "a/c.png", true},
        {"a/**.png", "a/b/c.png", true},
        {"**", "a/b", true},
        {"a/**", "a", false},
        {"a", "a/b/c", true},
        {"a", "b/a", false},
        {"a/", "a/b", true},
        {"a", "ab", false},
        {"*.{png,jpg}", "x.jpg", true},
        {"{a,b{c,d}}/x", "bd/x", true},
        {"a\\?.txt", "a/\u00e9.txt", true},
        {"./a/b", "a/b", true},
        {"*.png", "a.PNG", false},
        {"**/b/*", "b/b/b/c", true},
        {"**/b/*", "b/c/d", false},
        {"[a] (1).png", "[a] (1).png", true},
    };
    for (const auto& [pattern, address, matches] : cases) {
        const Glob glob = *Glob::parse(pattern);
        EXPECT_EQ(glob.matches(address), matches) << pattern << " on " << address;
        EXPECT_TRUE(!matches || std::string_view{address}.starts_with(glob.prefix())) << pattern;
    }
    EXPECT_TRUE(Glob::parse("*.png", Glob::Case::ignored)->matches("A.PNG"));
}

TEST(Glob, RefusesBadAndExplosivePatterns) {
    std::string explosive;
    for (int count = 0; count < 40; ++count) explosive += "{a,b}";
    EXPECT_TRUE(failed_with(Glob::parse(explosive), ErrorCode::invalid_argument, "1024"));
    EXPECT_TRUE(failed_with(Glob::parse("*.{png"), ErrorCode::invalid_argument, "not closed"));
    EXPECT_FALSE(Glob::parse("*a*a*a*a*a*a*a*a*a*a*a*a*b")->matches(std::string(2000, 'a')));
}

}  // namespace larder::test

#include "core/glob.hpp"

#include "support/results.hpp"

#include <random>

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

TEST(GlobSet, AgreesWithItsGlobsAskedOneByOne) {
    std::mt19937 random{3};
    const auto made_of = [&](const std::vector<std::string>& parts) {
        std::string text = parts[random() % 3];
        for (auto count = random() % 6; count > 0; --count) text += parts[random() % parts.size()];
        return text;
    };
    for (const Glob::Case letter_case : {Glob::Case::exact, Glob::Case::ignored}) {
        std::vector<Glob> globs;
        while (globs.size() < 150) {
            globs.push_back(*Glob::parse(made_of({"a", "*", "**/", "B", "/", "?", "é", "{a,b/}", "/**"}), letter_case));
        }
        const internal::GlobSet set{globs};
        for (int round = 0; round < 150; ++round) {
            const std::string address = made_of({"a", "b", "é", "B", "/a", "/b"});
            std::vector<std::uint32_t> expected;
            for (std::uint32_t glob = 0; glob < globs.size(); ++glob) {
                if (globs[glob].matches(address)) expected.push_back(glob);
            }
            ASSERT_EQ(set.matching(address), expected) << address;
        }
    }
}

TEST(GlobSet, TriesFewOfManyPatternsOfAnyShape) {
    for (const std::string shape : {"art/f#.png", "art/f#.*", "*f#.png", "**/f#.*", "*/*f#.*", "{art,ui}/**/f#.p?g"}) {
        std::vector<Glob> globs;
        for (int number = 0; number < 300; ++number) {
            globs.push_back(*Glob::parse(std::string{shape}.replace(shape.find('#'), 1, std::to_string(number))));
        }
        const internal::GlobSet set{globs};
        EXPECT_EQ(set.matching("art/f123.png"), std::vector<std::uint32_t>{123}) << shape;
        EXPECT_LE(set.tries_for("art/f123.png"), 2U) << shape;
    }
}

TEST(Glob, RefusesBadAndExplosivePatterns) {
    std::string explosive;
    for (int count = 0; count < 40; ++count) explosive += "{a,b}";
    EXPECT_TRUE(failed_with(Glob::parse(explosive), ErrorCode::invalid_argument, "1024"));
    EXPECT_TRUE(failed_with(Glob::parse("*.{png"), ErrorCode::invalid_argument, "not closed"));
    EXPECT_FALSE(Glob::parse("*a*a*a*a*a*a*a*a*a*a*a*a*b")->matches(std::string(2000, 'a')));
}

}  // namespace larder::test

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "support/results.hpp"

#include <random>

namespace larder::test {

TEST(Address, EverySpellingBecomesOne) {
    for (const char* spelling : {"a/b.png", "a\\b.png", "./a/b.png", "a//b.png", "a/c/../b.png", "a/./b.png/"}) {
        EXPECT_EQ(*normalize_address(spelling), "a/b.png") << spelling;
    }
}

TEST(Address, RefusesWhatLeavesTheRootOrIsNotText) {
    for (const char* bad :
         {"", ".", "/etc/a", "\\a", "C:\\a", "./C:/a", "../a", "a/../../b", "a\xFF", "\xED\xA0\x80"}) {
        EXPECT_TRUE(failed_with(normalize_address(bad), ErrorCode::invalid_address)) << bad;
    }
    EXPECT_TRUE(failed_with(normalize_address(std::string(4097, 'a')), ErrorCode::invalid_address, "4096"));
}

TEST(Address, AReferenceIsRelativeToItsFileOrToTheRoot) {
    EXPECT_EQ(*resolve_reference("maps/a.tmx", "../art/b.png"), "art/b.png");
    EXPECT_EQ(*resolve_reference("maps/a.tmx", "b.png"), "maps/b.png");
    EXPECT_EQ(*resolve_reference("maps/a.tmx", "b.png\r"), "maps/b.png");
    EXPECT_EQ(*resolve_reference("maps/a.tmx", "/b.png"), "b.png");
    EXPECT_TRUE(failed_with(resolve_reference("maps/a.tmx", "../../b.png"), ErrorCode::invalid_address));
}

TEST(Address, NormalisingGivesANormalAddress) {
    std::mt19937 random{1};
    for (int round = 0; round < 5000; ++round) {
        std::string text;
        for (auto left = random() % 9; left > 0; --left) text += "a./\\:"[random() % 5];
        if (const auto normal = normalize_address(text)) {
            ASSERT_TRUE(internal::is_normal_address(*normal)) << text;
        }
    }
}

}  // namespace larder::test

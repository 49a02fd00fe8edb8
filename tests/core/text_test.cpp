#include "core/text.hpp"

#include "core/suggest.hpp"

#include <gtest/gtest.h>

#include <array>

namespace larder::test {

using namespace std::string_view_literals;

TEST(Text, NamesStayTextInATerminalAndInJson) {
    EXPECT_EQ(internal::printable("a\x1b[2J\n\u00e9\xC2\x9B\xFF"), "a\\x1b[2J\\x0a\u00e9\\xc2\\x9b\\xff");
    EXPECT_EQ(internal::json_string("\"\\\n\xFF"), R"("\"\\\u000a\ufffd")");
}

TEST(Text, ReadsFilesWithAByteOrderMark) {
    EXPECT_EQ(internal::decode_text("\xEF\xBB\xBFhi"), "hi");
    EXPECT_EQ(internal::decode_text("\xFF\xFEh\0\xE9\0\x3D\xD8\x00\xDE"sv), "h\u00e9\U0001F600");
    EXPECT_EQ(internal::decode_text("\xFE\xFF\0h"sv), "h");
}

TEST(Text, FormatsSizes) {
    EXPECT_EQ(internal::format_size(1023), "1023 B");
    EXPECT_EQ(internal::format_size(1536), "1.5 KiB");
    EXPECT_EQ(internal::format_size((1U << 20U) - 1), "1.0 MiB");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
    constexpr std::array known = {"exclude"sv, "include"sv, "name"sv};
    EXPECT_EQ(internal::closest_word("exlcude", known), "exclude");
    EXPECT_EQ(internal::closest_word("Include", known), "include");
    EXPECT_EQ(internal::closest_word("codec", known), "");
}

}  // namespace larder::test

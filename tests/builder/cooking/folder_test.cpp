#include "kitchen.hpp"

#include <thread>

namespace larder::test {
namespace {

const std::string loose_tables =
    "[[cook]]\nfiles = '*.txt'\nwith = 'shout'\n[[cook]]\nfiles = '*.sheet'\nwith = 'sheet'\n";

TEST(LooseCooking, CooksAFileOnceAndOnlyWhenItIsAskedFor) {
    Kitchen kitchen{{{"larder.toml", loose_tables + "settings = {}\n[[bundle]]\nname = 'all'\ninclude = '*'"},
                     {"a.txt", "abc"},
                     {"b.txt", "bad"}}};
    kitchen.platform = "pc";
    const auto source = *kitchen.open_loose();
    const auto listed_size = [](Source& from) {
        std::uint64_t size = 0;
        from.list([&](const AssetInfo& asset) { size += asset.size; });
        return size;
    };
    EXPECT_EQ(listed_size(*source), 6U);
    EXPECT_EQ(kitchen.cooks, 0);
    std::vector<std::thread> readers;
    readers.reserve(4);
    for (int reader = 0; reader < 4; ++reader)
        readers.emplace_back([&] { EXPECT_EQ(read_text(*source, "a.txt"), "ABCpc"); });
    for (std::thread& reader : readers) reader.join();
    EXPECT_EQ(kitchen.cooks, 1);
    EXPECT_TRUE(failed_with(source->find("b.txt", {}), ErrorCode::corrupt, "b.txt: cannot cook it with shout"));

    EXPECT_EQ(listed_size(**kitchen.open_loose({.cook_all = true})), 8U);
    EXPECT_TRUE(kitchen.warnings.back().ends_with("it is bad"));
}

TEST(LooseCooking, GivesFilesAsTheyAreNowWithNothingWatching) {
    Kitchen kitchen{{{"larder.toml", loose_tables}, {"a.txt", "bad"}, {"s.sheet", "p=x"}, {"x", "1"}}};
    const auto source = *kitchen.open_loose();
    EXPECT_FALSE(source->find("a.txt", {}));
    kitchen.save("a.txt", "good");
    EXPECT_EQ(read_text(*source, "a.txt"), "GOOD");
    kitchen.save("s.sheet", "q=x");
    EXPECT_EQ(read_text(*source, "s.sheet#q"), "1");
    EXPECT_TRUE(failed_with(source->find("s.sheet#p", {}), ErrorCode::not_found));
    EXPECT_EQ(edge_lines(*source, "s.sheet"), Lines{"link s.sheet#q"});
    std::filesystem::remove_all(internal::to_native(kitchen.cache));
    EXPECT_EQ(read_text(*source, "a.txt", {1, 2}), "OO");
    kitchen.remove("a.txt");
    EXPECT_TRUE(failed_with(source->read_now("a.txt"), ErrorCode::not_found));
}

TEST(LooseCooking, HotReloadFollowsSourcesSettingsAndInputs) {
    const std::string config = "exclude = 'raw'\n" + loose_tables;
    Kitchen kitchen{{{"larder.toml", config},
                     {"a.txt", "a"},
                     {"s.sheet", "*raw/*"},
                     {"raw/p", "1"},
                     {"raw/q", "2"},
                     {"level.map", "0"},
                     {"tiles.list", "a.txt"}}};
    const auto source = *kitchen.open_loose({.hot_reload = true});
    all_about(*source);
    EXPECT_EQ(settle(*source), Lines{});

    kitchen.save("a.txt", "b");
    EXPECT_EQ(settle(*source), Lines{"a.txt"});
    EXPECT_EQ(read_text(*source, "a.txt"), "B");
    kitchen.save("raw/p", "3");
    source->poll();
    EXPECT_EQ(source->take_changes(), Lines{}) << "it may still be being written";
    EXPECT_EQ(settle(*source), (Lines{"s.sheet", "s.sheet#p"}));
    EXPECT_EQ(read_text(*source, "s.sheet#p"), "3");
    kitchen.remove("raw/q");
    kitchen.save("raw/r", "4");
    EXPECT_EQ(settle(*source), (Lines{"s.sheet", "s.sheet#q", "s.sheet#r"}));
    kitchen.save("tiles.list", "s.sheet#r");
    EXPECT_EQ(settle(*source), (Lines{"level.map", "tiles.list"}));
    EXPECT_EQ(edge_lines(*source, "level.map"), Lines{"need s.sheet#r"});

    const std::string twice = config + "[[cook]]\nfiles = 'a.txt'\nwith = 'shout'\nsettings = { times = 2 }\n";
    kitchen.save("larder.toml", twice);
    EXPECT_EQ(settle(*source), Lines{"a.txt"});
    kitchen.save("larder.toml", twice + "[[cook]]\nfiles = 'a.txt'\nwith = 'nobody'");
    EXPECT_EQ(settle(*source), Lines{});
    EXPECT_NE(kitchen.warnings.back().find("no cooker named \"nobody\""), std::string::npos);
    EXPECT_EQ(read_text(*source, "a.txt"), "BB");
}

TEST(LooseCooking, HotReloadSeesAFailedCommandsInputMended) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'expand', '{in}', '{out}', '{depfile}'")},
                     {"a.txt", "+.x"},
                     {".x", "1"}}};
    const auto source = *kitchen.open_loose({.hot_reload = true});
    EXPECT_EQ(read_text(*source, "a.txt"), "1");
    kitchen.remove(".x");
    EXPECT_EQ(settle(*source), Lines{"a.txt"});
    EXPECT_TRUE(failed_with(source->find("a.txt", {}), ErrorCode::loader_failed, "it said: cannot read .x"));
    EXPECT_EQ(settle(*source), Lines{});
    kitchen.save(".x", "2");
    EXPECT_EQ(settle(*source), Lines{"a.txt"});
    EXPECT_EQ(read_text(*source, "a.txt"), "2");
}

TEST(LooseCooking, ACommandThatNeverSucceededIsTriedAgainAfterAnySave) {
    Kitchen kitchen{{{"larder.toml", tool_table("*.txt", "'expand', '{in}', '{out}', '{depfile}'")}, {"a.txt", "+x"}}};
    const auto source = *kitchen.open_loose({.hot_reload = true});
    EXPECT_FALSE(source->find("a.txt", {}));
    kitchen.save("x", "1");
    EXPECT_EQ(settle(*source), (Lines{"a.txt", "x"}));
    EXPECT_EQ(read_text(*source, "a.txt"), "1");
}

TEST(LooseCooking, PartsArriveEvenIfALoadSawTheMendFirst) {
    Kitchen kitchen{{{"larder.toml", "exclude = 'raw'\n" + loose_tables}, {"s.sheet", "p=raw/x"}, {"raw/y", ""}}};
    const auto source = *kitchen.open_loose({.hot_reload = true});
    kitchen.save("raw/x", "1");
    EXPECT_TRUE(succeeded(source->find("s.sheet", {})));
    EXPECT_EQ(settle(*source), (Lines{"s.sheet", "s.sheet#p"}));
}

}  // namespace
}  // namespace larder::test

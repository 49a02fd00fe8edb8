#include "content/cook/entry.hpp"
#include "kitchen.hpp"

namespace larder::test {
namespace {

Files three_texts() {
    return {{"larder.toml", "[[cook]]\nfiles = '*.txt'\nwith = 'shout'\n[[cook]]\nfiles = '*.sheet'\nwith = 'sheet'"},
            {"a.txt", "aa"},
            {"b.txt", prose(700'000)},
            {"s.sheet", "p=a.txt"}};
}

void remove_folder(const std::string& path) {
    std::filesystem::remove_all(internal::to_native(path));
}

TEST(CookCache, SparesAllButWhatChanged) {
    Kitchen kitchen{three_texts()};
    EXPECT_EQ(kitchen.cook()->cooks_run, 3U);
    remove_folder(kitchen.output);
    EXPECT_EQ(kitchen.cook()->cooks_run, 0U);
    kitchen.save("b.txt", "new");
    EXPECT_EQ(kitchen.cook()->cooks_run, 1U);
    kitchen.version = 1;
    EXPECT_EQ(kitchen.cook()->cooks_run, 2U);
    // The earlier pack still has the products.
    remove_folder(kitchen.cache);
    const Result<BuildReport> report = kitchen.cook();
    EXPECT_EQ(std::pair(report->cooks_run, report->changed), std::pair(std::size_t{0}, false));
    EXPECT_EQ(kitchen.cook({.codec = Codec::lz4})->cooks_run, 3U);

    kitchen.save("larder.toml", "");
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_TRUE(pack_holds(kitchen.output, {{"a.txt", "aa"}, {"b.txt", "new"}, {"s.sheet", "p=a.txt"}}));
}

TEST(CookCache, ADamagedEntryIsCookedAgain) {
    Kitchen kitchen{three_texts()};
    kitchen.write("odd.txt", "odd");
    ASSERT_TRUE(succeeded(kitchen.cook()));
    const Lines answers = all_about(*kitchen.open());
    const Files entries = files_in(kitchen.cache);
    for (const std::string& name : kitchen.cache_files()) {
        const std::string& whole = entries.at(name);
        const auto flipped = [&](std::size_t place) {
            std::string bytes = whole;
            bytes[place] ^= 1;
            return bytes;
        };
        const std::string& other = entries.at(kitchen.cache_files()[name == kitchen.cache_files()[0] ? 1 : 0]);
        for (const std::string& damaged : {std::string{}, whole.substr(0, whole.size() - 1), flipped(15), flipped(50),
                                           flipped(whole.size() - 1), other}) {
            kitchen.root.write("cache/" + name, damaged);
            remove_folder(kitchen.output);
            kitchen.warnings.clear();
            EXPECT_EQ(kitchen.cook({.codec = Codec::none})->cooks_run, 1U);
            EXPECT_EQ(all_about(*kitchen.open()), answers);
            EXPECT_EQ(kitchen.warnings, Lines{"odd.txt: it is odd"});
            kitchen.root.write("cache/" + name, damaged);
            EXPECT_EQ(all_about(**kitchen.open_loose()), answers);
            EXPECT_EQ(kitchen.root.read("cache/" + name), whole);
        }
    }
}

TEST(CookCache, AHeadIsRefusedAtEveryShorterLength) {
    using internal::cook::EntryHead;
    const EntryHead head{.yield = {{{.format = "f", .references = {{{"a.png"}}}}, {.part = "p"}}, {"warning"}}};
    const std::string bytes = head.serialize({1, 2});
    ASSERT_TRUE(EntryHead::parse(bytes, {1, 2}, bytes.size()));
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(EntryHead::parse(std::string_view{bytes}.substr(0, size), {1, 2}, size)) << size;
    }
    const std::string forged = EntryHead{.yield = {{{}, {.part = "../x"}}}}.serialize({1, 2});
    EXPECT_FALSE(EntryHead::parse(forged, {1, 2}, forged.size()));
}

TEST(CookCache, IsBoundedAndDropsWhatWasUsedLongestAgo) {
    Kitchen kitchen{
        {{"larder.toml", "[[cook]]\nfiles = '*.txt'\nwith = 'shout'"}, {"../cache/mine.cooked", noise(90'000)}}};
    kitchen.max_cache_bytes = 35'000;
    const auto use = [&](unsigned seed) {
        for (const std::string& name : kitchen.cache_files()) {
            const auto path = internal::to_native(kitchen.cache + "/" + name);
            std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) - std::chrono::hours{1});
        }
        kitchen.save("a.txt", prose(10'000, seed));
        return kitchen.cook()->cooks_run;
    };
    EXPECT_EQ((std::vector{use(1), use(2), use(3), use(1), use(4), use(1), use(2)}),
              (std::vector<std::size_t>{1, 1, 1, 0, 1, 0, 1}));
    EXPECT_EQ(kitchen.cache_files().size(), 4U) << "three entries, and the file that is not ours";

    kitchen.max_cache_bytes = 0;
    EXPECT_EQ(use(5), 1U);
    EXPECT_EQ(read_text(*kitchen.open(), "a.txt").size(), 10'000U);
    EXPECT_EQ(kitchen.cache_files(), Lines{"mine.cooked"});
}

TEST(CookCache, LiesHiddenInTheContentUnlessItCannot) {
    Kitchen kitchen{three_texts()};
    kitchen.cache.clear();
    EXPECT_EQ(kitchen.cook()->assets, 4U);
    EXPECT_EQ(kitchen.root.read("content/.larder/cooked/.gitignore"), "*\n");
    EXPECT_EQ(all_about(**kitchen.open_loose()), all_about(*kitchen.open()));
    EXPECT_EQ(kitchen.cooks, 3) << "the builder and the folder share it";

    remove_folder(kitchen.content + "/.larder");
    kitchen.write(".larder", "in the way");
    EXPECT_EQ(all_about(**kitchen.open_loose()), all_about(*kitchen.open()));

    kitchen.cache = kitchen.content + "/cache";
    EXPECT_TRUE(failed_with(kitchen.cook(), ErrorCode::invalid_argument, "would be packed"));
    kitchen.cache = kitchen.content + "/.larder/x";
    EXPECT_TRUE(failed_with(kitchen.cook(), ErrorCode::io, "cannot create the folder"));
}

TEST(ATeamsCache, SparesATeamMateTheCooking) {
    Kitchen first{three_texts()};
    Kitchen second{three_texts()};
    first.team = second.team = std::make_shared<MemoryCookCache>();
    ASSERT_TRUE(succeeded(first.cook()));
    ASSERT_TRUE(succeeded(second.cook()));
    EXPECT_EQ(second.cooks, 0);
    EXPECT_EQ(files_in(second.output), files_in(first.output));
    EXPECT_EQ(second.cache_files(), first.cache_files());
    second.save("a.txt", "what the sheet read");
    EXPECT_EQ(second.cook()->cooks_run, 2U);
}

TEST(ATeamsCache, TroubleCostsOneWarning) {
    Kitchen first{three_texts()};
    first.team = std::make_shared<MemoryCookCache>();
    ASSERT_TRUE(succeeded(first.cook()));
    for (const std::string trouble : {"down", "full", "damaged"}) {
        Kitchen kitchen{three_texts()};
        kitchen.team = std::make_shared<MemoryCookCache>();
        kitchen.team->down = trouble == "down";
        kitchen.team->full = trouble == "full";
        if (trouble == "damaged") kitchen.team->entries = first.team->entries;
        for (auto& [key, entry] : kitchen.team->entries) entry.back() ^= 1;
        ASSERT_TRUE(succeeded(kitchen.cook({.threads = 1, .strict = true})));
        EXPECT_EQ(files_in(kitchen.output), files_in(first.output));
        ASSERT_EQ(kitchen.warnings.size(), 1U);
        EXPECT_TRUE(kitchen.warnings[0].starts_with("team: ") &&
                    kitchen.warnings[0].find(trouble) != std::string::npos);
        EXPECT_TRUE(trouble != "down" || kitchen.team->calls == 1);
        EXPECT_TRUE(trouble != "damaged" || kitchen.team->entries == first.team->entries) << "it is mended";
    }
}

}  // namespace
}  // namespace larder::test

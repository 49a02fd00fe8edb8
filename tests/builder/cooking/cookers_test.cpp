#include "kitchen.hpp"

#include <condition_variable>
#include <stdexcept>
#include <thread>

namespace larder::test {
namespace {

const std::string shout_texts = "[[cook]]\nfiles = '*.txt'\nwith = 'Shout'\n";
const std::string cook_sheets = "[[cook]]\nfiles = '*.sheet'\nwith = 'sheet'\n";

BuildOptions with_cooker(Kitchen& kitchen, decltype(Cooker::cook) cook, unsigned threads = 1) {
    BuildOptions options{.threads = threads, .cook = kitchen.cook_options()};
    options.cook.cookers.push_back({.name = "shout", .cook = std::move(cook), .bytes_only = true});
    return options;
}

TEST(Cookers, KeepTheAddressAndRecordWhatWasDone) {
    Kitchen kitchen{{{"larder.toml", shout_texts + "settings = { times = 2, end = 'STOP', gain = 2, tags = 'x' }"},
                     {"a.txt", "\xEF\xBB\xBFhey"},
                     {"b.bin", "raw"}}};
    const Result<BuildReport> report = kitchen.cook();
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(pack_holds(kitchen.output, {{"a.txt", "HEYHEYStop"}, {"b.bin", "raw"}}));
    EXPECT_EQ(std::tuple(report->content_size, report->cooked_files, report->cooks_run), std::tuple(13U, 1U, 1U));
    Lines listed;
    kitchen.open()->list([&](const AssetInfo& asset) {
        listed.push_back(asset.format + "," + asset.cooker + "," + std::to_string(asset.source_size));
    });
    EXPECT_EQ(listed, (Lines{"loud,shout,6", ",,0"}));
}

TEST(Cookers, TheLastTableForThePlatformWins) {
    Kitchen kitchen{{{"larder.toml", shout_texts + shout_texts + "settings = { times = 2 }\nplatforms = ['Desktop']\n" +
                                         "[[cook]]\nfiles = 'b.txt'\nwith = 'None'\n" +
                                         "[[cook]]\nfiles = '*.txt'\nwith = 'elsewhere'\nplatforms = 'console'"},
                     {"a.txt", "a"},
                     {"b.txt", "b"}}};
    for (const auto& [platform, product] : Files{{"", "A"}, {"DESKTOP", "AAdesktop"}, {"web", "Aweb"}}) {
        kitchen.platform = platform;
        ASSERT_TRUE(succeeded(kitchen.cook({.strict = true})));
        EXPECT_TRUE(pack_holds(kitchen.output, {{"a.txt", product}, {"b.txt", "b"}}));
    }
    kitchen.platform = "dekstop";
    EXPECT_FALSE(kitchen.cook({.strict = true}));
    EXPECT_TRUE(kitchen.warnings.at(0).ends_with("platform \"dekstop\"; did you mean \"desktop\"?"));
}

TEST(Cookers, MistakesInATableNameTheirLine) {
    const std::string start = "\n[[cook]]\nfiles = '*.txt'\n";
    for (const auto& [rest, words] :
         Files{{"", "line 2: this [[cook]] has neither with nor run"},
               {"with = 'shout'\nrun = ['x', '{out}']", "line 2: this [[cook]] has both"},
               {"with = 'shuot'", R"(line 2: this program has no cooker named "shuot"; did you mean "shout"?)"},
               {"with = 'texture'", "larder::texture_cooker()"},
               {"with = 3", "line 4: with must be"},
               {"with = 'shout'\nsetting = {}", R"(line 5: unknown key "setting"; did you mean "settings"?)"},
               {"with = 'shout'\nsettings = 1", "line 5: settings must be a table"},
               {"with = 'shout'\n[cook.settings]\ntimes = 1\ntimse = 2",
                R"(line 7: the cooker "shout" has no setting "timse"; did you mean "times"?)"},
               {"with = 'shout'\nsettings = { times = 1.5 }", "line 5: times must be a whole number"},
               {"with = 'shout'\nsettings = { soft = 'true' }", "line 5: soft must be true or false"},
               {"with = 'shout'\nsettings = { tags = [1] }", "line 5: tags must be"},
               {"with = 'shout'\nsettings = { end = 'stopp' }", R"(end cannot be "stopp"; did you mean "Stop"?)"},
               {"with = 'shout'\nplatforms = ['other']\nsettings = { x = 1 }", "line 6: the cooker"},
               {"with = 'sheet'\nsettings = { x = 1 }", "it takes none"},
               {"with = 'none'\nsettings = {}", "takes no settings"},
               {"with = 'shout'\nformat = 'bc'", "line 5: format goes with run"},
               {"with = 'shout'\nplatforms = []", "line 5: platforms must be"},
               {"run = 'tool {in} {out}'", "line 4: there is no shell"},
               {"run = []", "run must start with a program"},
               {"run = ['tool', 3]", "put numbers in quotes"},
               {"run = ['tool', '{in}']", "must give its program {out}"},
               {"run = ['tool', '{output}']", "write {out} in place of {output}"},
               {"run = ['tool', '{out}']\nsettings = {}", "line 5: settings goes with a cooker"},
               {"run = ['tool', '{out}']\nformat = 'a/b'", "line 5: format must be"},
               {"run = ['tool', '{out}']\ntimeout = nan", "line 5: timeout must be"},
               {"with = 'none'\n[[bundle]]\nname = 'a'\ninclude = '*'\ncodec = 'lz4'\nlevel = 13",
                "line 9: level must be a whole number from 1 to 12"},
               {"with = 'none'\n[[bundle]]\nname = 'a'\ninclude = '*'\ncodec = 'none'\nlevel = 1", "takes no level"}}) {
        Kitchen kitchen{{{"larder.toml", start + rest}, {"a.txt", "a"}}};
        EXPECT_TRUE(failed_with(kitchen.cook(), ErrorCode::invalid_content, words)) << rest;
        EXPECT_TRUE(failed_with(kitchen.open_loose(), ErrorCode::invalid_content, words)) << rest;
    }
}

TEST(Cookers, AFailureNamesTheFileAndLeavesTheEarlierPack) {
    Kitchen kitchen{{{"larder.toml", "\n" + shout_texts}, {"a.txt", "a"}, {"b.txt", "b"}, {"c.txt", "c"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    const Files earlier = files_in(kitchen.output);
    const Lines entries = kitchen.cache_files();
    kitchen.save("b.txt", "bad");
    kitchen.save("c.txt", "bad");
    for (const unsigned threads : {1U, 4U}) {
        const int cooks = kitchen.cooks;
        EXPECT_TRUE(failed_with(kitchen.cook({.threads = threads}), ErrorCode::corrupt,
                                "b.txt: cannot cook it with shout (larder.toml line 2): it is bad"));
        EXPECT_GT(kitchen.cooks, cooks) << "a failure is not cached";
    }
    EXPECT_TRUE(failed_with(
        kitchen.cook(with_cooker(kitchen, [](CookContext&) -> Result<Cooked> { throw std::runtime_error{"up"}; })),
        ErrorCode::loader_failed, "a.txt: cannot cook it with shout (larder.toml line 2): threw: up"));
    EXPECT_TRUE(failed_with(kitchen.cook(with_cooker(kitchen, [](CookContext&) { return Cooked{.parts = {{"p"}}}; })),
                            ErrorCode::invalid_argument, "bytes_only"));
    EXPECT_TRUE(failed_with(kitchen.cook(with_cooker(kitchen, [](CookContext&) { return Cooked{.format = "KTX 2"}; })),
                            ErrorCode::invalid_content, "no format's name"));
    EXPECT_EQ(files_in(kitchen.output), earlier);
    EXPECT_EQ(kitchen.cache_files(), entries);
}

TEST(Cookers, AnEnormousSourceIsRefusedUnread) {
    Kitchen kitchen{{{"larder.toml", shout_texts}, {"a.txt", ""}}};
    // Not std::filesystem::resize_file, which a 32-bit libc++ may limit to less.
    ASSERT_TRUE(succeeded(internal::File::create(kitchen.content + "/a.txt")->resize(std::uint64_t{2} << 30)));
    EXPECT_TRUE(failed_with(kitchen.cook(), ErrorCode::limit_exceeded,
                            "line 1): a file that cooking reads must be under 2 GiB"));
}

TEST(Cookers, WarnInEveryBuild) {
    Kitchen kitchen{{{"larder.toml", shout_texts}, {"a.txt", "odd"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_TRUE(failed_with(kitchen.cook({.strict = true}), ErrorCode::invalid_content, "1 warning"));
    EXPECT_EQ(kitchen.warnings, (Lines{"a.txt: it is odd", "a.txt: it is odd"}));
    EXPECT_EQ(kitchen.cooks, 1);
}

TEST(Cookers, ScannersSeeTheSourceAndOmittedFilesAreNotCooked) {
    Kitchen kitchen{{{"larder.toml",
                      "unused = 'omit'\n[[cook]]\nfiles = '*.{txt,refs}'\nwith = 'shout'\nsettings = { times = 9 }\n"
                      "[[bundle]]\nname = 'a'\ninclude = 'a.refs'\n[[bundle]]\nname = 'b'\ninclude = 'b.refs'"},
                     {"a.refs", "need x.txt"},
                     {"b.refs", "link x.txt"},
                     {"x.txt", "x"},
                     {"unused.txt", "bad"}}};
    const Result<BuildReport> report = kitchen.cook({.strict = true});
    ASSERT_TRUE(succeeded(report));
    EXPECT_EQ(edge_lines(*kitchen.open(), "a.refs"), Lines{"need x.txt"});
    EXPECT_EQ(kitchen.cooks, 3);
    EXPECT_EQ(report->bundles.at(2).saved_by_sharing, 9U);
}

TEST(Parts, AreAssetsThatOthersCanReferTo) {
    Kitchen kitchen{{{"larder.toml", "exclude = 'ui/raw'\n" + cook_sheets},
                     {"ui/all.sheet", "b=RAW\\B.png a=/ui/raw/a.png >#b >../x.bin"},
                     {"ui/raw/a.png", "aaa"},
                     {"ui/raw/b.png", noise(600'000)},
                     {"x.bin", ""},
                     {"level.refs", "need ui/all.sheet#a need ui/all.sheet#aa"}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    const std::shared_ptr<Source> pack = kitchen.open();
    EXPECT_EQ(read_text(*pack, "ui/all.sheet#a"), "aaa");
    EXPECT_EQ(read_text(*pack, "ui/all.sheet#b"), noise(600'000));
    EXPECT_EQ(pack->find("ui/all.sheet#a", {})->format, "page");
    EXPECT_EQ(edge_lines(*pack, "ui/all.sheet"), (Lines{"need ui/all.sheet#b", "need x.bin", "link ui/all.sheet#a"}));
    EXPECT_EQ(edge_lines(*pack, "level.refs"), (Lines{"need ui/all.sheet#a", "need ? ui/all.sheet#aa"}));
    ASSERT_EQ(kitchen.warnings.size(), 1U);
    EXPECT_TRUE(kitchen.warnings[0].starts_with(R"(level.refs: "ui/all.sheet#aa" is no part of "ui/all.sheet")"));
}

TEST(Parts, BadNamesAndReadsAreRefused) {
    for (const auto& [sheet, words] : Files{{"a=x a=x", "two parts are named \"a\""},
                                            {"a/b=x", "\"a/b\" is no part's name"},
                                            {"=x", "\"\" is no part's name"},
                                            {"taken=x", "is that of another file"},
                                            {"a=gone", "line 1): gone: no such file"},
                                            {"a=.hidden", "no such file"},
                                            {"a=../outside", "cannot cook it"}}) {
        Kitchen kitchen{{{"larder.toml", cook_sheets},
                         {"s.sheet", sheet},
                         {"x", ""},
                         {"s.sheet#taken", ""},
                         {".hidden", ""},
                         {"../outside", ""}}};
        const Result<BuildReport> report = kitchen.cook();
        ASSERT_FALSE(report) << sheet;
        EXPECT_TRUE(failed_with(report, report.error().code(), words));
        EXPECT_TRUE(failed_with((*kitchen.open_loose())->find("s.sheet", {}), report.error().code(), words));
    }
}

#ifndef _WIN32
TEST(TrackedReads, DoNotFollowALinkOutOfTheFolder) {
    Kitchen kitchen{{{"larder.toml", cook_sheets}, {"s.sheet", "?out ?in *d/**"}, {"d/x", ""}, {"../secret", ""}}};
    std::filesystem::create_symlink("../secret", kitchen.content + "/out");
    std::filesystem::create_symlink("../../secret", kitchen.content + "/d/out");
    std::filesystem::create_symlink("d/x", kitchen.content + "/in");
    std::filesystem::create_symlink(".", kitchen.content + "/d/loop");
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_EQ(read_text(*kitchen.open(), "s.sheet"), "noyes/d/x");
}
#endif

TEST(TrackedReads, EachAnswerJoinsTheKey) {
    Kitchen kitchen{{{"larder.toml", cook_sheets},
                     {"{ui}/s.sheet", "?flag *Icons/*.png"},
                     {"{ui}/icons/a.png", "1"},
                     {"{ui}/icons/deep/c.png", ""}}};
    const auto expect = [&](std::string_view index, int cooks) {
        ASSERT_TRUE(succeeded(kitchen.cook()));
        EXPECT_EQ(read_text(*kitchen.open(), "{ui}/s.sheet"), index);
        EXPECT_EQ(kitchen.cooks, cooks);
    };
    expect("no/{ui}/icons/a.png", 1);
    kitchen.save("{ui}/icons/notes.txt", "");
    expect("no/{ui}/icons/a.png", 1);
    kitchen.save("{ui}/flag", "");
    expect("yes/{ui}/icons/a.png", 2);
    kitchen.save("{ui}/flag", "only its presence was asked");
    kitchen.save("{ui}/icons/a.png", "1");
    expect("yes/{ui}/icons/a.png", 2);
    kitchen.save("{ui}/icons/b.PNG", "2");
    expect("yes/{ui}/icons/a.png/{ui}/icons/b.PNG", 3);
    kitchen.save("{ui}/icons/b.PNG", "3");
    expect("yes/{ui}/icons/a.png/{ui}/icons/b.PNG", 4);
    EXPECT_EQ(read_text(*kitchen.open(), "{ui}/s.sheet#b.PNG"), "3");
    kitchen.remove("{ui}/icons/b.PNG");
    kitchen.remove("{ui}/flag");
    expect("no/{ui}/icons/a.png", 4);
}

TEST(TrackedReads, AScannerRunsAgainOnlyWhenWhatItReadChanges) {
    Kitchen kitchen{{{"level.map", "1"}, {"a.png", ""}, {"b.png", ""}}};
    ASSERT_TRUE(succeeded(kitchen.cook()));
    EXPECT_EQ(kitchen.warnings, Lines{"level.map: its references may be incomplete: tiles.list: no such file"});
    for (const std::string tile : {"a.png", "b.png"}) {
        kitchen.save("tiles.list", "none " + tile);
        const int scans = kitchen.scans;
        ASSERT_TRUE(succeeded(kitchen.cook()));
        ASSERT_TRUE(succeeded(kitchen.cook()));
        EXPECT_EQ(edge_lines(*kitchen.open(), "level.map"), Lines{"need " + tile});
        EXPECT_EQ(kitchen.scans, scans + 1);
    }
    EXPECT_FALSE(internal::file_status(kitchen.cache)) << "nothing was cooked";
}

TEST(Cookers, UseEveryThreadAndHoldOnlyTheProductsInFlight) {
    constexpr int threads = 4;
    Kitchen kitchen{{{"larder.toml", shout_texts}}};
    for (int file = 0; file < 40; ++file) kitchen.write(std::to_string(file) + ".txt", "x");
    std::mutex mutex;
    std::condition_variable arrived;
    int started = 0;
    int alive = 0;
    int most_alive = 0;
    const auto cook = [&](CookContext&) -> Result<Cooked> {
        std::unique_lock lock{mutex};
        most_alive = std::max(most_alive, ++alive);
        ++started;
        arrived.notify_all();
        if (!arrived.wait_for(lock, std::chrono::minutes{1}, [&] { return started >= threads; }))
            return Error{ErrorCode::io};
        const auto release = [&](const void*) {
            const std::scoped_lock held{mutex};
            --alive;
        };
        return Cooked{Bytes{std::as_bytes(std::span{"product"}), std::shared_ptr<const void>{&alive, release}}};
    };
    BuildOptions options = with_cooker(kitchen, cook, threads);
    std::vector<std::uint64_t> left;
    options.cook.on_progress = [&, caller = std::this_thread::get_id()](std::uint64_t done, std::uint64_t total) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        left.push_back(total - done);
    };
    ASSERT_TRUE(succeeded(kitchen.cook(options)));
    EXPECT_EQ(most_alive, threads);
    EXPECT_TRUE(left.size() > 2 && left.front() > 0 && left.back() == 0 &&
                std::ranges::is_sorted(left, std::greater{}));
}

TEST(Cookers, WhatIsCookedAfterAStopIsNotKept) {
    Kitchen kitchen{{{"larder.toml", shout_texts}, {"a.txt", "a"}, {"b.txt", "b"}}};
    StopSource stop;
    BuildOptions options = with_cooker(kitchen, [&](CookContext& file) {
        EXPECT_TRUE(stop.request_stop() && file.cancelled());
        return Cooked{};
    });
    options.stop = stop.get_token();
    EXPECT_TRUE(failed_with(kitchen.cook(options), ErrorCode::cancelled, "the build was cancelled"));
    EXPECT_EQ(kitchen.cache_files(), Lines{});
}

}  // namespace
}  // namespace larder::test

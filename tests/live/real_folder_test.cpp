// The client on a real disk and with real threads, and among the other modules.
#include "core/platform/files.hpp"
#include "live/real_player.hpp"
#include "pack/files.hpp"
#include "support/threads.hpp"

#include <larder/assets.hpp>
#include <larder/content.hpp>

#include <sstream>

namespace larder::test {
namespace {

using RealFolder = RealLiveTest;

void update_until(Assets& assets, const std::function<bool()>& reached) {
    for (int frame = 0; frame < 60'000 && !reached(); ++frame) {
        assets.update();
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    }
}

std::string describe_source(Source& source) {
    std::ostringstream text;
    source.list([&](const AssetInfo& listed) {
        for (const AssetInfo& info : {listed, *source.find(listed.address, {})}) {
            text << info.address << info.size << info.bundle << info.version << info.format << info.cooker
                 << info.source_size << ::testing::PrintToString(info.labels)
                 << ::testing::PrintToString(info.included_by) << '\n';
        }
        for (const Edge& edge : *source.edges(listed.address)) text << edge.reference << edge.target << edge.expected;
    });
    for (const BundleInfo& bundle : source.bundles()) {
        text << bundle.name << bundle.size << bundle.version << bundle.on_demand << bundle.dependencies.size() << '\n';
    }
    return text.str();
}

}  // namespace

TEST_F(RealFolder, ActivateReloadsWhatChangedAndAModStaysOnTop) {
    ship(with(shipped_files, {{"modded.txt", "1"}}));
    const std::shared_ptr<Live> live = open();
    const TempFolder mod;
    mod.write("modded.txt", "the mod's");
    Assets assets{{.log = [](LogLevel, std::string_view) {}}};
    ASSERT_TRUE(succeeded(assets.mount(live->source())));
    ASSERT_TRUE(succeeded(assets.mount(open_folder(mod.path()))));
    const Handle<std::string> ship = assets.load<std::string>("ship.txt");
    const Handle<std::string> modded = assets.load<std::string>("modded.txt");
    const Handle<Bytes> level = assets.load<Bytes>("winter/1.refs");
    for (const AnyHandle& handle : std::vector<AnyHandle>{ship, modded, level})
        ASSERT_TRUE(succeeded(assets.wait(handle)));

    studio.release(with(updated_files, {{"modded.txt", "2"}, {"winter/1.refs", "need snow.bin\n"}}));
    ASSERT_TRUE(succeeded(update_now(*live)));
    update_until(assets, [&] { return ship->ends_with("faster") && level->text().ends_with('\n'); });
    EXPECT_EQ(*ship, updated_files.at("ship.txt"));
    EXPECT_EQ(level->text(), "need snow.bin\n");
    EXPECT_EQ(*modded, "the mod's");
    EXPECT_TRUE(assets.exists("new/a.txt"));
    EXPECT_FALSE(assets.exists("gone.txt"));

    ASSERT_TRUE(succeeded(live->revert().wait()));
    update_until(assets, [&] { return !ship->ends_with("faster"); });
    EXPECT_EQ(*ship, shipped_files.at("ship.txt"));
}

TEST_F(RealFolder, ACookedPackWithLabelsLooksAsItDoesThroughOpenPack) {
    const Cooker shout{"shout", [](CookContext& context) -> Result<Cooked> {
                           return Cooked{Bytes::copy_of(std::string{context.text()} + "!"), "loud"};
                       }};
    studio.project.write("larder.toml",
                         winter_on_demand + std::string{"[[cook]]\nfiles = '*.say'\nwith = 'shout'\n"
                                                        "[[label]]\nname = 'talk'\ninclude = '*.say'\n"});
    studio.project.write("winter/a.refs", "need ../hello.say\nlink nowhere");
    for (const char* words : {"hello", "hello again"}) {
        studio.project.write("hello.say", words);
        ASSERT_TRUE(succeeded(studio.project.build({.cook = {.cookers = {shout}}})));
        ASSERT_TRUE(succeeded(studio.publish()));
        if (!internal::file_status(studio.fetched)) {
            ASSERT_TRUE(succeeded(studio.fetch()));
        }
        const std::shared_ptr<Live> live = open();
        ASSERT_TRUE(succeeded(update_now(*live)));
        EXPECT_EQ(read_text(*live->source(), "hello.say"), std::string{words} + "!");
        EXPECT_EQ(live->source()->find("hello.say", {})->format, "loud");
        EXPECT_EQ(describe_source(*live->source()), describe_source(*studio.project.open()));
        EXPECT_TRUE(live->source()->lists_everything());
    }
}

TEST_F(RealFolder, TheShippedPackMayHaveAnyShape) {
    ship(shipped_files, {.stable_names = true});
    const std::string one_file = studio.project.root / "game.pack";
    ASSERT_TRUE(succeeded(build_pack(studio.project.content, one_file,
                                     studio.project.complete({.codec = Codec::lz4, .one_file = true}))));
    const PublishReport report = studio.release(updated_files);

    LiveOptions in_apk = options;
    in_apk.shipped = "assets";
    in_apk.pack.access = PackAccess::ranged;
    in_apk.pack.open_file = [&](const std::string& path) {
        return internal::pack::open_file(studio.fetched + path.substr(6), {});
    };
    LiveOptions as_one_file = options;
    as_one_file.shipped = one_file;
    for (const LiveOptions& shape : {options, in_apk, as_one_file}) {
        ASSERT_TRUE(succeeded(internal::remove_tree(updates)));
        std::shared_ptr<Live> live = *open_live(shape);
        ASSERT_TRUE(succeeded(update_now(*live)));
        // A pack from the builder lacks the digests of its on-demand bundles, and so needs the site's catalog too.
        EXPECT_EQ(live->status().requests, shape.shipped.utf8() == one_file ? 4U : 3U);
        EXPECT_LT(live->status().received_bytes, report.patches.at(0).download_bytes + 1000);
        live = nullptr;
        EXPECT_TRUE(serves(*(*open_live(shape))->source(), updated_files));
    }
}

TEST_F(RealFolder, ItKeepsToTheGamesExecutor) {
    ship(shipped_files);
    studio.release(updated_files);
    for (const auto kind : AwkwardExecutor::kinds) {
        ASSERT_TRUE(succeeded(internal::remove_tree(updates)));
        AwkwardExecutor executor{kind};
        options.executor = executor.get();
        const std::shared_ptr<Live> live = open();
        ASSERT_TRUE(succeeded(update_now(*live))) << kind;
        EXPECT_TRUE(serves(*live->source(), updated_files)) << kind;
        EXPECT_GT(executor.tasks(), 0U);
    }
}

TEST_F(RealFolder, ItWorksWhereNoThreadCanStart) {
    if (!NoRoomForThreads::works) GTEST_SKIP();
    ship(shipped_files);
    studio.release(updated_files);
    const NoRoomForThreads no_room;
    const std::shared_ptr<Live> live = open();
    EXPECT_FALSE(live->source()->can_wait());
    const Update update = live->check();
    update.start();
    while (live->poll()) continue;
    ASSERT_TRUE(live->activate());
    EXPECT_EQ(read_text(*live->source(), "ship.txt"), updated_files.at("ship.txt"));
}

TEST_F(RealFolder, ADelayEndsWithNobodyWaitingOrPolling) {
    ship(shipped_files);
    const std::shared_ptr<Live> live = open();
    live->limit_rate(1'000'000);
    const Download winter = live->check({.bundles = {"winter"}});
    winter.start();
    for (int tries = 0; tries < 60'000 && !winter.ready(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds{1});
    EXPECT_TRUE(winter.ready());
    EXPECT_GT(live->status().requests, 1U);
}

TEST_F(RealFolder, ReadersSeeOnlyPublishedBytesWhileTwoCopiesUpdateEvictAndRevert) {
    const auto version = [](unsigned number) {
        Files files{{"larder.toml", winter_on_demand}};
        for (unsigned file = 0; file < 8; ++file) {
            files[(file % 2 == 0 ? "winter/" : "") + std::to_string(file)] =
                std::string(9000, static_cast<char>('a' + file)) + std::to_string((number + file) / 3);
        }
        return files;
    };
    ship(version(0));
    options.max_bytes = 60'000;
    const std::shared_ptr<Live> live = open();
    const auto read_all = [&](const StopToken& stop) {
        for (unsigned file = 0; !stop.stop_requested(); file = (file + 1) % 8) {
            const std::string bytes =
                read_text(*live->source(), (file % 2 == 0 ? "winter/" : "") + std::to_string(file));
            ASSERT_TRUE(bytes.starts_with(std::string(9000, static_cast<char>('a' + file)))) << bytes.substr(0, 200);
            EXPECT_LE(live->status().downloads.size(), 2U);
            std::this_thread::sleep_for(std::chrono::microseconds{200});
        }
    };
    {
        const JoiningThread first{read_all};
        const JoiningThread second{read_all};
        for (unsigned number = 1; number <= 6; ++number) {
            studio.release(version(number), {.keep = 9});
            const JoiningThread other_copy{[&] { EXPECT_TRUE(number % 2 == 0 || succeeded(update_now(*open()))); }};
            ASSERT_TRUE(succeeded(update_now(*live)));
            ASSERT_TRUE(number != 4 || succeeded(live->revert().wait()));
            ASSERT_TRUE(succeeded(live->remove({.bundles = {"winter"}}).wait()));
        }
    }
    EXPECT_TRUE(serves(*open()->source(), version(6)));
}

TEST_F(RealFolder, AssetsMayBeTheLastHolderAndQuitWhileItFetches) {
    ship(shipped_files);
    for (int round = 0; round < 10; ++round) {
        ASSERT_TRUE(succeeded(internal::remove_tree(updates)));
        Assets assets{{.log = [](LogLevel, std::string_view) {}}};
        ASSERT_TRUE(succeeded(assets.mount(open()->source())));
        const Handle<Bytes> level = assets.load<Bytes>("winter/1.refs");
        std::this_thread::sleep_for(std::chrono::microseconds{round * 300});
        assets.update();
        ASSERT_TRUE(round < 9 || succeeded(assets.wait(level)));
    }
}

TEST_F(RealFolder, WithNoSiteItOnlyReads) {
    ship(shipped_files, {.all = true});
    const LiveOptions reading{.shipped = studio.fetched, .updates = updates};
    EXPECT_TRUE(failed_with(update_now(**open_live(reading)), ErrorCode::invalid_argument, "url"));
    EXPECT_FALSE(internal::file_status(updates));
    studio.release(updated_files);
    ASSERT_TRUE(succeeded(update_now(*open())));
    const Files before = tree_of(updates);
    EXPECT_TRUE(serves(*(*open_live(reading))->source(), updated_files));
    EXPECT_TRUE(serves(*(*open_live({.updates = updates}))->source(), {}));
    EXPECT_TRUE(tree_of(updates) == before);
}

TEST_F(RealFolder, AFolderThatCannotBeMadeStillPlaysTheShippedRelease) {
    ship(shipped_files, {.all = true});
    studio.project.root.write("user", "a file is in the way");
    const std::shared_ptr<Live> live = open();
    EXPECT_TRUE(succeeded(update_now(*live)));
    studio.release(updated_files);
    EXPECT_TRUE(failed_with(update_now(*live), ErrorCode::io, "user/"));
    EXPECT_TRUE(serves(*live->source(), shipped_files));
}

TEST_F(RealFolder, BadOptionsAreNamed) {
    ship(shipped_files);
    const auto refused = [&](const std::function<void(LiveOptions&)>& spoil, std::string_view words) {
        LiveOptions spoilt = options;
        spoil(spoilt);
        const auto live = open_live(spoilt);
        return failed_with(live, live ? ErrorCode::io : live.error().code(), words);
    };
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.updates = {}; }, "updates must name"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.updates = bad.shipped; }, "must not be the shipped"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.shipped = "nowhere"; }, "nowhere"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.keys = {}; }, "keys is empty"));
    EXPECT_TRUE(
        refused([](LiveOptions& bad) { bad.keys = {"keys/public.txt"}; }, "LiveOptions::keys: line 1: this is a path"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.url = "https://cdn.test"; }, "http is needed"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.url = "ftp://cdn.test"; }, "must start with"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.mirrors = {"http://cdn.test/?token=1"}; }, "query"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.channel = "../x"; }, "channel"));
    EXPECT_TRUE(refused([](LiveOptions& bad) { bad.connections = 0; }, "connections"));

    options.keys = {"\xEF\xBB\xBF# ours\r\n" + std::string{first_public_key} + "\r\n"};
    options.url += '/';
    EXPECT_TRUE(succeeded(update_now(*open())));
    options.url += "nowhere";
    EXPECT_TRUE(failed_with(update_now(*open()), ErrorCode::network, "nowhere/stable.head"));
}

// The fixture has a patched release, a pinned group, a retired key, and a load's part that was never sealed.
TEST(FrozenFolder, OpensWholeInEveryLaterVersion) {
    const Files files{{"a.txt", prose(3000) + "patched"},
                      {"same.txt", "as shipped"},
                      {"zeros", std::string(270'000, '\0')},
                      {"winter/pinned", prose(2000, 2)},
                      {"winter/loaded", "loaded once"}};
    const TempFolder game;
    for (const auto& [path, bytes] : tree_of(LIVE_FIXTURES "/folder1")) game.write(path, bytes);
    LiveOptions options = live_options(game / "shipped", game / "site");
    options.updates = game / "updates";
    options.attempts = 1;

    const std::shared_ptr<Live> live = *open_live(options);
    EXPECT_EQ(live->status().release, 2U);
    EXPECT_TRUE(serves(*live->source(), files));
    ASSERT_TRUE(succeeded(live->remove({.globs = {"winter/*"}}).wait()));
    EXPECT_EQ(read_text(*live->source(), "winter/pinned"), files.at("winter/pinned"));
    EXPECT_EQ(live->status().requests, 0U);
    EXPECT_TRUE(failed_with(update_now(*live), ErrorCode::untrusted, "retired"));
}

}  // namespace larder::test

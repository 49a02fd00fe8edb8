#include "builder/packed_bundle.hpp"
#include "core/platform/files.hpp"
#include "pack/sample.hpp"

#include <algorithm>
#include <thread>

namespace larder::test {
namespace {

using internal::to_native;
using internal::pack::chunk_size;

Files assorted_files() {
    Files files{{"read me.txt", prose(300)},
                {"empty", ""},
                {"art/empty", ""},
                {"art/\xe6\xa3\xae #1.bin", noise(chunk_size + 7)},
                {"music/long.bin", prose(2 * chunk_size + 1)}};
    for (unsigned number = 0; number < 150; ++number) {
        files["art/tiles/" + std::to_string(number)] = prose(20 * number + 1, number);
    }
    return files;
}

TEST(Build, PacksEveryFileWithEachCodec) {
    const Files files = assorted_files();
    Project project{files};
    std::vector<std::uint64_t> sizes;
    for (const Codec codec : {Codec::zstd, Codec::lz4, Codec::none}) {
        const Result<BuildReport> report = project.build({.codec = codec});
        ASSERT_TRUE(succeeded(report));
        EXPECT_TRUE(pack_holds(project.output, files));
        EXPECT_EQ(report->size, verify_pack(project.output)->bytes);
        sizes.push_back(report->size);
    }
    EXPECT_TRUE(sizes[0] < sizes[1] && sizes[1] < sizes[2]);
    EXPECT_EQ(project.warnings, std::vector<std::string>{});
}

TEST(Build, GivesTheSameBytesWhateverTheTimeFolderAndThreads) {
    Project first{assorted_files()};
    ASSERT_TRUE(succeeded(first.build({.threads = 1})));
    for (const unsigned threads : {2U, 7U}) {
        Project other{assorted_files()};
        std::filesystem::last_write_time(to_native(other.content + "/read me.txt"),
                                         std::filesystem::file_time_type::clock::now() - std::chrono::hours{99});
        ASSERT_TRUE(succeeded(other.build({.threads = threads})));
        EXPECT_TRUE(files_in(other.output) == files_in(first.output)) << threads;
    }
}

TEST(Build, StoresWhatBarelyShrinksAsItIs) {
    // The last chunk shrinks by far more than 5%, but the file does not.
    const Files files{{"a", "x"}, {"b", noise(2 * chunk_size) + prose(9000)}, {"c", prose(500, 2)}};
    Project project{files};
    const BuildReport report = *project.build();
    EXPECT_TRUE(pack_holds(project.output, files));
    const std::string bundle = files_in(project.output).at(report.bundles.at(0).file);
    EXPECT_EQ(bundle.find(files.at("b")), 48U);
    EXPECT_EQ(bundle.find(files.at("c")), std::string::npos);
}

TEST(Build, StoresIdenticalBytesOnceAndKeepsEachAddressItsEdges) {
    const std::string big = noise(5000);
    const Files files{{"map/a/level.refs", "need tiles"}, {"map/a/tiles", big}, {"map/b/level.refs", "need tiles"},
                      {"map/b/tiles", noise(5000, 2)},    {"map/c", big},       {"map/d", big}};
    Project project{files};
    const BuiltBundle bundle = project.build()->bundles.at(0);
    EXPECT_TRUE(pack_holds(project.output, files));
    EXPECT_EQ(bundle.duplicates, 3U);
    EXPECT_EQ(bundle.saved_by_duplicates, 10'010U);
    EXPECT_EQ(bundle.content_size, 20'020U);
    EXPECT_LT(bundle.size, 10'100U);
    EXPECT_EQ(project.open()->edges("map/a/level.refs")->at(0).target, "map/a/tiles");
    EXPECT_EQ(project.open()->edges("map/b/level.refs")->at(0).target, "map/b/tiles");
}

TEST(Build, ReportsWhatWasSharedAndWhatIsUnused) {
    Project project{{{"larder.toml",
                      "[[bundle]]\nname = 'cave'\ninclude = ['cave.refs']\n"
                      "[[bundle]]\nname = 'wood'\ninclude = ['wood.refs']\n"},
                     {"cave.refs", "need rock"},
                     {"wood.refs", "need ./rock"},
                     {"rock", noise(1000)},
                     {"spare", "?"}}};
    const BuildReport report = *project.build();
    EXPECT_EQ(report.assets, 4U);
    EXPECT_EQ(report.content_size, 1021U);
    EXPECT_EQ(report.unused, std::vector<std::string>{"spare"});
    ASSERT_EQ(report.bundles.size(), 4U);
    EXPECT_EQ(report.bundles[2].shared_by, (std::vector<std::string>{"cave", "wood"}));
    EXPECT_EQ(report.bundles[2].saved_by_sharing, 1000U);
    EXPECT_EQ(project.open()->bundles()[0].dependencies, std::vector{report.bundles[2].name});
}

TEST(Build, NamesBundleFilesSafely) {
    const auto file_name = [](std::string name) {
        return internal::builder::PackedBundle{.name = std::move(name), .hash = 0xabc}.file_name();
    };
    EXPECT_EQ(file_name("../Level 1/Caf\xc3\xa9"), "level-1-caf-0000000000000abc.bundle");
    EXPECT_EQ(file_name("\xe6\xa3\xae"), "bundle-0000000000000abc.bundle");
    EXPECT_EQ(file_name(std::string(300, 'a')), std::string(32, 'a') + "-0000000000000abc.bundle");
}

TEST(Build, LetsTwoBundlesHaveOneFile) {
    const Files files{{"a b/x", "same"}, {"a_b/x", "same"}};
    Project project{files};
    ASSERT_TRUE(succeeded(project.build()));
    EXPECT_TRUE(pack_holds(project.output, files));
}

TEST(Build, LeavesOutAnOutputFolderInsideTheContent) {
    const Files files{{"a", "1"}, {"art/b", "2"}};
    for (const char* inside : {"/out/pack", "/art", ""}) {
        Project project{files};
        project.output = project.content + inside;
        ASSERT_TRUE(succeeded(project.build()));
        EXPECT_FALSE(project.build()->changed) << inside;
        EXPECT_TRUE(pack_holds(project.output, files)) << inside;
    }
}

TEST(Build, PacksAnEmptyFolderWithAWarning) {
    Project project;
    ASSERT_TRUE(succeeded(project.build()));
    EXPECT_TRUE(pack_holds(project.output, {}));
    EXPECT_EQ(project.warnings, std::vector{project.content + ": there is nothing to pack"});
}

TEST(Build, WritesNothingForContentThatItRefuses) {
    Project project{{{"a.refs", "need gone"}}};
    EXPECT_TRUE(failed_with(project.build({.strict = true}), ErrorCode::invalid_content, "1 warning"));
    EXPECT_EQ(project.warnings.size(), 1U);
    project.write("a.refs", "need b.refs");
    project.write("b.refs", "need a.refs");
    EXPECT_TRUE(failed_with(project.build(), ErrorCode::cycle, "b.refs"));
    EXPECT_TRUE(failed_with(build_pack(project.root / "typo", project.output), ErrorCode::not_found, "typo"));
    EXPECT_FALSE(std::filesystem::exists(to_native(project.output)));
}

TEST(Build, SaysWhyTheOutputCannotBeUsed) {
    Project project{{{"a", "1"}}};
    EXPECT_TRUE(failed_with(build_pack(project.content, ""), ErrorCode::invalid_argument));
    project.root.write("pack", "a file");
    EXPECT_TRUE(failed_with(project.build(), ErrorCode::io, project.output));
    EXPECT_EQ(project.root.read("pack"), "a file");
}

TEST(Build, TellsItsProgressOnTheCallingThread) {
    Project project{assorted_files()};
    std::vector<std::uint64_t> steps;
    std::uint64_t total = 0;
    const auto progress = [&, caller = std::this_thread::get_id()](std::uint64_t done, std::uint64_t all) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        steps.push_back(done);
        total = all;
    };
    const BuildReport report = *project.build({.threads = 3, .on_progress = progress});
    ASSERT_GT(steps.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(steps));
    EXPECT_EQ(steps.back(), total);
    std::uint64_t expected = report.content_size;
    for (const BuiltBundle& bundle : report.bundles) expected -= bundle.saved_by_duplicates;
    EXPECT_EQ(total, expected);
}

}  // namespace
}  // namespace larder::test

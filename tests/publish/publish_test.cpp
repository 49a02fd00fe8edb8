#include "core/platform/files.hpp"
#include "publish/patch_maker.hpp"
#include "publish/studio.hpp"
#include "publish/verify_site.hpp"
#include "site/paths.hpp"

#include <thread>

namespace larder::test {
namespace {

using namespace internal;
using Numbers = std::vector<std::uint64_t>;

Files version(unsigned number) {
    return {{"notes.txt", prose(3000) + std::to_string(number)}, {"logo.png", noise(2000)}, {"empty", ""}};
}

std::vector<Error> damage_in(const std::string& site, const std::string& channel = "stable") {
    publishing::Job job{{1}, {}, {}};
    const auto report = publishing::verify_site({site, {std::string{first_public_key}}, channel, nullptr}, job);
    return report ? report->damage : std::vector{report.error()};
}

class Publishing : public ::testing::Test, protected Studio {};

TEST_F(Publishing, EachKeptReleaseIsPatchedStraightToTheNewest) {
    EXPECT_TRUE(release(version(1), {.shipped = true}).shipped);
    for (unsigned number = 2; number < 7; ++number) release(version(number));
    const PublishReport report = release(version(7));
    EXPECT_EQ(report.release, 7U);
    EXPECT_EQ(patched_releases(), (Numbers{6, 5, 4, 1}));
    const Files files = tree_of(site);
    for (std::size_t index = 0; index < report.patches.size(); ++index) {
        const PublishedPatch& patch = report.patches[index];
        EXPECT_EQ(patched(site, patch.from, version(static_cast<unsigned>(patch.from))), version(7));
        EXPECT_EQ(patch.download_bytes,
                  files.at("stable.head").size() + files.at(site::patch_path(head().earlier[index])).size());
        EXPECT_EQ(patch.shipped, patch.from == 1);
    }
    EXPECT_EQ(report.written.back(), "stable.head");
    EXPECT_TRUE(damage_in(site).empty());

    EXPECT_EQ(publish({.keep = 1})->release, 8U);
    EXPECT_EQ(patched_releases(), (Numbers{6, 1}));
    EXPECT_TRUE(failed_with(publish({.forget = 2}), ErrorCode::not_found, "no release 2"));
    ASSERT_TRUE(succeeded(publish({.forget = 1})));
    EXPECT_EQ(patched_releases(), Numbers{6});
}

TEST_F(Publishing, TheSamePackAgainChangesNothingUnlessItIsMarkedOrSignedAnew) {
    release(version(1));
    release(version(2));
    const Files before = tree_of(site);
    const PublishReport again = *publish();
    EXPECT_FALSE(again.changed);
    EXPECT_TRUE(again.written.empty());
    EXPECT_EQ(again.patches.size(), 1U);
    EXPECT_EQ(tree_of(site), before);

    const PublishReport marked = *publish({.shipped = true});
    EXPECT_EQ(marked.release, 3U);
    EXPECT_EQ(marked.written, std::vector<std::string>{"stable.head"});
    EXPECT_FALSE(publish()->changed);

    const PublishReport rotated = *publish({.key = std::string{second_private_key}});
    EXPECT_EQ(rotated.release, 4U);
    EXPECT_TRUE(rotated.shipped);
    EXPECT_EQ(rotated.warnings.size(), 1U);
    EXPECT_EQ(head().signer.text(), second_public_key);
}

TEST_F(Publishing, GoingBackIsANewRelease) {
    release(version(1), {.shipped = true});
    release(version(2));
    const PublishReport back = release(version(1));
    EXPECT_EQ(back.release, 3U);
    EXPECT_TRUE(back.shipped);
    EXPECT_EQ(patched_releases(), Numbers{2});
    EXPECT_EQ(patched(site, 2, version(2)), version(1));
    EXPECT_EQ(release(version(4), {.min_release = 100}).release, 100U);
}

TEST_F(Publishing, ASiteStopsGrowingAndNeverReusesAName) {
    std::map<std::string, std::string> ever;
    std::size_t files_when_full = 0;
    Files before;
    for (unsigned number = 1; number <= 9; ++number) {
        const site::Head replaced = number > 1 ? head() : site::Head{};
        const PublishReport report = release(version(number), {.keep = 2});
        const Files files = tree_of(site);
        for (const auto& [name, bytes] : files) {
            if (name == "stable.head") continue;
            EXPECT_EQ(ever.try_emplace(name, bytes).first->second, bytes) << name;
            EXPECT_EQ(std::ranges::count(report.written, name), !before.contains(name) && name[0] != '.') << name;
        }
        // A cache may still serve the head that was replaced.
        for (const site::EarlierRelease& from : replaced.earlier) EXPECT_TRUE(files.contains(site::patch_path(from)));
        for (const std::string& name : report.removed) EXPECT_TRUE(before.contains(name) && !files.contains(name));
        if (number == 5) files_when_full = files.size();
        before = files;
    }
    EXPECT_EQ(before.size(), files_when_full);
}

TEST_F(Publishing, ChannelsShareFilesAndLeaveEachOtherAndStrangersAlone) {
    release(version(1), {.channel = "old"});
    project.root.write("site/b/notes.bin", "mine");
    project.root.write("site/index.html", "mine");
    EXPECT_EQ(release(version(1)).written, std::vector<std::string>{"stable.head"});
    for (unsigned number = 2; number < 6; ++number) release(version(number), {.keep = 0});
    EXPECT_TRUE(damage_in(site, "old").empty());
    EXPECT_EQ(head("old").newest.sequence, 1U);
    EXPECT_TRUE(tree_of(site).contains("b/notes.bin"));

    project.root.write("site/old.head", "damaged");
    const PublishReport cautious = release(version(6), {.keep = 0});
    EXPECT_TRUE(cautious.removed.empty());
    EXPECT_EQ(cautious.warnings.size(), 1U);
    EXPECT_TRUE(failed_with(publish({.channel = "old"}), ErrorCode::wrong_format, "old.head"));
    EXPECT_TRUE(failed_with(publish({.channel = "../up"}), ErrorCode::invalid_argument));
}

TEST_F(Publishing, TheBytesDependOnNeitherThreadsNorWhoRunsThem) {
    const auto large = [](unsigned seed) {
        Files files{{"larder.toml", winter_on_demand}, {"winter/map", prose(9000, seed)}};
        files["a.bin"] = noise(5'000'000);
        files["a.bin"].insert(seed * 2'000'000, "changed");
        return files;
    };
    Studio other;
    std::vector<std::thread> helpers;
    const Executor executor = [&](auto task) { helpers.emplace_back(std::move(task)); };
    for (const unsigned seed : {1U, 2U}) {
        release(large(seed), {.threads = 1});
        other.release(large(seed), {.threads = 3, .executor = executor});
    }
    EXPECT_FALSE(helpers.empty());
    for (std::thread& helper : helpers) helper.join();
    EXPECT_TRUE(tree_of(site) == tree_of(other.site));
}

TEST_F(Publishing, StoppedAtAnyStepItLeavesTheEarlierReleaseWhole) {
    release(version(1));
    const std::string first_head = tree_of(site).at("stable.head");
    build(version(2));
    Studio undisturbed;
    undisturbed.release(version(1));
    undisturbed.release(version(2));
    unsigned last_step = 0;
    while (true) {
        StopSource stop;
        unsigned steps = 0;
        const auto count = [&](std::string_view, std::uint64_t, std::uint64_t) {
            if (steps++ == last_step) stop.request_stop();
            EXPECT_EQ(project.root.read("site/stable.head"), first_head);
        };
        const Result<PublishReport> report = publish({.threads = 1, .stop = stop.get_token(), .on_progress = count});
        if (report) break;
        ASSERT_TRUE(failed_with(report, ErrorCode::cancelled));
        EXPECT_TRUE(damage_in(site).empty());
        ++last_step;
    }
    EXPECT_GT(last_step, 4U);
    EXPECT_EQ(tree_of(site), tree_of(undisturbed.site));
}

TEST_F(Publishing, ADamagedOrIncompletePackIsNotSigned) {
    build({{"larder.toml", winter_on_demand}, {"a", noise(100)}, {"winter/map", noise(100, 2)}});
    for (const auto& [name, bytes] : files_in(project.output)) {
        project.root.write("pack/" + name, bytes.substr(0, bytes.size() - 1) + static_cast<char>(~bytes.back()));
        EXPECT_TRUE(failed_with(publish(), ErrorCode::corrupt, name));
        ASSERT_TRUE(succeeded(remove_file(join_path(project.output, name))));
        EXPECT_FALSE(publish());
        project.root.write("pack/" + name, bytes);
    }
    EXPECT_FALSE(file_status(site));
}

TEST_F(Publishing, PublishingAgainMendsTheNewestReleasesFiles) {
    release(version(1));
    const PublishReport second = release(version(2));
    const Files whole = tree_of(site);
    for (const std::string& name : second.written) {
        if (name == "stable.head") continue;
        project.root.write("site/" + name, whole.at(name).substr(1) + '!');
        ASSERT_EQ(damage_in(site).size(), 1U) << name;
        EXPECT_EQ(publish()->written, std::vector{name});
        EXPECT_EQ(tree_of(site), whole);
    }
}

TEST_F(Publishing, ALostReleaseIsDroppedUnlessItWasShipped) {
    const PublishReport shipped = release(version(1), {.shipped = true});
    const PublishReport second = release(version(2));
    ASSERT_TRUE(succeeded(remove_file(join_path(site, second.written.front()))));
    EXPECT_EQ(release(version(3)).warnings.size(), 1U);
    EXPECT_EQ(patched_releases(), Numbers{1});

    ASSERT_TRUE(succeeded(remove_file(join_path(site, shipped.written.front()))));
    build(version(4));
    EXPECT_TRUE(failed_with(publish(), ErrorCode::missing_bundle, "--forget 1"));
    EXPECT_EQ(head().newest.sequence, 3U);
    EXPECT_TRUE(succeeded(publish({.forget = 1})));
}

TEST_F(Publishing, WhatShipsNeverBuildsOnWhatAPlayerMayLack) {
    const std::string map = noise(20'000);
    const Files before{
        {"larder.toml", winter_on_demand}, {"a", "one"}, {"winter/map", map}, {"winter/moves", noise(500, 2)}};
    release(before);
    Files after{
        {"larder.toml", winter_on_demand}, {"a", map + "two"}, {"winter/map", map + "three"}, {"moved", noise(500, 2)}};
    const PublishReport report = release(after);
    EXPECT_GT(report.on_demand_bytes, 20'000U);
    EXPECT_GT(report.patches[0].on_demand_bytes, 0U);
    EXPECT_LT(report.patches[0].on_demand_bytes, 100U);
    after.erase("larder.toml");
    EXPECT_EQ(patched(site, 1, before), after);
    after.erase("winter/map");
    EXPECT_EQ(patched(site, 1, {{"a", "one"}}), after);
}

TEST_F(Publishing, TheEstimateOfAPatchIsItsSize) {
    Studio later;
    release(version(1));
    later.build(version(2));
    publishing::Job job{{1}, {}, {}};
    const auto estimate = publishing::estimate_patch(project.output, later.project.output, job);
    release(version(2));
    EXPECT_EQ(estimate->size.shipped, head().earlier[0].patch_size);
    EXPECT_EQ(publishing::estimate_patch(project.output, later.project.output, job)->size.shipped, 0U);
}

TEST_F(Publishing, VerifyingFindsEveryChangedByte) {
    release({{"a", "one"}});
    release({{"a", "two"}, {"b", noise(5)}});
    for (auto [name, bytes] : tree_of(site)) {
        for (char& byte : bytes) {
            byte ^= 1;
            project.root.write("site/" + name, bytes);
            const std::vector<Error> damage = damage_in(site);
            ASSERT_EQ(damage.size(), 1U) << name << " at " << &byte - bytes.data();
            EXPECT_TRUE(damage[0].address().ends_with(name));
            byte ^= 1;
        }
        project.root.write("site/" + name, bytes + '\0');
        EXPECT_EQ(damage_in(site).size(), name[0] == '.' ? 0U : 1U) << name;
        project.root.write("site/" + name, bytes);
    }
}

}  // namespace
}  // namespace larder::test

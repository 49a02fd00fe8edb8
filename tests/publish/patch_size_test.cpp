#include "publish/studio.hpp"

#include <algorithm>
#include <random>

namespace larder::test {
namespace {

/// The size of the patch between two releases, which must give the second.
std::uint64_t patch_size(const Files& before, const Files& after) {
    Studio studio;
    studio.release(before);
    const PublishReport report = studio.release(after);
    EXPECT_TRUE(report.warnings.empty());
    EXPECT_TRUE(patched(studio.site, 1, before) == after);
    return studio.head().earlier.at(0).patch_size;
}

TEST(PatchSize, AnInsertionCostsLittleHoweverMuchItShifts) {
    const std::string large = noise(9'000'000);
    EXPECT_LT(patch_size({{"a", large}}, {{"a", large.substr(0, 77) + noise(1000, 2) + large.substr(77)}}), 1400U);
}

TEST(PatchSize, PartsOfALargeAssetMayChangePlaces) {
    const std::string large = noise(6'000'000);
    EXPECT_LT(patch_size({{"a", large}}, {{"a", large.substr(5'000'001) + large.substr(0, 5'000'001)}}), 400U);
}

TEST(PatchSize, BytesThatNeverVaryAreCopiedToo) {
    std::string flat(5'000'000, '\0');
    const Files before{{"a", flat}};
    flat[4'999'000] = 'x';
    EXPECT_LT(patch_size(before, {{"a", flat}}), 400U);
}

TEST(PatchSize, FilesAreFoundUnderOtherNames) {
    Files before;
    Files after;
    for (unsigned number = 0; number < 20; ++number) {
        const std::string bytes = noise(10'000, number);
        before["old/" + std::to_string(number) + ".dat"] = bytes;
        after["new/n" + std::to_string(number * 7 % 20) + ".bin"] =
            number % 2 == 0 ? bytes : "edited" + bytes.substr(9);
    }
    EXPECT_LT(patch_size(before, after), 900U);
}

TEST(PatchSize, FilesMayBeJoinedAndSplit) {
    const std::string first = noise(100'000, 1);
    const std::string second = noise(30'000, 2);
    const Files apart{{"first", first}, {"second", second}};
    const Files joined{{"both", second + first}};
    EXPECT_LT(patch_size(apart, joined), 400U);
    EXPECT_LT(patch_size(joined, apart), 400U);
}

TEST(PatchSize, ASmallChangeToManyFilesCostsLittleMoreThanTheirHashes) {
    Files before;
    Files after;
    for (unsigned number = 0; number < 300; ++number) {
        const std::string address = "text/" + std::to_string(number);
        before[address] = "Copyright 2025\n" + noise(400, number);
        after[address] = "Copyright 2026\n" + noise(400, number);
    }
    EXPECT_LT(patch_size(before, after), 300U * 16);
}

TEST(PatchSize, EqualAssetsAreSentOnce) {
    EXPECT_LT(patch_size({{"a", "a"}}, {{"a", noise(5000)}, {"b", noise(5000)}, {"c", ""}}), 5400U);
}

TEST(PatchSize, RandomEditsAlwaysComeOutRight) {
    std::mt19937 random{15};
    const auto below = [&](std::size_t limit) { return random() % std::max<std::size_t>(limit, 1); };
    Files files{{"a", noise(600'000)}, {"b", prose(70'000)}, {"c", std::string(300'000, 'c')}, {"d", "d"}};
    for (int round = 0; round < 4; ++round) {
        const Files before = files;
        for (auto& [address, bytes] : files) {
            const std::string& other =
                std::next(before.begin(), static_cast<std::ptrdiff_t>(below(before.size())))->second;
            bytes.erase(below(bytes.size()), below(2) * below(100'000));
            bytes.insert(below(bytes.size()), other.substr(below(other.size()), below(150'000)));
            bytes.insert(below(bytes.size()), noise(1 + below(50), static_cast<unsigned>(random())));
        }
        EXPECT_LT(patch_size(before, files), 3000U) << round;
    }
}

}  // namespace
}  // namespace larder::test

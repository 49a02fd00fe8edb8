#include "unity/duplicates.hpp"
#include "counting_memory.hpp"
#include "fixture.hpp"
#include "unity/digest.hpp"
#include "unity/equality.hpp"

namespace larder::test::unity {
namespace {

using namespace internal::unity;

class UnityDuplicates : public UnityFolder {
protected:
    std::vector<EqualObjects> groups() {
        open();
        DuplicateReport report = find_duplicates(build());
        EXPECT_EQ(messages_of(report.errors), Names{});
        return std::move(report.groups);
    }

    Names names() {
        Names found;
        for (const EqualObjects& group : groups()) found.push_back(group.name);
        std::ranges::sort(found);
        return found;
    }

    std::uint64_t fingerprint(const BundleSpec& bundle) {
        write(bundle);
        open();
        const Digest digest = digest_bundle(build(), 0);
        return fingerprint_asset(digest, digest.contents->assets[0]);
    }
};

TEST_F(UnityDuplicates, ACopyNamesTheAssetsThatPullItIn) {
    write_sample();
    const auto found = groups();
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].class_name + ' ' + found[0].name, "Texture2D Noise");
    EXPECT_EQ(found[0].size, 12 + 16 + 4 + 256 + 16U);
    ASSERT_EQ(found[0].copies.size(), 2U);
    EXPECT_EQ(found[0].copies[0].address, "paint#@4");
    EXPECT_EQ(found[0].copies[0].pulled_in_by, Names{"paint#assets/rust.mat"});
    EXPECT_EQ(found[0].copies[1].pulled_in_by, Names{"ship#assets/ship.prefab"});
    EXPECT_EQ(open_bundles(), Names{});
}

TEST_F(UnityDuplicates, APayloadCountsByItsBytesWithOrWithoutTypeTrees) {
    for (const bool type_trees : {true, false}) {
        const auto bundle = [&](const std::string& name, int offset, const std::string& data) {
            const std::string entry = "CAB-" + name + ".resS";
            const std::int64_t id = (std::int64_t{1} << 40U) + offset;
            write({.name = name,
                   .file = {.objects = {streamed_texture(id, "same", entry, offset, 4), material(5, "uses same", id),
                                        streamed_texture(id * 2, "differs", entry, offset + 4, 4),
                                        material(6, "uses other", id * 2)},
                            .type_trees = type_trees},
                   .more_entries = {{entry, data}}});
        };
        bundle("a", 0, "same1111");
        bundle("longer", 2, "..same2222");
        EXPECT_EQ(names(), (Names{"same", "uses same"})) << type_trees;
    }
}

TEST_F(UnityDuplicates, AReferenceCountsByWhatItLeadsToEvenInACycle) {
    write({.name = "a",
           .file = {{material(2, "ping", 3), material(3, "pong", 2), material(4, "far", 2, 1),
                     material(5, "gone", 9, 2), material(6, "other gone", 9, 2)},
                    {external("c"), "Library/Unity Default Resources"}}});
    write({.name = "b",
           .file = {{material(7, "pong", 8), material(8, "ping", 7), material(4, "far", 9), material(5, "gone", 9, 1),
                     material(6, "other gone", 10, 1), text_asset(9, "c", "text of c")},
                    {"library/unity default resources"}}});
    write(text_bundle("c"));
    EXPECT_EQ(names(), (Names{"c", "far", "gone", "ping", "pong"}));
}

TEST_F(UnityDuplicates, GameObjectsComponentsScriptsAndRepeatsInOneBundleAreNotReported) {
    BundleSpec ship = sample_bundles()[2];
    write(ship);
    ship.name = "twin";
    ship.file.objects.insert(ship.file.objects.end(), {text_asset(90, "twice", ""), text_asset(91, "twice", "")});
    write(ship);
    EXPECT_EQ(names(), Names{"Noise"});
}

TEST_F(UnityDuplicates, WhatCannotBeMovedIsMarked) {
    const FileSpec shared{{material(3, "Default-Material", 0),
                           texture(4, "Background", 32, ""),
                           texture(5, "Background", 512, "big"),
                           {6, 258, record("LightProbes", "Base", {text("m_Name", "probes")})}}};
    for (const char* name : {"One", "Two"}) folder.write(name, write_archive(scene_entries(name, {}, shared)));
    std::multimap<std::string, Origin> origins;
    for (const EqualObjects& group : groups()) {
        origins.emplace(group.name, group.origin);
        EXPECT_EQ(group.copies[1].pulled_in_by, Names{"Two#Assets/Two.unity"});
    }
    EXPECT_EQ(origins, (std::multimap<std::string, Origin>{{"Background", Origin::project},
                                                           {"Background", Origin::built_in},
                                                           {"Default-Material", Origin::built_in},
                                                           {"probes", Origin::scene}}));
}

TEST_F(UnityDuplicates, TheDownloadSavingIsCloseToWhatRemovingACopySaves) {
    for (const auto codec : {ArchiveSpec::stored, ArchiveSpec::lzma, ArchiveSpec::lz4hc}) {
        BundleSpec bundle{.name = "a", .archive = {.codec = codec}};
        bundle.file.objects = {text_asset(2, "shared", noise(400'000, 1)),
                               text_asset(3, "a", std::string(600'000, 'a'))};
        write(bundle);
        bundle.name = "b";
        bundle.file.objects[1] = text_asset(3, "b", std::string(600'000, 'b'));
        write(bundle);
        const auto before = static_cast<double>(bundle.bytes().size());
        bundle.file.objects.erase(bundle.file.objects.begin());
        const double saved = before - static_cast<double>(bundle.bytes().size());
        EXPECT_NEAR(static_cast<double>(groups().at(0).download_saving), saved, saved * 0.05) << codec;
    }
}

TEST_F(UnityDuplicates, OnlyOneBundleForEachThreadIsInMemory) {
    constexpr std::size_t size = 200'000;
    const std::string file =
        BundleSpec{
            .name = "a", .file = {{text_asset(2, "", std::string(size, 'x'))}}, .archive = {.codec = ArchiveSpec::lzma}}
            .bytes();
    for (int copy = 0; copy < 20; ++copy) folder.write(std::to_string(copy), file);
    CountingMemory memory;
    open({.memory = &memory, .threads = 2});
    const DuplicateReport report = find_duplicates(build());
    EXPECT_EQ(report.groups.at(0).copies.size(), 20U);
    EXPECT_TRUE(report.groups.at(0).in_alternatives);
    EXPECT_LT(memory.peak, 3 * size);
}

TEST_F(UnityDuplicates, AFingerprintFollowsWhatAnAssetPullsInAndNotPathIds) {
    const auto bundle = [](std::int64_t id, const std::string& pixels) {
        return BundleSpec{
            .name = "a", .assets = {{"m", 2}}, .file = {{material(2, "m", id), texture(id, "t", 1, pixels)}}};
    };
    EXPECT_EQ(fingerprint(bundle(3, "rgba")), fingerprint(bundle(4, "rgba")));
    EXPECT_NE(fingerprint(bundle(3, "rgba")), fingerprint(bundle(3, "bgra")));
}

/// Strikes out pairs until none is left to strike.
std::vector<std::vector<bool>> equal_pairs(const LabelledGraph& graph, std::size_t degree) {
    const std::size_t size = graph.labels.size();
    std::vector equal(size, std::vector<bool>(size, true));
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t pair = 0; pair < size * size; ++pair) {
            const std::size_t left = pair / size;
            const std::size_t right = pair % size;
            bool same = graph.labels[left] == graph.labels[right];
            for (std::size_t edge = 0; edge < degree; ++edge) {
                same = same && equal[graph.edges[left * degree + edge]][graph.edges[right * degree + edge]];
            }
            if (equal[left][right] && !same) changed = !(equal[left][right] = false);
        }
    }
    return equal;
}

TEST(UnityEquality, AgreesWithTheDefinitionOnRandomGraphs) {
    std::mt19937 random{7};
    for (int round = 0; round < 300; ++round) {
        const std::size_t size = 1 + random() % 14;
        const std::size_t degree = 1 + random() % 2;
        LabelledGraph graph;
        for (std::size_t node = 0; node < size; ++node) {
            graph.labels.push_back(random() % 5 == 0 ? 1 : 0);
            for (std::size_t edge = 0; edge < degree; ++edge)
                graph.edges.push_back(static_cast<std::uint32_t>(random() % size));
            graph.edge_starts.push_back(graph.edges.size());
        }
        const auto classes = equality_classes(graph);
        const auto equal = equal_pairs(graph, degree);
        for (std::size_t pair = 0; pair < size * size; ++pair) {
            ASSERT_EQ(classes[pair / size] == classes[pair % size], equal[pair / size][pair % size]) << round;
        }
    }
}

TEST(UnityEquality, TellsTheLinksOfALongChainApart) {
    constexpr std::uint32_t length = 30'000;
    LabelledGraph graph;
    for (std::uint32_t node = 0; node < 2 * length; ++node) {
        graph.labels.push_back(0);
        if (node % length != 0) graph.edges.push_back(node - 1);
        graph.edge_starts.push_back(graph.edges.size());
    }
    const auto classes = equality_classes(graph);
    EXPECT_EQ(classes[length - 1], classes[2 * length - 1]);
    EXPECT_NE(classes[length - 1], classes[length - 2]);
}

}  // namespace
}  // namespace larder::test::unity

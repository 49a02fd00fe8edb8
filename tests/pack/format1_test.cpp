#include "pack/format1.hpp"

#include "builder/encoder.hpp"

#include <algorithm>

namespace larder::test {
namespace {

std::vector<Edge> edges_by_reference(std::string_view address) {
    std::vector<Edge> edges = *(*open_pack(format1_folder))->edges(address);
    std::ranges::sort(edges, {}, &Edge::reference);
    return edges;
}

TEST(Format1, GivesItsBytes) {
    EXPECT_TRUE(pack_holds(format1_folder, format1_content()));
}

TEST(Format1, GivesItsEdges) {
    EXPECT_EQ(edges_by_reference("zstd/level.refs"),
              (std::vector<Edge>{{EdgeKind::link, "../lz4/next.refs", "lz4/next.refs"},
                                 {EdgeKind::need, "../plain/tiles.bin", "plain/tiles.bin"},
                                 {.reference = "lost.png", .allowed = true}}));
    EXPECT_EQ(edges_by_reference("lz4/next.refs"),
              (std::vector<Edge>{{EdgeKind::link, "../zstd/level.refs", "zstd/level.refs"},
                                 {.reference = "Prose.txt", .target = "lz4/prose.txt", .recovered = true},
                                 {.reference = "gone.png"}}));
    EXPECT_TRUE(edges_by_reference("zstd/prose.txt").empty());
}

TEST(Format1, GivesItsBundlesAndVersions) {
    const std::shared_ptr<Source> pack = *open_pack(format1_folder);
    const std::vector<BundleInfo> bundles = pack->bundles();
    ASSERT_EQ(bundles.size(), 3U);
    EXPECT_EQ(bundles[2].name, "zstd");
    EXPECT_EQ(bundles[2].file, "zstd-" + bundles[2].version + ".bundle");
    EXPECT_EQ(bundles[2].size, files_in(format1_folder).at(bundles[2].file).size());
    EXPECT_EQ(bundles[2].dependencies, (std::vector<std::string>{"lz4", "plain"}));
    EXPECT_EQ(pack->find("plain/empty", {})->bundle, "plain");
    EXPECT_EQ(pack->find("plain/empty", {})->version, 0x2d06800538d394c2U) << "XXH3 of no bytes";
}

TEST(Format1, IsWhatABuildWritesOnEverySystem) {
    Project project{format1_content()};
    ASSERT_TRUE(succeeded(project.build()));
    const Files built = files_in(project.output);
    const bool same_codecs = internal::builder::Encoder::version() == "1 zstd 1.5.4 lz4 1.9.4";
    for (const auto& [name, bytes] : files_in(format1_folder)) {
        if (!same_codecs && !name.starts_with("plain-")) continue;
        EXPECT_TRUE(built.contains(name) && built.at(name) == bytes) << name;
    }
}

}  // namespace
}  // namespace larder::test

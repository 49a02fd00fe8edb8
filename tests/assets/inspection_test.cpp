#include "assets/rig.hpp"
#include "support/files.hpp"

#include <nlohmann/json.hpp>

namespace larder::test {

LARDER_WITH_ANY_WORKERS(Inspection);

TEST_P(Inspection, TheSnapshotShowsEveryAssetAndBundle) {
    source->put("maps/a", "12345", {"art/b.slow"});
    source->put("art/b.slow", "123");
    source->put("closed/c", "text");
    assets->add_loader<Node>(
        "*.slow", [&](DecodeContext&) { return pass(3ms), 0; }, [&](int, FinishContext&) { return pass(2ms), Node{}; });
    const Handle<Node> handle = loaded("maps/a");
    const Snapshot snapshot = assets->snapshot();
    ASSERT_EQ(snapshot.assets.size(), 2U);
    const AssetSnapshot& need = snapshot.assets[0];
    EXPECT_EQ(std::tie(need.address, need.bundle, need.handles, need.dependants, need.bytes, need.version),
              std::tuple("art/b.slow", "art", 0U, 1U, 3U, 1U));
    EXPECT_EQ(std::tie(need.decode_time, need.finish_time), std::tuple(3ms, 2ms));
    EXPECT_EQ(snapshot.assets[1].handles, 1U);
    ASSERT_EQ(snapshot.bundles.size(), 3U);
    EXPECT_FALSE(snapshot.bundles[1].info.open);
    const BundleSnapshot& maps = snapshot.bundles[2];
    EXPECT_EQ(std::tie(maps.source, maps.info.open, maps.assets, maps.bytes), std::tuple("fake", true, 1U, 5U));
    const AssetStats stats = assets->stats();
    EXPECT_EQ(std::tie(stats.resident, stats.resident_bytes, stats.loaded, stats.loaded_bytes),
              std::tuple(2U, 8U, 2U, 8U));
}

TEST_P(Inspection, WhyGivesTheChainFromEachHolder) {
    start({.track_requests = true});
    source->put("level", "text", {"tiles"});
    source->put("tiles", "text", {"image"});
    source->put("old", "text", {"image"});
    source->put("image", "text");
    loaded("old");
    const int line = __LINE__ + 1;
    const Handle<Node> level = assets->load<Node>("level");
    settle();
    const std::vector<HoldChain> chains = assets->why("./image");
    ASSERT_EQ(chains.size(), 2U);
    EXPECT_EQ(chains[0].message(), "the grace period holds old -> image");
    EXPECT_EQ(chains[1].message(), __FILE__ ":" + std::to_string(line) + " holds level -> tiles -> image");
    EXPECT_TRUE(assets->why("unknown").empty());
}

TEST_P(Inspection, TheTraceIsJsonWithASpanForEachStep) {
    const std::string address = "a \"quoted\"\tname";
    source->put(address, "text");
    assets->start_trace();
    loaded(address).release_now();
    assets->update();
    const TempFolder folder;
    EXPECT_FALSE(assets->stop_trace(folder / "no/such/folder.json"));
    ASSERT_TRUE(succeeded(assets->stop_trace(folder / "trace.json")));
    const nlohmann::json trace = nlohmann::json::parse(folder.read("trace.json"));
    Strings spans;
    for (const nlohmann::json& event : trace.at("traceEvents")) {
        if (event.at("ph") == "X" && event.at("dur") >= 0 && event.at("ts") >= 0) spans.push_back(event.at("name"));
    }
    EXPECT_EQ(spans,
              (Strings{"read " + address, "decode " + address, "finish " + address, "destroy " + address, "update"}));
}

}  // namespace larder::test

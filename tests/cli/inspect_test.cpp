// The commands that only look: ls, verify, why, dups, graph and report.
#include "cli/run_command.hpp"
#include "core/platform/files.hpp"

#include <fstream>
#include <set>

namespace larder::test {
namespace {

Json entry_with(const Json& list, const char* key, std::string_view value) {
    for (const Json& entry : list) {
        if (entry[key].get<std::string>() == value) return entry;
    }
    return {};
}

TEST(LsCommand, ListsAssetsBundlesAndProblems) {
    const PackedProject project;
    const Json listing = run_for_json({"ls", project.output});
    EXPECT_EQ(entry_with(listing["assets"], "address", "forest.json"), Json::parse(R"({
        "address": "forest.json", "size": 76, "bundle": "forest",
        "needs": ["art/tree.png", "tiles.json"], "links": ["cave.json"]})"));
    EXPECT_EQ(listing["problems"], Json::parse(R"([
        {"from": "cave.json", "reference": "art/Root.png", "resolved": "art/root.png", "allowed": false},
        {"from": "cave.json", "reference": "gone.ogg", "resolved": null, "allowed": false}])"));

    const Json cave = entry_with(listing["bundles"], "name", "cave");
    EXPECT_EQ(cave["size"], project.root.read("pack/" + cave["file"].get<std::string>()).size());
    EXPECT_EQ(cave["dependencies"], Json::array({entry_with(listing["assets"], "address", "tiles.json")["bundle"]}));
    EXPECT_TRUE(mentions(run_command({"ls", project.output}).out, "7 assets of 4.1 KiB in 4 bundles; 2 problems."));
}

TEST(LsCommand, TellsAFolderFromItsPackAndListsThemAlike) {
    const PackedProject project;
    const Json loose = run_for_json({"ls", project.content});
    const Json packed = run_for_json({"ls", project.output});
    EXPECT_EQ(loose["kind"], "content");
    EXPECT_EQ(packed["kind"], "pack");
    EXPECT_EQ(loose["assets"], packed["assets"]);
    EXPECT_EQ(loose["problems"], packed["problems"]);
    EXPECT_EQ(run_for_json({"ls", project.output + "/catalog.larder"}), packed);
}

TEST(VerifyCommand, AStaleReferenceFailsOnlyWhenStrict) {
    const PackedProject project;
    for (const std::string& path : {project.output, project.content}) {
        const Json result = run_for_json({"verify", path});
        EXPECT_EQ(result["ok"], true);
        EXPECT_EQ(result["warnings"].size(), 2U);
        EXPECT_EQ(run_for_json({"verify", path, "--strict"}, 1)["ok"], false);
    }
}

TEST(VerifyCommand, AnAllowedReferencePassesWhenStrict) {
    const PackedProject project{{{"larder.toml", "allow_missing = ['a.json']"}, {"a.json", R"({"$need": "b"})"}}};
    EXPECT_EQ(run_for_json({"verify", project.output, "--strict"})["ok"], true);
    EXPECT_EQ(run_for_json({"verify", project.content, "--strict"})["ok"], true);
}

TEST(WhyCommand, ShowsEveryAssetThatLeadsToIt) {
    const PackedProject project;
    const Json result = run_for_json({"why", project.output, "art/tiles.png"});
    EXPECT_EQ(result["chains"], Json::parse(R"([
        {"bundle": "forest", "addresses": ["forest.json", "tiles.json", "art/tiles.png"], "edges": ["need", "need"]},
        {"bundle": "forest", "addresses": ["forest.json", "cave.json", "tiles.json", "art/tiles.png"],
         "edges": ["link", "need", "need"]}])"));
    EXPECT_EQ(run_for_json({"why", project.output, "art/tiles.png", "--limit", "1"})["complete"], false);
    EXPECT_TRUE(mentions(run_command({"why", project.output, "notes.txt"}).out, "No other asset refers to it."));
    EXPECT_TRUE(refused(run_command({"why", project.output, "tiles.png"}), 1, "art/tiles.png"));
}

TEST(WhyCommand, EndsOnACycleOfLinksAndOnALadderOfDiamonds) {
    Files files = {{"a0.json", R"({"$link": "a40.json"})"}, {"b0.json", "{}"}};
    for (int rung = 1; rung <= 40; ++rung) {
        const std::string below = std::to_string(rung - 1) + ".json";
        const std::string needs = Json::array({{{"$need", "a" + below}}, {{"$need", "b" + below}}}).dump();
        files["a" + std::to_string(rung) + ".json"] = files["b" + std::to_string(rung) + ".json"] = needs;
    }
    const Json result = run_for_json({"why", Project{files}.content, "b0.json", "--limit", "0"});
    std::set<std::string> shown;
    for (const Json& chain : result["chains"]) {
        for (const Json& address : chain["addresses"]) shown.insert(address.get<std::string>());
    }
    EXPECT_EQ(shown.size(), files.size());
    EXPECT_LT(result["chains"].size(), files.size());
}

TEST(DupsCommand, CountsAsWasteOnlyTheCopiesInOtherBundles) {
    const PackedProject project{{{"a/1", "same"},
                                 {"a/2", "same"},
                                 {"b/3", "same"},
                                 {"b/4", "sane"},
                                 {"c/5", "twins"},
                                 {"c/6", "twins"},
                                 {"a/empty", ""},
                                 {"b/empty", ""}}};
    for (const std::string& path : {project.output, project.content}) {
        const Json groups = run_for_json({"dups", path})["groups"];
        ASSERT_EQ(groups.size(), 2U);
        EXPECT_EQ(groups[0]["size"], 4);
        EXPECT_EQ(groups[0]["wasted"], 4);
        EXPECT_EQ(groups[0]["copies"], Json::parse(R"([{"name": "a/1", "bundle": "a"}, {"name": "a/2", "bundle": "a"},
                                                      {"name": "b/3", "bundle": "b"}])"));
        EXPECT_EQ(groups[1]["wasted"], 0);
    }
}

TEST(DupsCommand, ItsAdviceEndsTheWaste) {
    const Project project{{{"a/1", "same"}, {"b/2", "same"}}};
    const std::string setting = "share_duplicates = true";
    EXPECT_TRUE(mentions(run_command({"dups", project.content}).out, setting));
    project.write("larder.toml", setting);
    EXPECT_EQ(run_for_json({"dups", project.content})["wasted"], 0);
}

TEST(GraphCommand, DrawsEachKindOfEdgeItsOwnWay) {
    const PackedProject project;
    const std::string graph = run_command({"graph", project.output}).out;
    EXPECT_TRUE(mentions(graph, R"("forest.json" -> "tiles.json";)"));
    EXPECT_TRUE(mentions(graph, R"("forest.json" -> "cave.json" [style=dashed];)"));
    EXPECT_TRUE(mentions(graph, R"("cave.json" -> "art/root.png" [color=red];)"));
    EXPECT_TRUE(mentions(run_command({"graph", project.output, "--bundles"}).out, R"("forest" -> "cave";)"));

    const Json json = run_for_json({"graph", project.output});
    EXPECT_EQ(json["nodes"].size(), 7U);
    EXPECT_EQ(entry_with(json["edges"], "kind", "link"),
              Json::parse(R"({"from": "forest.json", "to": "cave.json", "kind": "link"})"));
}

TEST(ReportCommand, WritesTheSamePageForTheSameContentWhereverItLies) {
    const PackedProject one;
    const PackedProject other;
    ASSERT_EQ(run_command({"report", one.content, "-o", one.root / "new/page.html"}).status, 0);
    ASSERT_EQ(run_command({"report", other.content, "-o", other.root / "page.html"}).status, 0);
    EXPECT_TRUE(mentions(one.root.read("new/page.html"), "art/tiles.png"));
    EXPECT_EQ(one.root.read("new/page.html"), other.root.read("page.html"));
    EXPECT_TRUE(refused(run_command({"report", one.content, "-o", one.output}), 1, "not a regular file"));
}

TEST(Corpus, ProblemsAndDuplicatesAreThoseExpected) {
    const std::string folder = corpus_path("content");
    if (folder.empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    std::size_t sets = 0;
    const std::vector<internal::FolderEntry> entries = *internal::list_folder(folder);
    for (const internal::FolderEntry& entry : entries) {
        if (entry.status.kind != internal::FileKind::folder) continue;
        const std::string path = internal::join_path(folder, entry.name);
        Json expected = Json::parse(std::ifstream{internal::to_native(path + ".expected.json")});
        const Json listing = run_for_json({"ls", path});
        Json missing = Json::object();
        for (const Json& problem : listing["problems"]) {
            missing[problem["from"].get<std::string>()].push_back(problem["reference"]);
        }
        for (Json& references : missing) std::sort(references.begin(), references.end());
        // The record takes a font's page for missing when it is a region of the atlas beside it.
        EXPECT_EQ(missing, path.ends_with("gdx-ui") ? Json::object() : expected["missing"]) << path;

        const Json found = run_for_json({"dups", path});
        std::set<Json> groups;
        for (const Json& group : found["groups"]) {
            Json names;
            for (const Json& copy : group["copies"]) names.push_back(copy["name"]);
            groups.insert(names);
        }
        EXPECT_EQ(Json(groups), expected["duplicates"]) << path;
        ++sets;
    }
    EXPECT_GT(sets, 0U);
}

}  // namespace
}  // namespace larder::test

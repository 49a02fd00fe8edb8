#include "cli/run_command.hpp"
#include "core/platform/files.hpp"

namespace larder::test {
namespace {

/// Every command that reads a PATH.
std::vector<std::vector<std::string>> readers_of(const std::string& path, const TempFolder& scratch) {
    return {{"ls", path},
            {"load", path},
            {"verify", path},
            {"why", path, "notes.txt"},
            {"dups", path},
            {"diff", path, path},
            {"graph", path},
            {"extract", path, "-o", scratch / "out"},
            {"report", path, "-o", scratch / "page.html"}};
}

void expect_all_refuse(const std::string& path, std::string_view words) {
    const TempFolder scratch;
    for (std::vector<std::string> command : readers_of(path, scratch)) {
        EXPECT_TRUE(refused(run_command(command), 1, words)) << command[0];
        if (command[0] == "report") continue;
        EXPECT_TRUE(mentions(run_for_json(command, 1)["errors"][0]["message"].get<std::string>(), words));
    }
    EXPECT_TRUE(std::filesystem::is_empty(internal::to_native(scratch.path())));
}

void damage_file(const std::string& path, std::uint64_t offset) {
    std::string bytes{internal::read_file(path)->text()};
    bytes.at(offset) ^= 0x10;
    ASSERT_TRUE(succeeded(internal::write_file(path, std::as_bytes(std::span{bytes}))));
}

TEST(BadInput, APathThatIsNoInputIsNamed) {
    const PackedProject project;
    expect_all_refuse(project.root / "absent", "absent");
    expect_all_refuse(project.content + "/notes.txt", "notes.txt: neither");
    expect_all_refuse(project.bundle_file("cave"), "give the folder that holds it");
    EXPECT_TRUE(refused(run_command({"pack", project.root / "absent", "-o", project.root / "out"}), 1, "absent"));
}

TEST(BadInput, ADamagedCatalogIsNamed) {
    const PackedProject project;
    const std::string catalog = project.root.read("pack/catalog.larder");
    damage_file(project.output + "/catalog.larder", catalog.size() / 2);
    expect_all_refuse(project.output, "catalog.larder");
    for (const std::string& bytes : {std::string{}, catalog.substr(0, catalog.size() - 1), noise(2000)}) {
        project.root.write("pack/catalog.larder", bytes);
        expect_all_refuse(project.output, "catalog.larder");
    }
}

TEST(BadInput, APackWithoutItsCatalogIsNotTakenForContent) {
    const PackedProject project;
    std::filesystem::remove(internal::to_native(project.output + "/catalog.larder"));
    expect_all_refuse(project.output, "catalog.larder");
}

TEST(BadInput, AMistakeInTheConfigComesWithItsLine) {
    const Project project{{{"larder.toml", "\nexlude = []\n"}, {"a", "1"}}};
    expect_all_refuse(project.content, "larder.toml: line 2");
    EXPECT_TRUE(refused(run_command({"pack", project.content, "-o", project.output}), 1, R"(did you mean "exclude")"));
}

TEST(BadInput, ACycleOfNeedsIsShownWholeButCanBeListed) {
    const Project project{{{"a.json", R"({"$need": "b.json"})"}, {"b.json", R"({"$need": "a.json"})"}}};
    const char* cycle = "a.json -> b.json -> a.json";
    EXPECT_TRUE(refused(run_command({"pack", project.content, "-o", project.output}), 1, cycle));
    EXPECT_TRUE(refused(run_command({"verify", project.content}), 1, cycle));
    EXPECT_EQ(run_for_json({"load", project.content}, 1)["resident_after"], 0);
    EXPECT_EQ(run_for_json({"ls", project.content})["assets"].size(), 2U);
}

TEST(BadInput, DamageToOneAssetFailsThatAssetAlone) {
    const PackedProject project{{{"broken", noise(4000, 1)}, {"whole", noise(100, 2)}}};
    damage_file(project.bundle_file("default"), 2000);
    EXPECT_TRUE(refused(run_command({"verify", project.output}), 1, "broken"));

    const Json loaded = run_for_json({"load", project.output}, 1);
    EXPECT_EQ(loaded["loaded"], 1);
    EXPECT_EQ(loaded["failed"], 1);
    EXPECT_EQ(loaded["errors"][0]["code"], "corrupt");
    EXPECT_EQ(loaded["open_bundles_after"], 0);

    project.root.write("out/broken", "earlier");
    EXPECT_TRUE(refused(run_command({"extract", project.output, "-o", project.root / "out"}), 1, "broken"));
    EXPECT_EQ(files_in(project.root / "out"), (Files{{"broken", "earlier"}, {"whole", noise(100, 2)}}));
}

TEST(BadInput, AMissingBundleFailsWhatNeedsItAndIsNamed) {
    const PackedProject project;
    const std::filesystem::path file = internal::to_native(project.bundle_file("cave"));
    std::filesystem::remove(file);
    EXPECT_TRUE(refused(run_command({"verify", project.output}), 1, file.filename().string()));
    EXPECT_TRUE(refused(run_command({"load", project.output, "cave.json"}), 1, file.filename().string()));
    EXPECT_EQ(run_for_json({"load", project.output, "forest.json"})["loaded"], 4);
}

}  // namespace
}  // namespace larder::test

// Each folder in fixtures/cases is content or a Unity build as people really have it. NAME.json beside it says what is
// right, with any of these keys:
//
//   edges        `ls` shows each [from, to] as a need or a link
//   assets_like  some address has this text
//   clean        `verify --strict` passes
//   says         `verify --strict` fails, and its message has this text
#include "run_command.hpp"

#include "core/platform/files.hpp"

#include <algorithm>
#include <set>

namespace larder::test {
namespace {

std::vector<std::string> case_names() {
    std::vector<std::string> names;
    const Result<std::vector<internal::FolderEntry>> entries = internal::list_folder(CASES_FOLDER);
    if (!entries) return names;
    for (const internal::FolderEntry& entry : *entries) {
        if (entry.status.kind == internal::FileKind::folder) names.push_back(entry.name);
    }
    std::ranges::sort(names);
    return names;
}

Json expectations_of(const std::string& folder) {
    const Result<Bytes> text = internal::read_file(folder + ".json");
    EXPECT_TRUE(succeeded(text));
    return text ? Json::parse(text->text()) : Json::object();
}

std::set<Json> edges_in(const Json& listing) {
    std::set<Json> edges;
    for (const Json& asset : listing["assets"]) {
        for (const char* kind : {"needs", "links"}) {
            for (const Json& target : asset[kind]) edges.insert(Json::array({asset["address"], target}));
        }
    }
    return edges;
}

class Case : public ::testing::TestWithParam<std::string> {
protected:
    const std::string folder = CASES_FOLDER "/" + GetParam();
};

TEST_P(Case, GivesItsExpectedResult) {
    const Json expected = expectations_of(folder);
    ASSERT_FALSE(expected.empty());
    const CommandOutcome verified = run_command({"verify", folder, "--strict"});
    for (const auto& [key, value] : expected.items()) {
        if (key == "edges") {
            const std::set<Json> edges = edges_in(run_for_json({"ls", folder}));
            for (const Json& edge : value) EXPECT_TRUE(edges.contains(edge)) << edge << " is not in " << Json(edges);
        } else if (key == "assets_like") {
            const Json listing = run_for_json({"ls", folder});
            std::string addresses;
            for (const Json& asset : listing["assets"]) addresses += asset["address"].get<std::string>() + "\n";
            EXPECT_TRUE(mentions(addresses, value.get<std::string>()));
        } else if (key == "clean") {
            EXPECT_EQ(verified.status == 0, value.get<bool>()) << verified.err;
        } else {
            ASSERT_EQ(key, "says");
            EXPECT_TRUE(refused(verified, 1, value.get<std::string>()));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Real, Case, ::testing::ValuesIn(case_names()), [](const auto& tested) {
    std::string name = tested.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Cases, APackHasItsFoldersEdgesAndNoNewEdgeFailsTheBuild) {
    std::size_t packed = 0;
    for (const std::string& name : case_names()) {
        const std::string folder = CASES_FOLDER "/" + name;
        if (!expectations_of(folder).contains("edges") || name.starts_with("unity-")) continue;
        const TempFolder output;
        ASSERT_EQ(run_command({"pack", folder, "-o", output.path()}).status, 0) << name;
        EXPECT_EQ(edges_in(run_for_json({"ls", output.path()})), edges_in(run_for_json({"ls", folder}))) << name;
        ++packed;
    }
    EXPECT_GT(packed, 0U);
}

}  // namespace
}  // namespace larder::test

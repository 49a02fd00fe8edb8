#include "content/digest.hpp"
#include "content/scanners/json.hpp"
#include "surveys.hpp"

#include <map>
#include <set>

namespace larder::test {
namespace {

using Names = std::set<std::string>;
using NamesByFile = std::map<std::string, Names>;

Names names_in(const internal::JsonNode& list) {
    Names names;
    for (const internal::JsonNode& item : list.children) names.insert(item.text);
    return names;
}

NamesByFile names_by_file(const internal::JsonNode& table) {
    NamesByFile found;
    for (const internal::JsonNode& list : table.children) found[list.key] = names_in(list);
    return found;
}

std::set<Names> twins_in(const internal::Survey& survey) {
    std::map<std::uint64_t, Names> by_digest;
    for (const internal::ContentFile& file : survey.files)
        by_digest[*internal::digest_of_file(file.path)].insert(file.address);
    std::set<Names> twins;
    for (const auto& [digest, names] : by_digest) {
        if (names.size() > 1) twins.insert(names);
    }
    return twins;
}

/// The record knows nothing of skins, and takes a font's page for missing when it is a region of the skin's atlas.
void add_what_a_skin_uses(NamesByFile& targets, NamesByFile& problems) {
    const std::string atlas = "neon/skin/neon-ui.atlas";
    Names& of_skin = targets["neon/skin/neon-ui.json"] = {atlas};
    for (const char* font :
         {"neon/skin/font-export.fnt", "neon/skin/font-over-export.fnt", "neon/skin/font-pressed-export.fnt"}) {
        of_skin.insert(font);
        targets[font] = {atlas};
        problems.erase(font);
    }
}

void expect_as_recorded(const std::string& folder, const internal::JsonNode& expected) {
    const auto survey = survey_of(folder);
    NamesByFile targets, problems;
    std::size_t problem_count = 0;
    for (const internal::ContentFile& file : survey.files) {
        for (const Edge& edge : file.edges) {
            const bool problem = edge.recovered || edge.target.empty();
            (problem ? problems : targets)[file.address].insert(problem ? edge.reference : edge.target);
            problem_count += problem ? 1 : 0;
        }
    }
    NamesByFile expected_targets = names_by_file(expected["dependencies"]);
    NamesByFile expected_problems = names_by_file(expected["missing"]);
    if (folder.ends_with("gdx-ui")) add_what_a_skin_uses(expected_targets, expected_problems);
    EXPECT_EQ(targets, expected_targets);
    EXPECT_EQ(problems, expected_problems);
    EXPECT_EQ(survey.warnings.size(), problem_count) << warnings_in(survey);
    EXPECT_FALSE(survey.cycle);
    std::set<Names> twins;
    for (const internal::JsonNode& group : expected["duplicates"].children) twins.insert(names_in(group));
    EXPECT_EQ(twins_in(survey), twins);
}

TEST(Corpus, EdgesProblemsAndDuplicatesOfRealContentAreAsRecorded) {
    const std::string corpus = corpus_path("content");
    if (corpus.empty()) GTEST_SKIP() << "LARDER_CORPUS is not set";
    int sets = 0;
    for (const internal::FolderEntry& entry : *internal::list_folder(corpus)) {
        if (entry.status.kind != internal::FileKind::folder) continue;
        SCOPED_TRACE(entry.name);
        const std::string folder = internal::join_path(corpus, entry.name);
        const Result<Bytes> expected = internal::read_file(folder + ".expected.json");
        ASSERT_TRUE(succeeded(expected));
        expect_as_recorded(folder, internal::outline_json(expected->text()).root);
        ++sets;
    }
    EXPECT_GT(sets, 0);
}

}  // namespace
}  // namespace larder::test

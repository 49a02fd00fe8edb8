#include "cli/run_command.hpp"

#include "cli/run.hpp"
#include "core/platform/files.hpp"

#include <sstream>

namespace larder::test {

Json CommandOutcome::json() const {
    return Json::parse(out);
}

CommandOutcome run_command(const std::vector<std::string>& words, bool terminal) {
    std::ostringstream out;
    std::ostringstream err;
    const int status = internal::cli::run(words, {out, terminal, terminal}, {err, terminal, terminal});
    return {status, out.str(), err.str()};
}

Json run_for_json(std::vector<std::string> words, int status) {
    words.insert(words.begin() + 1, "--json");
    const CommandOutcome outcome = run_command(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.json();
}

::testing::AssertionResult refused(const CommandOutcome& outcome, int status, std::string_view words) {
    if (outcome.status == status) return mentions(outcome.err, words);
    return ::testing::AssertionFailure() << "it exited with " << outcome.status << ": " << outcome.err;
}

::testing::AssertionResult mentions(std::string_view text, std::string_view words) {
    if (text.find(words) != std::string_view::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "no \"" << words << "\" in: " << text;
}

Files files_below(const std::string& folder) {
    Files files;
    const std::filesystem::path root = internal::to_native(folder);
    for (const auto& entry : std::filesystem::recursive_directory_iterator{root}) {
        if (!entry.is_regular_file() || entry.is_symlink()) continue;
        files[internal::to_utf8(entry.path().lexically_relative(root))] =
            internal::read_file(internal::to_utf8(entry.path()))->text();
    }
    return files;
}

Files small_game() {
    return {
        {"larder.toml",
         "[[bundle]]\nname = 'forest'\ninclude = ['forest.json']\n"
         "[[bundle]]\nname = 'cave'\ninclude = ['cave.json']\n"},
        {"forest.json", R"([{"$need": "tiles.json"}, {"$need": "art/tree.png"}, {"$link": "cave.json"}])"},
        {"cave.json", R"([{"$need": "tiles.json"}, {"$need": "art/Root.png"}, {"$link": "gone.ogg"}])"},
        {"tiles.json", R"({"$need": "art/tiles.png"})"},
        {"art/tiles.png", noise(3000, 1)},
        {"art/tree.png", noise(500, 2)},
        {"art/root.png", noise(500, 2)},
        {"notes.txt", "unused"},
    };
}

PackedProject::PackedProject(const Files& files) : Project(files) {
    const CommandOutcome outcome = run_command({"pack", content, "-o", output});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

std::string PackedProject::bundle_file(std::string_view name) const {
    for (const BundleInfo& bundle : open()->bundles()) {
        if (bundle.name == name) return output + "/" + bundle.file;
    }
    ADD_FAILURE() << "no bundle " << name;
    return {};
}

}  // namespace larder::test

// The layers of src/assets, as docs/architecture.md shows them.
#include "project/tree.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace larder::test {

TEST(Layers, EachIncludesOnlyThoseBelowIt) {
    const std::map<std::string, std::set<std::string>> may_include{
        {"support", {}},
        {"notices", {"support", "flag_scope"}},
        {"graph", {"support"}},
        {"mounts", {"support"}},
        {"residency", {"support", "graph"}},
        {"workers", {"support", "graph", "access", "mounts"}},
        {"loads", {"support", "graph", "access", "mounts", "residency", "workers"}},
        {"reloads", {"support", "graph", "mounts", "residency", "loads"}},
        {"access", {"graph"}},
        {"inspection", {"graph", "mounts", "workers"}},
        {"shutdown", {"graph", "access", "mounts"}},
        {"flag_scope", {}}};
    const std::set<std::string> may_include_all{"core", "assets", "handle", "plain_reads"};

    const auto layer_after = [](const std::string& text, std::string_view prefix) {
        return text.substr(prefix.size(), text.find_first_of("/.", prefix.size()) - prefix.size());
    };
    const std::vector<ProjectFile> files = project_files({"src/assets"}, {".cpp", ".hpp"});
    ASSERT_FALSE(files.empty());
    for (const ProjectFile& file : files) {
        const std::string layer = layer_after(file.path, "src/assets/");
        if (may_include_all.contains(layer)) continue;
        ASSERT_TRUE(may_include.contains(layer)) << file.path << " is in no layer";
        for (const std::string& line : split_lines(file.text)) {
            constexpr std::string_view include = "#include \"assets/";
            if (!line.starts_with(include)) continue;
            const std::string used = layer_after(line, include);
            EXPECT_TRUE(used == layer || may_include.at(layer).contains(used)) << file.path << ": " << line;
        }
    }
}

TEST(Layers, OnlyOneFileDefinesMembersOfCore) {
    Lines defining;
    for (const ProjectFile& file : project_files({"src/assets"}, {".cpp"})) {
        if (file.text.find("Core::") != std::string::npos) defining.push_back(file.path);
    }
    EXPECT_EQ(defining, Lines{"src/assets/core.cpp"});
}

}  // namespace larder::test

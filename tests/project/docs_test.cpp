#include "project/tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <span>

namespace larder::test {
namespace {

struct Snippet {
    std::size_t line = 0;
    Lines code;
};

Lines without_common_indentation(std::span<const std::string> lines) {
    std::size_t common = std::string::npos;
    for (const std::string& line : lines) common = std::min(common, line.find_first_not_of(' '));
    Lines shifted;
    for (const std::string& line : lines) shifted.push_back(line.substr(std::min(common, line.size())));
    return shifted;
}

std::string_view unindented(std::string_view line) {
    return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

std::vector<Snippet> cpp_snippets(std::string_view markdown) {
    std::vector<Snippet> snippets;
    bool inside = false;
    std::size_t number = 0;
    for (const std::string& line : split_lines(markdown)) {
        ++number;
        if (unindented(line).starts_with("```")) {
            inside = line.ends_with("```cpp") || line.ends_with("```c++");
            if (inside) snippets.push_back({number, {}});
        } else if (inside) {
            snippets.back().code.push_back(line);
        }
    }
    return snippets;
}

bool quotes(const Snippet& snippet, const Lines& source) {
    const Lines wanted = without_common_indentation(snippet.code);
    for (std::size_t start = 0; !wanted.empty() && start + wanted.size() <= source.size(); ++start) {
        if (unindented(source[start]) != unindented(wanted[0])) continue;
        if (without_common_indentation(std::span{source}.subspan(start, wanted.size())) == wanted) return true;
    }
    return false;
}

// A source counts as compiled if a CMakeLists.txt names it, and a header if a source includes it.
std::vector<Lines> compiled_examples() {
    const Lines folders{"examples", "demo", "include/larder/integrations", "tests/integrations"};
    std::string mentions;
    for (const ProjectFile& file : project_files(folders, {"CMakeLists.txt", ".cpp", ".hpp"})) mentions += file.text;
    std::vector<Lines> sources;
    for (const ProjectFile& file : project_files(folders, {".cpp", ".hpp"})) {
        const std::string name = file.path.substr(file.path.rfind('/') + 1);
        if (mentions.find(name) != std::string::npos) sources.push_back(split_lines(file.text));
    }
    return sources;
}

std::vector<ProjectFile> manual() {
    return project_files({"README.md", "docs"}, {".md"});
}

}  // namespace

TEST(Docs, ASnippetMayDifferFromItsSourceOnlyInCommonIndentation) {
    const Lines source = split_lines("int main() {\n    if (a) {\n\n        b();\n    }\n}\n");
    const auto snippets = cpp_snippets(
        "```sh\nls\n```\n"
        "```cpp\nif (a) {\n\n    b();\n}\n```\n"
        "```cpp\nif (a) {\n\nb();\n}\n```\n"
        "```cpp\nif (a) {\n    b();\n}\n```\n");
    ASSERT_EQ(snippets.size(), 3U);
    EXPECT_EQ(snippets[0].line, 4U);
    EXPECT_TRUE(quotes(snippets[0], source));
    EXPECT_FALSE(quotes(snippets[1], source));
    EXPECT_FALSE(quotes(snippets[2], source));
}

TEST(Docs, EveryCppSnippetComesFromACompiledFile) {
    const std::vector<Lines> sources = compiled_examples();
    const std::vector<ProjectFile> pages = manual();
    ASSERT_FALSE(pages.empty());
    for (const ProjectFile& page : pages) {
        for (const Snippet& snippet : cpp_snippets(page.text)) {
            EXPECT_TRUE(std::ranges::any_of(sources, [&](const Lines& source) { return quotes(snippet, source); }))
                << page.path << ':' << snippet.line << ": no compiled example has these lines";
        }
    }
}

TEST(Docs, EveryRelativeLinkLeadsToAFile) {
    for (const ProjectFile& page : manual()) {
        const std::string folder = page.path.substr(0, page.path.rfind('/') + 1);
        bool in_code = false;
        for (const std::string& line : split_lines(page.text)) {
            in_code ^= unindented(line).starts_with("```");
            for (std::size_t at = line.find("]("); !in_code && at != std::string::npos; at = line.find("](", at + 2)) {
                const std::string target = line.substr(at + 2, line.find_first_of("#)", at) - at - 2);
                const bool in_inline_code = std::ranges::count(line.substr(0, at), '`') % 2 == 1;
                if (in_inline_code || target.find("://") != std::string::npos) continue;
                EXPECT_TRUE(internal::file_status(internal::join_path(LARDER_SOURCE_DIR, folder + target)))
                    << page.path << " links to " << target;
            }
        }
    }
}

}  // namespace larder::test

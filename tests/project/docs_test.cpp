#include "project/tree.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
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

Lines prose_of(std::string_view markdown) {
    Lines prose;
    bool in_code = false;
    for (const std::string& line : split_lines(markdown)) {
        in_code ^= unindented(line).starts_with("```");
        if (!in_code) prose.push_back(line);
    }
    return prose;
}

// What GitHub makes of the headings: lower case, with hyphens for blanks and no other punctuation.
Lines anchors_in(std::string_view markdown) {
    Lines anchors;
    for (const std::string& line : prose_of(markdown)) {
        if (!line.starts_with('#')) continue;
        std::string& anchor = anchors.emplace_back();
        for (const char letter : line.substr(line.find(' ') + 1)) {
            const auto code = static_cast<unsigned char>(letter);
            if (std::isalnum(code) != 0 || letter == '_') anchor += static_cast<char>(std::tolower(code));
            if (letter == ' ' || letter == '-') anchor += '-';
        }
    }
    return anchors;
}

// The targets of a page's links, less those to other sites.
Lines links_in(std::string_view markdown) {
    Lines targets;
    for (const std::string& line : prose_of(markdown)) {
        for (std::size_t at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2)) {
            const std::string target = line.substr(at + 2, line.find(')', at) - at - 2);
            const bool in_inline_code = std::ranges::count(line.substr(0, at), '`') % 2 == 1;
            if (!in_inline_code && target.find("://") == std::string::npos) targets.push_back(target);
        }
    }
    return targets;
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

TEST(Docs, LinksAndAnchorsAreFoundOutsideCode) {
    const std::string page =
        "# A game's `larder.toml`\n```sh\n# no heading [a](b)\n```\n## On-demand\n"
        "[one](a.md#b), `[](auto x)`, [two](#c) and [away](https://example.com)\n";
    EXPECT_EQ(anchors_in(page), (Lines{"a-games-lardertoml", "on-demand"}));
    EXPECT_EQ(links_in(page), (Lines{"a.md#b", "#c"}));
}

TEST(Docs, EveryRelativeLinkLeadsToAFileAndItsHeading) {
    for (const ProjectFile& page : manual()) {
        const std::string folder = page.path.substr(0, page.path.rfind('/') + 1);
        for (const std::string& link : links_in(page.text)) {
            SCOPED_TRACE(page.path + " links to " + link);
            const std::size_t hash = link.find('#');
            const std::string file =
                internal::join_path(LARDER_SOURCE_DIR, hash == 0 ? page.path : folder + link.substr(0, hash));
            EXPECT_TRUE(internal::file_status(file));
            if (hash == std::string::npos) continue;
            const Result<Bytes> target = internal::read_file(file);
            EXPECT_TRUE(target && std::ranges::count(anchors_in(target->text()), link.substr(hash + 1)) > 0);
        }
    }
}

}  // namespace larder::test

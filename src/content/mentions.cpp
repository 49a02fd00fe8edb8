#include "content/mentions.hpp"

#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"

#include <vector>

namespace larder::internal {
namespace {

constexpr std::size_t max_words_in_mention = 12;
constexpr std::size_t max_namesakes = 64;

/// The parts of the string that could be the path, longest first.
std::vector<std::string_view> possible_paths(const FileIndex& index, const FoundString& found) {
    const std::string_view text = found.text;
    std::vector<std::string_view> paths{text};
    if (found.framing != FoundString::Framing::loose || !index.has_extension_of(text)) return paths;
    for (std::size_t start = text.size(); start-- > 1 && paths.size() <= max_words_in_mention;) {
        // What follows "https:" or "C:" is not a path from the root.
        const bool after_scheme = text[start - 1] == ':' && (text[start] == '/' || text[start] == '\\');
        if (separates_words(text[start - 1]) && !after_scheme) paths.insert(paths.begin() + 1, text.substr(start));
    }
    return paths;
}

bool holds_web_address(std::string_view text) {
    return text.find("http://") != std::string_view::npos || text.find("https://") != std::string_view::npos;
}

}  // namespace

std::optional<Mention> find_mention(const Referrer& from, const FoundString& found) {
    for (const std::string_view path : possible_paths(from.index, found)) {
        if (path.ends_with('/') || path.ends_with('\\')) continue;
        if (const auto file = find_by_own_rule(from, path, PathRule::anywhere)) return Mention{*file, path};
    }
    return {};
}

FileNumbers namesakes_of_mention(const FileIndex& index, const FoundString& found) {
    if (!index.has_extension_of(found.text) || holds_web_address(found.text)) return {};
    for (const std::string_view path : possible_paths(index, found)) {
        std::string plain = percent_decoded(path);
        std::ranges::replace(plain, '\\', '/');
        if (FileNumbers files = index.sharing_tail(plain, max_namesakes); !files.empty()) return files;
    }
    return {};
}

}  // namespace larder::internal

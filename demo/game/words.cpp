#include "words.hpp"

#include <algorithm>

namespace demo {

namespace {

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

}  // namespace

Words::Words(std::string_view file) {
    if (file.starts_with("\xef\xbb\xbf")) file.remove_prefix(3);
    while (!file.empty()) {
        const std::string_view line = file.substr(0, file.find_first_of("\r\n"));
        file.remove_prefix(std::min(line.size() + 1, file.size()));
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) continue;
        by_key_.emplace(trimmed(line.substr(0, equals)), trimmed(line.substr(equals + 1)));
    }
}

std::string_view Words::operator[](std::string_view key) const {
    const auto found = by_key_.find(key);
    return found != by_key_.end() ? std::string_view{found->second} : key;
}

}  // namespace demo

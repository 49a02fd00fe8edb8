#include "content/pattern_set.hpp"

#include <algorithm>

namespace larder::internal {

PatternSet::PatternSet(const std::vector<const ConfigPatterns*>& lists) : lists_(lists.size()) {
    std::unordered_map<std::string_view, std::uint32_t> places;
    std::vector<Glob> globs;
    for (std::uint32_t list = 0; list < lists.size(); ++list) {
        for (const ConfigPattern& pattern : *lists[list]) {
            const auto [place, fresh] = places.try_emplace(pattern.written, static_cast<std::uint32_t>(globs.size()));
            if (fresh) {
                patterns_.push_back(pattern);
                uses_.emplace_back();
                globs.push_back(pattern.glob);
                if (!pattern.glob.matches(pattern.literal)) literals_.emplace(pattern.literal, place->second);
            }
            uses_[place->second].push_back({list, pattern.line});
            lists_[list].push_back(place->second);
        }
    }
    globs_ = GlobSet{globs};
}

std::vector<std::uint32_t> PatternSet::matching(std::string_view address) const {
    std::vector<std::uint32_t> found = globs_.matching(address);
    if (literals_.empty()) return found;
    for (auto [literal, end] = literals_.equal_range(std::string{address}); literal != end; ++literal) {
        found.insert(std::ranges::lower_bound(found, literal->second), literal->second);
    }
    return found;
}

std::optional<std::uint32_t> PatternSet::last_list_matching(std::string_view address) const {
    std::optional<std::uint32_t> last;
    for (const std::uint32_t pattern : matching(address)) last = std::max(last.value_or(0), uses_[pattern].back().list);
    return last;
}

}  // namespace larder::internal

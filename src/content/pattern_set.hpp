#pragma once

#include "content/config.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace larder::internal {

/// Lists of patterns from `larder.toml`, such as the `files` of each `[[scan]]`, asked together. The cost of a question
/// does not grow with the number of patterns, and a pattern that several lists repeat is kept once. Any thread.
class PatternSet {
public:
    /// Where a pattern was written.
    struct Use {
        std::uint32_t list = 0;
        std::uint32_t line = 0;
    };

    PatternSet() = default;
    explicit PatternSet(const std::vector<const ConfigPatterns*>& lists);
    explicit PatternSet(const ConfigPatterns& list) : PatternSet(std::vector{&list}) {}

    /// One list for each table, as in `PatternSet::of(config.scans, &ScanConfig::files)`.
    template <class Table>
    static PatternSet of(const std::vector<Table>& tables, ConfigPatterns Table::* key) {
        std::vector<const ConfigPatterns*> lists;
        lists.reserve(tables.size());
        for (const Table& table : tables) lists.push_back(&(table.*key));
        return PatternSet{lists};
    }

    /// Each distinct pattern, in the order of first use.
    const ConfigPatterns& patterns() const noexcept { return patterns_; }

    /// In the order of the lists.
    const std::vector<Use>& uses_of(std::size_t pattern) const { return uses_[pattern]; }

    /// Places in `patterns()`, in the list's own order.
    const std::vector<std::uint32_t>& patterns_in(std::size_t list) const { return lists_[list]; }

    /// Places in `patterns()`, ascending.
    std::vector<std::uint32_t> matching(std::string_view address) const;

    /// The last list that has a pattern which matches.
    std::optional<std::uint32_t> last_list_matching(std::string_view address) const;

private:
    ConfigPatterns patterns_;
    std::vector<std::vector<Use>> uses_;
    std::vector<std::vector<std::uint32_t>> lists_;
    GlobSet globs_;
    std::unordered_multimap<std::string, std::uint32_t> literals_;  ///< Only those that their own glob misses.
};

}  // namespace larder::internal

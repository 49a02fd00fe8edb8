#pragma once

#include "content/file_index.hpp"
#include "content/pattern_set.hpp"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// Watches a set of patterns at work, to tell of those that are mistaken. The set must outlive it.
class PatternAudit {
public:
    explicit PatternAudit(const PatternSet& set);

    void note_match(std::uint32_t pattern);
    bool all_matched() const noexcept { return unmatched_ == 0; }

    /// For a file that no pattern of the set matched. One may have missed it by letter case alone.
    void note_miss(std::string_view address);

    /// What is wrong with the pattern; empty if nothing is. With `index`, it suggests a file for one that matched none.
    std::string mistake_in(std::uint32_t pattern, const FileIndex* index) const;

    /// Whether `mistake_in` would hold even if the pattern matched files that were not noted.
    bool missed_by_case(std::uint32_t pattern) const { return records_[pattern].case_misses > 0; }

private:
    struct Record {
        bool matched = false;
        std::size_t case_misses = 0;
        std::string first_case_miss;
    };

    const PatternSet& set_;
    std::vector<Record> records_;
    std::size_t unmatched_;
    GlobSet folded_;
    std::vector<std::uint32_t> pattern_of_folded_;
};

/// The files that each pattern of a set matches. Any thread.
class Selection {
public:
    Selection() = default;

    /// Warns of each pattern that matches nothing or misses a file by letter case alone, unless its list is `excused`.
    Selection(PatternSet set, const FileIndex& index, const ContentConfig& config, std::vector<Error>& warnings,
              const std::function<bool(std::uint32_t list)>& excused = {});

    const PatternSet& set() const noexcept { return set_; }

    /// Ascending.
    const FileNumbers& files_of(std::size_t pattern) const { return files_[pattern]; }

    /// Whether any pattern matches the file.
    bool holds(std::uint32_t file) const { return file < held_.size() && held_[file]; }

private:
    PatternSet set_;
    std::vector<FileNumbers> files_;
    std::vector<bool> held_;
};

}  // namespace larder::internal

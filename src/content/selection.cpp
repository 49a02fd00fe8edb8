#include "content/selection.hpp"

#include "content/unicode.hpp"
#include "core/text.hpp"

#include <utility>

namespace larder::internal {
namespace {

/// Whether a name starts with a letter or two and a wildcard, or ends so. The case of `L*.tmx` is surely meant.
bool picks_by_initials(std::string_view pattern) {
    const auto is_letter = [](char letter) { return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z'; };
    for (std::size_t start = 0; start < pattern.size(); ++start) {
        std::size_t end = start;
        while (end < pattern.size() && is_letter(pattern[end])) ++end;
        const bool wild = (start > 0 && pattern[start - 1] == '*') || pattern.substr(end).starts_with('*');
        if (wild && end > start && end - start <= 2) return true;
        start = end;
    }
    return false;
}

}  // namespace

PatternAudit::PatternAudit(const PatternSet& set)
    : set_(set), records_(set.patterns().size()), unmatched_(records_.size()) {
    std::vector<Glob> folded;
    for (std::uint32_t pattern = 0; pattern < records_.size(); ++pattern) {
        const std::string& written = set.patterns()[pattern].written;
        Result<Glob> glob = Glob::parse(folded_name(written));
        if (!glob || picks_by_initials(written)) continue;
        folded.push_back(*std::move(glob));
        pattern_of_folded_.push_back(pattern);
    }
    folded_ = GlobSet{folded};
}

void PatternAudit::note_match(std::uint32_t pattern) {
    if (!std::exchange(records_[pattern].matched, true)) --unmatched_;
}

void PatternAudit::note_miss(std::string_view address) {
    if (pattern_of_folded_.empty()) return;
    for (const std::uint32_t glob : folded_.matching(folded_name(address))) {
        Record& record = records_[pattern_of_folded_[glob]];
        if (record.case_misses++ == 0) record.first_case_miss = address;
    }
}

std::string PatternAudit::mistake_in(std::uint32_t pattern, const FileIndex* index) const {
    const Record& record = records_[pattern];
    if (record.matched && record.case_misses == 0) return {};
    const std::string quoted = "\"" + set_.patterns()[pattern].written + "\"";
    const std::string& literal = set_.patterns()[pattern].literal;
    std::string meant = record.first_case_miss;
    if (record.case_misses > 0 && (record.matched || folded_name(meant) != folded_name(literal))) {
        const std::string others =
            record.case_misses == 1 ? "" : " and " + std::to_string(record.case_misses - 1) + " more";
        return quoted + " misses \"" + meant + "\"" + others + " only by letter case; add that spelling, or rename";
    }
    if (meant.empty() && index != nullptr) {
        for (const std::uint32_t near : index->sharing_tail(literal, 1)) meant = (*index)[near].address;
    }
    return quoted + " matches no file" + (meant.empty() ? "" : "; did you mean \"" + meant + "\"?");
}

Selection::Selection(PatternSet set, const FileIndex& index, const ContentConfig& config, std::vector<Error>& warnings,
                     const std::function<bool(std::uint32_t list)>& excused)
    : set_(std::move(set)), files_(set_.patterns().size()) {
    if (files_.empty()) return;
    held_.resize(index.size());
    PatternAudit audit{set_};
    for (std::uint32_t file = 0; file < index.size(); ++file) {
        for (const std::uint32_t pattern : set_.matching(index[file].address)) {
            audit.note_match(pattern);
            files_[pattern].push_back(file);
            held_[file] = true;
        }
        if (!held_[file] && !index[file].only_in_base) audit.note_miss(index[file].address);
    }
    for (std::uint32_t pattern = 0; pattern < files_.size(); ++pattern) {
        const std::string mistake = audit.mistake_in(pattern, &index);
        if (mistake.empty()) continue;
        for (const PatternSet::Use use : set_.uses_of(pattern)) {
            if (!excused || !excused(use.list)) warnings.push_back(config.at_line(use.line, mistake));
        }
    }
}

}  // namespace larder::internal

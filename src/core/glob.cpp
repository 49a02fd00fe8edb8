#include "core/glob.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace larder::internal {
namespace {

constexpr std::size_t max_glob_alternatives = 1024;
constexpr std::size_t nowhere = std::string_view::npos;

bool name_matches(std::string_view pattern, std::string_view name, bool ignore_case) {
    std::size_t in_pattern = 0;
    std::size_t after_star = nowhere;
    std::size_t star_end = 0;
    for (std::size_t in_name = 0; in_name < name.size();) {
        const char wanted = in_pattern < pattern.size() ? pattern[in_pattern++] : '/';
        if (wanted == '*') {
            after_star = in_pattern;
            star_end = in_name;
        } else if (wanted == '?') {
            in_name += std::max<std::size_t>(1, utf8_sequence_length(name.substr(in_name)));
        } else if (wanted == (ignore_case ? ascii_lower(name[in_name]) : name[in_name])) {
            ++in_name;
        } else if (after_star == nowhere) {
            return false;
        } else {
            in_pattern = after_star;
            in_name = star_end += std::max<std::size_t>(1, utf8_sequence_length(name.substr(star_end)));
        }
    }
    return pattern.find_first_not_of('*', in_pattern) == nowhere;
}

std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    return name;
}

bool path_matches(std::string_view pattern, std::string_view address, bool ignore_case) {
    bool can_retry = false;
    std::string_view retry_pattern;
    std::string_view retry_address;
    while (!address.empty()) {
        const std::string_view wanted = take_name(pattern);
        if (wanted == "**") {
            if (pattern.empty()) return true;
            can_retry = true;
            retry_pattern = pattern;
            retry_address = address;
        } else if (!name_matches(wanted, take_name(address), ignore_case)) {
            if (!can_retry) return false;
            take_name(retry_address);
            pattern = retry_pattern;
            address = retry_address;
        }
    }
    return pattern.empty();
}

/// Rewrites a pattern without braces into the plain forms that `path_matches` takes.
void add_plain_forms(std::string_view pattern, std::vector<std::string>& forms) {
    const bool wild = pattern.find_first_of("*?") != nowhere;
    const bool folder = pattern.ends_with('/');
    std::string plain = wild && pattern.find('/') == nowhere ? "**" : "";
    while (!pattern.empty()) {
        std::string_view name = take_name(pattern);
        if (name.empty() || name == ".") continue;
        if (!plain.empty()) plain += '/';
        if (name.size() > 2 && name.starts_with("**")) plain += "**/";
        plain += name;
    }
    if (folder || !wild) forms.push_back(plain.empty() ? "**" : plain + "/**");
    if (!folder) forms.push_back(std::move(plain));
}

bool alternative_matches(std::string_view pattern, std::string_view address, bool ignore_case) {
    const bool by_name = pattern.starts_with("**/*") && pattern.find('/', 3) == nowhere;
    // Nearly every loader's glob is `**` or `*.extension`, and those need only the end of the address.
    if (const std::string_view end = by_name ? pattern.substr(pattern.ends_with("/**") ? 5 : 4) : std::string_view{};
        by_name && std::ranges::none_of(end, [](char letter) { return letter == '*' || letter == '?'; })) {
        const auto same = [&](char wanted, char letter) {
            return wanted == (ignore_case ? ascii_lower(letter) : letter);
        };
        return address.size() >= end.size() &&
               std::ranges::equal(end, address.substr(address.size() - end.size()), same);
    }
    return by_name ? name_matches(pattern.substr(3), file_name_of(address), ignore_case)
                   : path_matches(pattern, address, ignore_case);
}

/// Marks both ends, so that a piece of a pattern can say that it starts or ends the address.
std::string with_end_marks(std::string_view text) {
    return std::string{"\n/"}.append(text).append("\n");
}

/// The stretches between a plain form's wildcards. Each occurs in every address that matches, once that has end marks.
std::vector<std::string> plain_pieces(std::string_view pattern) {
    std::vector<std::string> pieces{{}};
    for (const char letter : with_end_marks(pattern)) {
        if (letter != '*' && letter != '?') {
            pieces.back() += letter;
        } else if (!pieces.back().empty()) {
            pieces.emplace_back();
        }
    }
    return pieces;
}

}  // namespace

Result<Glob> Glob::parse(std::string_view pattern, Case letter_case) {
    const auto refuse = [&](const char* why) {
        return Error{ErrorCode::invalid_argument, "the pattern \"" + std::string{pattern.substr(0, 200)} + "\" " + why};
    };
    if (pattern.empty()) return refuse("is empty");
    if (pattern.size() > max_address_size) return refuse("is longer than 4096 bytes");

    Glob glob;
    glob.ignore_case_ = letter_case == Case::ignored;
    std::vector<std::string> open{glob.ignore_case_ ? ascii_lower(pattern) : std::string{pattern}};
    std::ranges::replace(open[0], '\\', '/');
    for (std::size_t finished = 0; !open.empty();) {
        const std::string text = std::move(open.back());
        open.pop_back();
        const std::size_t left = text.rfind('{');
        if (left == nowhere) {
            if (!text.empty()) add_plain_forms(text, glob.alternatives_);
            ++finished;
            continue;
        }
        const std::size_t right = text.find('}', left);
        if (right == nowhere) return refuse("has a { that is not closed");
        for (std::size_t start = left + 1; start <= right;) {
            const std::size_t end = std::min(text.find(',', start), right);
            open.push_back(text.substr(0, left) + text.substr(start, end - start) + text.substr(right + 1));
            start = end + 1;
        }
        if (finished + open.size() > max_glob_alternatives) return refuse("has over 1024 alternatives");
    }
    return glob;
}

bool Glob::matches(std::string_view address) const noexcept {
    return std::ranges::any_of(
        alternatives_, [&](std::string_view pattern) { return alternative_matches(pattern, address, ignore_case_); });
}

std::string_view Glob::prefix() const noexcept {
    if (alternatives_.empty()) return {};
    std::string_view common = alternatives_[0];
    common = common.substr(0, common.find_first_of("*?"));
    for (const std::string& pattern : alternatives_) {
        common = {common.begin(), std::ranges::mismatch(common, pattern).in1};
    }
    return common;
}

GlobSet::GlobSet(std::span<const Glob> globs) : ignore_case_(!globs.empty() && globs[0].ignore_case_) {
    std::unordered_map<std::string, std::size_t> uses;
    for (std::uint32_t glob = 0; glob < globs.size(); ++glob) {
        for (const std::string& alternative : globs[glob].alternatives_) {
            for (std::string& piece : plain_pieces(alternative)) ++uses[std::move(piece)];
            entries_.push_back({{}, alternative, glob});
        }
    }
    const auto rarer_or_longer = [&](const std::string& left, const std::string& right) {
        return std::pair{uses[left], right.size()} < std::pair{uses[right], left.size()};
    };
    for (Entry& entry : entries_) {
        entry.piece = std::ranges::min(plain_pieces(entry.alternative), rarer_or_longer);
        first_bytes_.set(static_cast<unsigned char>(entry.piece[0]));
    }
    std::ranges::sort(entries_, {}, &Entry::piece);
}

std::vector<const GlobSet::Entry*> GlobSet::candidates_for(std::string_view address) const {
    std::vector<const Entry*> found;
    if (entries_.empty()) return found;
    const std::string text = with_end_marks(ignore_case_ ? ascii_lower(address) : address);
    for (std::size_t start = 0; start < text.size(); ++start) {
        if (!first_bytes_[static_cast<unsigned char>(text[start])]) continue;
        // The entries whose pieces start with the `length` bytes from `start`, and are longer.
        std::span<const Entry> open = entries_;
        for (std::size_t length = 0; !open.empty() && start + length < text.size(); ++length) {
            const auto next_byte = [&](const Entry& entry) { return static_cast<unsigned char>(entry.piece[length]); };
            const auto same =
                std::ranges::equal_range(open, static_cast<unsigned char>(text[start + length]), {}, next_byte);
            for (open = {same.begin(), same.end()}; !open.empty() && open[0].piece.size() == length + 1;) {
                found.push_back(open.data());
                open = open.subspan(1);
            }
        }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<std::uint32_t> GlobSet::matching(std::string_view address) const {
    std::vector<std::uint32_t> globs;
    for (const Entry* entry : candidates_for(address)) {
        if (alternative_matches(entry->alternative, address, ignore_case_)) globs.push_back(entry->glob);
    }
    std::ranges::sort(globs);
    globs.erase(std::unique(globs.begin(), globs.end()), globs.end());
    return globs;
}

}  // namespace larder::internal

#pragma once

#include <larder/core/source.hpp>

#include "core/address_parts.hpp"
#include "core/glob.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <string>
#include <vector>

// The one reader of `larder.remove`, for the build and the game.
namespace larder::internal {

constexpr std::uint64_t max_removal_list_size = std::uint64_t{1} << 20U;

/// Whether the address is a `larder.remove`, in any folder.
constexpr bool is_removal_list(std::string_view address) noexcept {
    return address.ends_with(removals_file_name) && file_name_of(address) == removals_file_name;
}

struct RemovalLines {
    std::vector<Glob> globs;
    /// For each glob: its line's number, and its text.
    std::vector<std::pair<std::size_t, std::string>> lines;
};

/// A line that is no glob is left out, with a warning that names `file`.
inline RemovalLines parse_removal_list(std::string_view bytes, const std::string& file, std::vector<Error>& warnings) {
    constexpr std::size_t most_warnings = 10;
    constexpr std::string_view blanks = " \t";
    const std::string decoded = decode_text(bytes);
    RemovalLines list;
    std::size_t number = 1;
    std::size_t bad_lines = 0;
    for (std::string_view text = decoded; !text.empty(); ++number) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
        line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
        line = line.substr(0, line.find_last_not_of(blanks) + 1);
        if (line.empty() || line.starts_with('#')) continue;
        if (Result<Glob> glob = Glob::parse(line, Glob::Case::ignored)) {
            list.globs.push_back(*std::move(glob));
            list.lines.emplace_back(number, line);
        } else if (++bad_lines <= most_warnings) {
            warnings.emplace_back(ErrorCode::invalid_content,
                                  "line " + std::to_string(number) + " is ignored: " + glob.error().message(), file);
        }
    }
    return list;
}

}  // namespace larder::internal

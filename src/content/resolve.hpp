#pragma once

#include "content/file_index.hpp"
#include "content/findings.hpp"
#include "content/pattern_set.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>

// From a reference to a file. Nothing here looks at the disk, only at the index.
namespace larder::internal {

/// A file that holds references, and what they are resolved against.
struct Referrer {
    const FileIndex& index;
    const PatternSet& excluded;
    const GlobSet& removed;  ///< From the base.
    std::uint32_t file;
    std::span<const std::string> search{};  ///< The further folders that its `[[scan]]` names.
    EdgeKind kind_of_strings = EdgeKind::link;

    const std::string& address() const { return index[file].address; }
};

/// The file that the format's own rule, or a search folder, gives.
std::optional<std::uint32_t> find_by_own_rule(const Referrer& from, std::string_view written, PathRule rule);

/// Whether `written`, taken from the referrer's folder, is a folder that holds content, or one above the root.
bool names_a_folder(const Referrer& from, std::string_view written);

struct Recovery {
    std::optional<std::uint32_t> file{};
    std::string problem{};       ///< A sentence that starts with the reference in quotes.
    bool by_name_alone = false;  ///< `file` is not at any place that the reference spells.
};

/// For a reference that its own rule fails: the file that it plainly means, if any. `partners` are the names that it
/// would have if it had been renamed together with the referrer.
Recovery recover_reference(const Referrer& from, std::string_view written, PathRule rule,
                           std::span<const std::string> partners = {});

/// `Edge::expected` for a reference that its own rule fails. Where the rule looks in several places, it is the first
/// whose folder holds content.
std::string expected_address(const Referrer& from, std::string_view written, PathRule rule);

/// `address`, or nothing if that is where `written` leads when it is read as a plain path from the file `from`.
std::string unless_plain_reading(std::string address, std::string_view from, std::string_view written);

/// What a stale reference in the file `from` may have meant: its namesakes, or else what has its name but for the
/// extension. At most `most`.
FileNumbers likely_meanings(const FileIndex& index, std::string_view from, std::string_view written, std::size_t most);

/// Such as `"a", "b" or "c"`, with `last` for the "or". Past the fifth it says "another".
std::string quoted_addresses(const FileIndex& index, const FileNumbers& files, std::string_view last = "or");

}  // namespace larder::internal

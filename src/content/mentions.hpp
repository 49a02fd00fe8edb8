#pragma once

#include "content/resolve.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

// From the strings of a file whose format is not known to the files that they name.
namespace larder::internal {

struct Mention {
    std::uint32_t file = 0;
    std::string_view written;  ///< The part of the string that names it.
};

/// The file that the string names: beside the referrer, from the root or in a search folder. For a loose string that is
/// the longest run of its last words that names one.
std::optional<Mention> find_mention(const Referrer& from, const FoundString& found);

/// The files that a string which names none may still stand for, if the game looks in folders that nothing tells of.
FileNumbers namesakes_of_mention(const FileIndex& index, const FoundString& found);

}  // namespace larder::internal

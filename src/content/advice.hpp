#pragma once

#include "content/file_index.hpp"

#include <string>
#include <string_view>
#include <vector>

// What can be said of content from its addresses alone, as of a pack.
namespace larder::internal {

/// Whether the name is neither that of a format which a built-in scanner reads whole, nor that of a picture, a sound or
/// the like. True for `.json` and `.xml`, which are read only if their content is recognised.
bool may_hold_unread_references(std::string_view address);

/// Says what stale references may have meant. Any thread.
class Advisor {
public:
    explicit Advisor(std::vector<std::string> addresses);

    /// The candidates that a build's warning gives for `reference` in the file `from`: at most five addresses.
    std::vector<std::string> meant_by(std::string_view from, std::string_view reference) const;

private:
    std::vector<ContentFile> files_;
    FileIndex index_;
};

}  // namespace larder::internal

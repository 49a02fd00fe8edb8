#pragma once

#include "content/survey.hpp"

#include <span>
#include <string>
#include <vector>

namespace larder::internal {

/// A file that was added, changed or removed.
struct FileChange {
    ContentFile file;  ///< As it is now, or as it was if it has been removed.
    bool removed = false;
};

/// How `after` differs from `before`. All three are sorted by address.
std::vector<FileChange> compare_listings(std::span<const ContentFile* const> before, std::vector<ContentFile> after);

/// `files` with `changes` made. All three are sorted by address.
std::vector<ContentFile> apply_changes(std::span<const ContentFile> files, std::span<const FileChange> changes);

/// Tells saved files from those that are still being written. A change counts once two looks in a row agree on it,
/// each file on its own, so a log that never rests holds nothing else back.
class Settler {
public:
    /// Takes the changes that the next look has found, sorted by address, and gives those that now count.
    std::vector<FileChange> observe(std::vector<FileChange> changes);

    /// The changes that the next look must confirm, sorted by address.
    const std::vector<FileChange>& unsettled() const noexcept { return unsettled_; }

private:
    std::vector<FileChange> unsettled_;
};

}  // namespace larder::internal

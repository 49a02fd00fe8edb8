#pragma once

#include "content/survey.hpp"

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace larder::internal {

using FileNumbers = std::vector<std::uint32_t>;

/// Finds files by address, and by near misses. Any thread.
class FileIndex {
public:
    /// `files` are sorted by address, and outlive the index.
    explicit FileIndex(std::span<const ContentFile> files);

    const ContentFile& operator[](std::uint32_t number) const { return files_[number]; }
    std::uint32_t size() const noexcept { return static_cast<std::uint32_t>(files_.size()); }

    std::optional<std::uint32_t> find(std::string_view address) const;

    /// Ignores letter case and Unicode form.
    std::optional<std::uint32_t> find_folded(std::string_view address) const;

    /// Up to `limit` of the files whose addresses share the most trailing names with `path`, ignoring letter case and
    /// Unicode form. At least the file name is shared.
    FileNumbers sharing_tail(std::string_view path, std::size_t limit) const;

    /// Whether some file has the same extension, in any letter case. False for a path with none.
    bool has_extension_of(std::string_view path) const;

    /// Whether some file lies in it, at any depth. The root is the empty string.
    bool has_folder(std::string_view folder) const;

    std::span<const ContentFile> starting_with(std::string_view prefix) const;

private:
    struct Tail {
        std::string key;  ///< "c.png/b/a/" for "A/b/c.png".
        std::uint32_t file;
    };

    /// Built on first use, since clean content never asks.
    const std::vector<Tail>& tails() const;

    std::span<const ContentFile> files_;
    FileNumbers slots_;  ///< A hash table of file numbers plus one.
    mutable std::once_flag tails_built_;
    mutable std::vector<Tail> tails_;
    mutable std::once_flag extensions_built_;
    mutable std::unordered_set<std::string> extensions_;
};

}  // namespace larder::internal

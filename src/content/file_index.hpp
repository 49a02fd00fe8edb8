#pragma once

#include "content/survey.hpp"

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

using FileNumbers = std::vector<std::uint32_t>;

/// Finds files by address, by pattern, and by near misses. Any thread.
class FileIndex {
public:
    /// `files` are sorted by address, and outlive the index.
    explicit FileIndex(std::span<const ContentFile> files);

    const ContentFile& operator[](std::uint32_t number) const { return files_[number]; }

    std::optional<std::uint32_t> find(std::string_view address) const;

    /// Ignores letter case and Unicode form.
    std::optional<std::uint32_t> find_folded(std::string_view address) const;

    /// Up to `limit` of the files whose addresses share the most trailing names with `path`, ignoring letter case and
    /// Unicode form. At least the file name is shared.
    FileNumbers sharing_tail(std::string_view path, std::size_t limit) const;

    /// Ascending.
    FileNumbers matching(const ConfigPattern& pattern) const;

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
};

}  // namespace larder::internal

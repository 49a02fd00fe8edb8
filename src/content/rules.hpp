#pragma once

#include "content/selection.hpp"

#include <cstdint>
#include <vector>

namespace larder::internal {

/// The `[[rule]]` tables, applied to a folder's files. Any thread.
class Rules {
public:
    /// `index` must outlive it. A rule's targets get no warnings if all the files that it is from are in `may_miss`.
    Rules(const ContentConfig& config, const FileIndex& index, const Selection& may_miss, std::vector<Error>& warnings);

    /// `allowed` is given to the stale ones.
    std::vector<Edge> edges_from(std::uint32_t file, bool allowed) const;

private:
    void add_edges(std::uint32_t file, std::uint32_t rule, bool allowed, std::vector<Edge>& edges) const;

    const FileIndex& index_;
    Selection from_;
    Selection targets_;  ///< Two lists for each rule: its needs, and its links.
};

}  // namespace larder::internal

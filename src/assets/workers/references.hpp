#pragma once

#include "assets/mounts/setup.hpp"

#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::assets {

/// A file that an asset depends on without needing it, and the mount that had it; no mount if it was missing.
struct FileSeen {
    std::string address;
    MountId mount{};
};

/// Where the references in one file lead, given all the mounts.
///
/// A source resolves an edge among its own files. If it found nothing, or had to guess, the address as written wins
/// when any mount has it. Under a prefix, that address is tried with the prefix and then without.
class References {
public:
    /// The arguments must outlive it. It adds to `seen` each file whose coming or going would change an answer.
    References(const Setup& setup, const Found& from, std::vector<FileSeen>& seen) noexcept
        : setup_(setup), from_(from), seen_(seen) {}

    /// Asks the source. Blocks.
    Result<void> read_edges();

    const std::vector<Edge>& edges() const noexcept { return edges_; }

    /// The file that a reference names; empty if its edge is stale. May block.
    Result<std::string> file_of(std::string_view reference);

    /// The part of `file` that the reference names if a loader serves it as `type`, and otherwise `file`.
    std::string with_part(std::string file, std::string_view reference, TypeId type) const;

    /// Every address that `file_of` and `with_part` could give, the likeliest first. Never blocks.
    std::vector<std::string> candidates(std::string_view reference, TypeId type) const;

private:
    using Index = std::unordered_map<std::string_view, const Edge*>;

    const Edge* edge_for(std::string_view reference) const;
    std::string own_address() const;
    std::string place(const std::string& own, EdgeKind kind);
    std::string first_present(const std::string& own, EdgeKind kind);
    bool is_present(const std::string& address, EdgeKind kind);

    const Setup& setup_;
    const Found& from_;
    std::vector<FileSeen>& seen_;
    std::vector<Edge> edges_;
    mutable std::unique_ptr<Index> by_reference_;
};

}  // namespace larder::internal::assets

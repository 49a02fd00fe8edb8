#pragma once

#include <larder/content/codec.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace larder::internal {

/// Sets of the named bundles, or owners, that want a file. Equal sets have equal ids, and sets that are nearly equal
/// share nearly all their memory: each is a binary trie over the owners' numbers, whose nodes are made only once.
class OwnerSets {
public:
    using Id = std::uint32_t;
    static constexpr Id nobody = 0;

    struct Owner {
        std::string name;
        std::optional<Codec> codec{};
        bool on_demand = false;
    };

    /// Of owners with one name, the first counts.
    explicit OwnerSets(std::vector<Owner> owners);

    /// The set of that one owner, which must have been given.
    Id only(std::string_view name) const;
    Id unite(Id left, Id right);

    std::uint32_t size_of(Id set) const { return nodes_[set].size; }

    /// The one that all its owners name, if there is one.
    std::optional<Codec> codec_of(Id set) const { return nodes_[set].codec; }

    /// Whether all its owners are.
    bool is_on_demand(Id set) const { return nodes_[set].on_demand; }

    /// Sorted, and no more than the first `most`.
    std::vector<std::string_view> names_in(Id set, std::size_t most) const;

    /// A hash of its owners' names that takes no time to get.
    std::uint64_t digest_of_names(Id set) const { return nodes_[set].digest; }

    /// One more than the largest id.
    std::size_t id_count() const noexcept { return nodes_.size(); }

private:
    struct Node {
        std::uint32_t first = 0;  ///< Its lowest owner.
        std::uint32_t bit = 0;    ///< The highest in which its owners differ; `high` has those with it set.
        Id low = nobody;
        Id high = nobody;
        std::uint32_t size = 0;
        std::optional<Codec> codec{};
        bool on_demand = false;
        std::uint64_t digest = 0;
    };

    Id join(Id low, Id high);

    std::vector<Owner> owners_;  ///< Sorted by name. The set of owner `n` alone is `n + 1`.
    std::vector<Node> nodes_{1};
    std::unordered_map<std::uint64_t, Id> unions_;  ///< By the two ids, so also each node by its halves.
};

}  // namespace larder::internal

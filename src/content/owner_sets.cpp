#include "content/owner_sets.hpp"

#include "content/digest.hpp"

#include <algorithm>
#include <bit>

namespace larder::internal {
namespace {

std::uint64_t key_of_pair(std::uint32_t one, std::uint32_t other) {
    return std::uint64_t{std::min(one, other)} << 32U | std::max(one, other);
}

}  // namespace

OwnerSets::OwnerSets(std::vector<Owner> owners) : owners_(std::move(owners)) {
    std::ranges::stable_sort(owners_, {}, &Owner::name);
    owners_.erase(std::ranges::unique(owners_, {}, &Owner::name).begin(), owners_.end());
    for (std::uint32_t owner = 0; owner < owners_.size(); ++owner) {
        nodes_.push_back({.first = owner,
                          .size = 1,
                          .codec = owners_[owner].codec,
                          .on_demand = owners_[owner].on_demand,
                          .digest = digest_of(owners_[owner].name)});
    }
}

OwnerSets::Id OwnerSets::only(std::string_view name) const {
    const auto name_of = [](const Owner& owner) { return std::string_view{owner.name}; };
    return static_cast<Id>(std::ranges::lower_bound(owners_, name, {}, name_of) - owners_.begin()) + 1;
}

OwnerSets::Id OwnerSets::unite(Id left, Id right) {
    if (left == right || right == nobody) return left;
    if (left == nobody) return right;
    if (const auto known = unions_.find(key_of_pair(left, right)); known != unions_.end()) return known->second;
    if (nodes_[left].bit < nodes_[right].bit) std::swap(left, right);
    const Node wide = nodes_[left];
    const Node narrow = nodes_[right];
    Id united = nobody;
    if (wide.bit == 0 || (wide.first ^ narrow.first) / 2 >= wide.bit) {
        united = wide.first < narrow.first ? join(left, right) : join(right, left);
    } else if (wide.bit == narrow.bit) {
        const Id low = unite(wide.low, narrow.low);
        united = join(low, unite(wide.high, narrow.high));
    } else if ((narrow.first & wide.bit) == 0) {
        united = join(unite(wide.low, right), wide.high);
    } else {
        united = join(wide.low, unite(wide.high, right));
    }
    unions_.emplace(key_of_pair(left, right), united);
    return united;
}

OwnerSets::Id OwnerSets::join(Id low, Id high) {
    const auto [found, fresh] = unions_.try_emplace(key_of_pair(low, high), static_cast<Id>(nodes_.size()));
    if (!fresh) return found->second;
    const Node one = nodes_[low];
    const Node other = nodes_[high];
    nodes_.push_back({one.first, std::bit_floor(one.first ^ other.first), low, high, one.size + other.size,
                      one.codec == other.codec ? one.codec : std::nullopt, one.on_demand && other.on_demand,
                      one.digest + other.digest});
    return found->second;
}

std::vector<std::string_view> OwnerSets::names_in(Id set, std::size_t most) const {
    std::vector<std::string_view> names;
    for (std::vector<Id> open{set}; !open.empty() && names.size() < most;) {
        const Node& node = nodes_[open.back()];
        open.pop_back();
        if (node.size == 1) names.emplace_back(owners_[node.first].name);
        if (node.size > 1) open.insert(open.end(), {node.high, node.low});
    }
    return names;
}

}  // namespace larder::internal

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace larder::internal::assets {

inline std::uint32_t hash_address(std::string_view address) noexcept {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(address));
}

/// A hash table of nodes that have `hash` and `next_in_bucket`, and that it does not own. Its shards grow one at a
/// time, so that no insertion rehashes more than a 256th of the nodes.
template <class Node>
class AddressTable {
public:
    bool empty() const noexcept { return size_ == 0; }

    /// The first node with that hash that `accept` takes, or null.
    template <class Accept>
    Node* find(std::uint32_t hash, Accept accept) const {
        const Shard& shard = shards_[hash % shard_count];
        if (shard.size == 0) return nullptr;
        for (Node* node = shard.buckets[shard.index(hash)]; node != nullptr; node = node->next_in_bucket) {
            if (node->hash == hash && accept(*node)) return node;
        }
        return nullptr;
    }

    void insert(Node& node) {
        Shard& shard = shards_[node.hash % shard_count];
        if (shard.size == shard.buckets.size()) shard.grow();
        shard.chain(node);
        ++shard.size;
        ++size_;
    }

    void remove(Node& node) noexcept {
        Shard& shard = shards_[node.hash % shard_count];
        Node** place = &shard.buckets[shard.index(node.hash)];
        while (*place != &node) place = &(*place)->next_in_bucket;
        *place = node.next_in_bucket;
        --shard.size;
        --size_;
    }

    std::vector<Node*> all() const {
        std::vector<Node*> nodes;
        nodes.reserve(size_);
        for (const Shard& shard : shards_) {
            for (Node* node : shard.buckets) {
                for (; node != nullptr; node = node->next_in_bucket) nodes.push_back(node);
            }
        }
        return nodes;
    }

private:
    static constexpr std::uint32_t shard_count = 256;

    struct Shard {
        std::size_t index(std::uint32_t hash) const noexcept { return hash / shard_count & (buckets.size() - 1); }

        void chain(Node& node) noexcept {
            Node*& head = buckets[index(node.hash)];
            node.next_in_bucket = head;
            head = &node;
        }

        void grow() {
            std::vector<Node*> old(buckets.empty() ? 4 : buckets.size() * 2);
            old.swap(buckets);
            for (Node* node : old) {
                while (node != nullptr) {
                    Node* next = node->next_in_bucket;
                    chain(*node);
                    node = next;
                }
            }
        }

        std::vector<Node*> buckets;
        std::size_t size = 0;
    };

    std::array<Shard, shard_count> shards_;
    std::size_t size_ = 0;
};

}  // namespace larder::internal::assets

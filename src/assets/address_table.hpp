#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace larder::internal::assets {

/// One multiplication a word, and inline, since every request hashes its address.
inline std::uint32_t hash_address(std::string_view address) noexcept {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    const auto mix = [](std::uint64_t hash, std::uint64_t word) {
        hash = (hash ^ word) * odd;
        return hash ^ (hash >> 32U);
    };
    std::uint64_t hash = address.size() * odd;
    std::uint64_t word = 0;
    if (address.size() < sizeof word) {
        for (const char letter : address) word = word << 8U | static_cast<unsigned char>(letter);
    } else {
        const std::size_t last = address.size() - sizeof word;
        for (std::size_t at = 0; at < last; at += sizeof word) {
            std::memcpy(&word, address.data() + at, sizeof word);
            hash = mix(hash, word);
        }
        std::memcpy(&word, address.data() + last, sizeof word);
    }
    return static_cast<std::uint32_t>(mix(hash, word) * odd >> 32U);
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
        if (2 * shard.size >= shard.buckets.size()) shard.grow();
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

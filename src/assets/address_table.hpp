#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

namespace larder::internal::assets {

// Every request hashes and compares its address, so both go a word at a time with no call. The last word overlaps.
constexpr std::size_t word_size = sizeof(std::uint64_t);

inline std::uint64_t word_at(std::string_view text, std::size_t offset) noexcept {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, word_size);
    return word;
}

inline std::uint32_t hash_address(std::string_view address) noexcept {
    constexpr std::uint64_t odd = 0x9e3779b97f4a7c15U;
    const auto scramble = [](std::uint64_t word) { return std::rotl(word * odd, 29); };
    std::uint64_t hash = address.size();
    if (address.size() < word_size) {
        for (const char letter : address) hash = hash << 8U | static_cast<unsigned char>(letter);
    } else {
        const std::size_t last = address.size() - word_size;
        for (std::size_t at = 0; at < last; at += word_size) hash = scramble(hash ^ word_at(address, at));
        hash ^= word_at(address, last);
    }
    return static_cast<std::uint32_t>(scramble(hash) * odd >> 32U);
}

inline bool same_address(std::string_view left, std::string_view right) noexcept {
    if (left.size() != right.size()) return false;
    if (left.size() < word_size) return left == right;
    const std::size_t last = left.size() - word_size;
    std::uint64_t difference = word_at(left, last) ^ word_at(right, last);
    for (std::size_t at = 0; at < last; at += word_size) difference |= word_at(left, at) ^ word_at(right, at);
    return difference == 0;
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

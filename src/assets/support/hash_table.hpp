#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace larder::internal::assets {

/// A table of nodes that have a `hash`, and that it does not own. It uses linear hashing: an insertion splits at most
/// one bucket, so growing never stalls a frame. A bucket is one cache line that holds its nodes' hashes too, so a
/// search or a split touches no node that it does not want.
template <class Node>
class HashTable {
public:
    bool empty() const noexcept { return size_ == 0; }
    std::size_t size() const noexcept { return size_; }

    /// A node with that hash that `accept` takes, or null.
    template <class Accept>
    Node* find(std::uint32_t hash, Accept accept) const {
        if (size_ == 0) return nullptr;
        for (const Bucket* bucket = &bucket_for(hash); bucket != nullptr; bucket = after(*bucket)) {
            for (unsigned slots = bucket->slots_with(hash); slots != 0; slots &= slots - 1) {
                Node* node = bucket->nodes[std::countr_zero(slots)];
                if (node != nullptr && accept(*node)) return node;
            }
        }
        return nullptr;
    }

    void insert(Node& node) {
        // In a table that fits the cache, the cost of a search is the chance that it must go on to an overflow.
        const std::size_t nodes_in_a_bucket = buckets_.size() < 4096 ? 1 : 3;
        if (buckets_.size() == 0) buckets_.add();
        if (size_ >= nodes_in_a_bucket * buckets_.size()) split_one();
        put(node.hash, &node);
        ++size_;
    }

    void remove(Node& node) noexcept {
        Bucket* previous = nullptr;
        Bucket* bucket = &bucket_for(node.hash);
        while (bucket->slot_of(&node) == width) previous = std::exchange(bucket, after(*bucket));
        bucket->nodes[bucket->slot_of(&node)] = nullptr;
        --size_;
        if (previous != nullptr && bucket->nodes == Bucket{}.nodes)
            recycle(std::exchange(previous->next, bucket->next));
    }

    /// False past the last bucket. A split moves nodes only to a later one, so a walk that is spread over many calls
    /// meets every node that stays in the table.
    template <class Visit>
    bool visit_bucket(std::size_t index, Visit visit) const {
        if (index >= buckets_.size()) return false;
        for (const Bucket* bucket = &buckets_[index]; bucket != nullptr; bucket = after(*bucket)) {
            for (Node* node : bucket->nodes) {
                if (node != nullptr) visit(*node);
            }
        }
        return true;
    }

    std::vector<Node*> all() const {
        std::vector<Node*> nodes;
        nodes.reserve(size_);
        for (std::size_t index = 0; visit_bucket(index, [&](Node& node) { nodes.push_back(&node); });) ++index;
        return nodes;
    }

private:
    static constexpr std::size_t width = 5;

    struct alignas(64) Bucket {
        /// A bit for each slot. There is no branch, since none could be predicted.
        unsigned slots_with(std::uint32_t hash) const noexcept {
            const auto bit = [&](unsigned slot) { return static_cast<unsigned>(hashes[slot] == hash) << slot; };
            return bit(0) | bit(1) | bit(2) | bit(3) | bit(4);
        }

        /// `width` if it is not here.
        std::size_t slot_of(const Node* node) const noexcept {
            return static_cast<std::size_t>(std::find(nodes.begin(), nodes.end(), node) - nodes.begin());
        }

        std::array<Node*, width> nodes{};  ///< Null in a free slot.
        std::array<std::uint32_t, width> hashes{};
        std::uint32_t next = 0;  ///< Its overflow, counted from one.
    };

    /// Grows without moving any. Each block is twice the last, up to 1 MiB, and is not touched until it is used.
    class Buckets {
    public:
        std::size_t size() const noexcept { return size_; }

        Bucket& operator[](std::size_t index) const noexcept {
            const std::size_t place = index + smallest_block;
            if (place >= largest_block)
                return blocks_[doublings - 1 + place / largest_block].get()[place % largest_block];
            const auto block = static_cast<unsigned>(std::bit_width(place / smallest_block)) - 1;
            return blocks_[block].get()[place - (smallest_block << block)];
        }

        void add() {
            if (const std::size_t place = size_ + smallest_block;
                std::has_single_bit(place) || place % largest_block == 0) {
                blocks_.reserve(std::bit_ceil(blocks_.size() + doublings));
                const std::size_t bytes = std::min(place, largest_block) * sizeof(Bucket);
                blocks_.emplace_back(static_cast<Bucket*>(::operator new(bytes, alignment)));
            }
            std::construct_at(&(*this)[size_++]);
        }

    private:
        static constexpr std::size_t smallest_block = 16;
        static constexpr std::size_t doublings = 10;
        static constexpr std::size_t largest_block = smallest_block << doublings;
        static constexpr std::align_val_t alignment{alignof(Bucket)};

        struct Free {
            void operator()(Bucket* block) const noexcept { ::operator delete(block, alignment); }
        };

        std::vector<std::unique_ptr<Bucket, Free>> blocks_;
        std::size_t size_ = 0;
    };

    // A bucket of the upper half that does not exist yet is still part of its twin in the lower half.
    Bucket& bucket_for(std::uint32_t hash) const noexcept {
        const std::size_t index = hash & (2 * half_ - 1);
        return buckets_[index - half_ * static_cast<std::size_t>(index >= buckets_.size())];
    }

    Bucket* after(const Bucket& bucket) const noexcept {
        return bucket.next != 0 ? &overflow_[bucket.next - 1] : nullptr;
    }

    // Only the first two of a chain are tried, so that many nodes with one hash cost no more.
    void put(std::uint32_t hash, Node* node) {
        Bucket& first = bucket_for(hash);
        Bucket* bucket = first.slot_of(nullptr) < width ? &first : after(first);
        if (bucket == nullptr || bucket->slot_of(nullptr) == width) bucket = &add_overflow(first);
        const std::size_t slot = bucket->slot_of(nullptr);
        bucket->nodes[slot] = node;
        bucket->hashes[slot] = hash;
    }

    Bucket& add_overflow(Bucket& first) {
        if (first_free_ == 0) {
            overflow_.add();
            first_free_ = static_cast<std::uint32_t>(overflow_.size());
        }
        Bucket& added = overflow_[first_free_ - 1];
        first_free_ = std::exchange(added.next, std::exchange(first.next, first_free_));
        return added;
    }

    void recycle(std::uint32_t number) noexcept {
        overflow_[number - 1] = {.next = std::exchange(first_free_, number)};
    }

    void split_one() {
        if (buckets_.size() == 2 * half_) half_ *= 2;
        buckets_.add();
        Bucket moving = std::exchange(buckets_[buckets_.size() - 1 - half_], {});
        while (true) {
            for (std::size_t slot = 0; slot < width; ++slot) {
                if (moving.nodes[slot] != nullptr) put(moving.hashes[slot], moving.nodes[slot]);
            }
            const std::uint32_t next = moving.next;
            if (next == 0) return;
            moving = overflow_[next - 1];
            recycle(next);
        }
    }

    Buckets buckets_;
    Buckets overflow_;
    std::uint32_t first_free_ = 0;  ///< In `overflow_`, counted from one. The rest follow by `next`.
    std::size_t half_ = 1;          ///< A power of two; there are from this to twice this many buckets.
    std::size_t size_ = 0;
};

}  // namespace larder::internal::assets

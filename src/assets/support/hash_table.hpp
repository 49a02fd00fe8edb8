#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace larder::internal::assets {

/// A table of nodes that have `hash` and `next_in_bucket`, and that it does not own. It uses linear hashing: an
/// insertion splits at most two buckets, so growing never stalls a frame.
template <class Node>
class HashTable {
public:
    bool empty() const noexcept { return size_ == 0; }
    std::size_t size() const noexcept { return size_; }

    /// The first node with that hash that `accept` takes, or null.
    template <class Accept>
    Node* find(std::uint32_t hash, Accept accept) const {
        if (size_ == 0) return nullptr;
        for (Node* node = bucket_for(hash); node != nullptr; node = node->next_in_bucket) {
            if (node->hash == hash && accept(*node)) return node;
        }
        return nullptr;
    }

    void insert(Node& node) {
        if (segments_.empty()) segments_.push_back(std::make_unique<Segment>());
        while (2 * size_ > buckets_) split_one();
        chain(node);
        ++size_;
    }

    void remove(Node& node) noexcept {
        Node** place = &bucket_for(node.hash);
        while (*place != &node) place = &(*place)->next_in_bucket;
        *place = node.next_in_bucket;
        --size_;
    }

    /// False past the last bucket. A split moves nodes only to a later one, so a walk that is spread over many calls
    /// meets every node that stays in the table.
    template <class Visit>
    bool visit_bucket(std::size_t index, Visit visit) const {
        if (segments_.empty() || index >= buckets_) return false;
        for (Node* node = bucket(index); node != nullptr; node = node->next_in_bucket) visit(*node);
        return true;
    }

    std::vector<Node*> all() const {
        std::vector<Node*> nodes;
        nodes.reserve(size_);
        for (const auto& segment : segments_) {
            for (Node* node : *segment) {
                for (; node != nullptr; node = node->next_in_bucket) nodes.push_back(node);
            }
        }
        return nodes;
    }

private:
    static constexpr std::size_t segment_size = 512;
    using Segment = std::array<Node*, segment_size>;

    Node*& bucket(std::size_t index) const noexcept { return (*segments_[index / segment_size])[index % segment_size]; }

    // A bucket of the upper half that does not exist yet is still part of its twin in the lower half.
    Node*& bucket_for(std::uint32_t hash) const noexcept {
        const std::size_t index = hash & (2 * half_ - 1);
        return bucket(index - half_ * static_cast<std::size_t>(index >= buckets_));
    }

    void chain(Node& node) noexcept { node.next_in_bucket = std::exchange(bucket_for(node.hash), &node); }

    void split_one() {
        if (buckets_ == 2 * half_) half_ = buckets_;
        if (buckets_ % segment_size == 0) segments_.push_back(std::make_unique<Segment>());
        Node* node = std::exchange(bucket(buckets_ - half_), nullptr);
        ++buckets_;
        while (node != nullptr) chain(*std::exchange(node, node->next_in_bucket));
    }

    std::vector<std::unique_ptr<Segment>> segments_;
    std::size_t buckets_ = segment_size;
    std::size_t half_ = segment_size;  ///< A power of two; `buckets_` is from this to twice this.
    std::size_t size_ = 0;
};

}  // namespace larder::internal::assets

#pragma once

#include <cstddef>

namespace larder::internal::assets {

struct ListNode {
    ListNode* previous = nullptr;
    ListNode* next = nullptr;
};

/// A queue of items that derive from `ListNode`, each in one list at a time. It owns none and never allocates.
template <class Item>
class List {
public:
    List() noexcept = default;
    List(const List&) = delete;
    List& operator=(const List&) = delete;

    bool empty() const noexcept { return size_ == 0; }
    std::size_t size() const noexcept { return size_; }
    Item* front() const noexcept { return empty() ? nullptr : static_cast<Item*>(end_.next); }
    Item* back() const noexcept { return empty() ? nullptr : static_cast<Item*>(end_.previous); }

    /// Null for the first.
    Item* before(const Item& item) const noexcept {
        ListNode* node = static_cast<const ListNode&>(item).previous;
        return node == &end_ ? nullptr : static_cast<Item*>(node);
    }

    void push_back(Item& item) noexcept { insert_before(end_, item); }
    void push_front(Item& item) noexcept { insert_before(*end_.next, item); }

    void remove(Item& item) noexcept {
        ListNode& node = item;
        node.previous->next = node.next;
        node.next->previous = node.previous;
        --size_;
    }

    Item* pop_front() noexcept {
        Item* item = front();
        if (item != nullptr) remove(*item);
        return item;
    }

    /// Moves all of `other` to the back, in constant time.
    void append(List& other) noexcept {
        if (other.empty()) return;
        other.end_.next->previous = end_.previous;
        end_.previous->next = other.end_.next;
        other.end_.previous->next = &end_;
        end_.previous = other.end_.previous;
        size_ += other.size_;
        other.end_ = {&other.end_, &other.end_};
        other.size_ = 0;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (ListNode* node = end_.next; node != &end_; node = node->next) visit(*static_cast<Item*>(node));
    }

private:
    void insert_before(ListNode& place, ListNode& node) noexcept {
        node = {place.previous, &place};
        place.previous->next = &node;
        place.previous = &node;
        ++size_;
    }

    ListNode end_{&end_, &end_};
    std::size_t size_ = 0;
};

}  // namespace larder::internal::assets

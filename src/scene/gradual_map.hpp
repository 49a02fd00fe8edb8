#pragma once

#include <functional>
#include <initializer_list>
#include <unordered_map>
#include <utility>

namespace larder::internal::scene {

/// A hash table of pointers that never rehashes all at once: when it is full it starts a larger one, and each insertion
/// moves two entries across. Games spawn in volleys, so it tries the entry that it found last before it hashes.
template <class Key, class Value, class Hash = std::hash<Key>>
class GradualMap {
public:
    /// Null if it is not there.
    template <class Lookup>
    Value* find(const Lookup& key) const noexcept {
        if (last_found_ != nullptr && last_found_->first == key) return last_found_->second;
        for (const Table* table : {&table_, &outgrown_}) {
            if (const auto found = table->find(key); found != table->end()) {
                last_found_ = &*found;
                return found->second;
            }
        }
        return nullptr;
    }

    /// The key must be new.
    void insert(Key key, Value* value) {
        last_found_ = nullptr;
        if (outgrown_.empty() && table_.size() >= few_entries && table_.size() + 1 >= table_.bucket_count()) {
            outgrown_ = std::exchange(table_, {});
            table_.reserve(2 * outgrown_.size() + 2);
        }
        for (int moved = 0; moved < 2 && !outgrown_.empty(); ++moved)
            table_.insert(outgrown_.extract(outgrown_.begin()));
        table_.emplace(std::move(key), value);
    }

    void erase(const Key& key) {
        last_found_ = nullptr;
        if (table_.erase(key) == 0) outgrown_.erase(key);
    }

private:
    using Table = std::unordered_map<Key, Value*, Hash, std::equal_to<>>;

    /// Below this, a rehash takes no time worth spreading.
    static constexpr std::size_t few_entries = 256;

    Table table_;
    Table outgrown_;
    mutable const typename Table::value_type* last_found_ = nullptr;
};

}  // namespace larder::internal::scene

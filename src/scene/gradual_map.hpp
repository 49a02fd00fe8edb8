#pragma once

#include <functional>
#include <unordered_map>
#include <utility>

namespace larder::internal::scene {

/// A hash table of pointers that never rehashes all at once: when it is full it starts a larger one, and each insertion
/// moves two entries across.
template <class Key, class Value, class Hash = std::hash<Key>>
class GradualMap {
public:
    /// Null if it is not there.
    template <class Lookup>
    Value* find(const Lookup& key) const noexcept {
        if (const auto found = table_.find(key); found != table_.end()) return found->second;
        const auto found = outgrown_.find(key);
        return found != outgrown_.end() ? found->second : nullptr;
    }

    /// The key must be new.
    void insert(Key key, Value* value) {
        if (outgrown_.empty() && table_.size() >= few_entries && table_.size() + 1 >= table_.bucket_count()) {
            outgrown_ = std::exchange(table_, {});
            table_.reserve(2 * outgrown_.size() + 2);
        }
        for (int moved = 0; moved < 2 && !outgrown_.empty(); ++moved)
            table_.insert(outgrown_.extract(outgrown_.begin()));
        table_.emplace(std::move(key), value);
    }

    void erase(const Key& key) {
        if (table_.erase(key) == 0) outgrown_.erase(key);
    }

private:
    using Table = std::unordered_map<Key, Value*, Hash, std::equal_to<>>;

    /// Below this, a rehash takes no time worth spreading.
    static constexpr std::size_t few_entries = 256;

    Table table_;
    Table outgrown_;
};

}  // namespace larder::internal::scene

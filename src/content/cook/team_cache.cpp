#include "content/cook/team_cache.hpp"

#include <larder/core/guarded.hpp>

#include <algorithm>

namespace larder::internal::cook {

GuardedTeamCache::GuardedTeamCache(std::shared_ptr<TeamCache> store, std::function<void(const Error&)> warn)
    : store_(std::move(store)), warn_(std::move(warn)), may_get_(store_ != nullptr), may_put_(store_ != nullptr) {}

std::optional<EntryHead> GuardedTeamCache::get(const Hash& key, std::vector<Bytes>& products) {
    if (!may_get_) return {};
    // The store stays in use, so that the entry is replaced.
    const auto pass_over_damage = [&] {
        warn_once(ErrorCode::corrupt,
                  "this cache gave a damaged entry, " + key.hex() + "; such files are cooked again");
        return std::nullopt;
    };
    const auto entry = detail::guarded<Result<Bytes>>([&] { return store_->get(key.hex()); });
    if (!entry) {
        if (entry.error().code() == ErrorCode::not_found) return {};
        if (entry.error().code() == ErrorCode::corrupt) return pass_over_damage();
        may_get_ = may_put_ = false;
        warn_once(entry.error().code(), "cooking goes on without this cache: " + entry.error().reason());
        return {};
    }
    std::optional<EntryHead> head = EntryHead::parse(entry->text(), key, entry->size());
    const auto take = [&](const Product& product) {
        products.push_back(entry->slice(static_cast<std::size_t>(head->size + product.offset),
                                        static_cast<std::size_t>(product.size)));
        return hash_of(products.back().text()) == product.hash;
    };
    if (head && std::ranges::all_of(head->yield.products, take)) return head;
    products.clear();
    return pass_over_damage();
}

Result<void> GuardedTeamCache::put(const Hash& key, std::string_view head, std::span<const Bytes> products) {
    if (!may_put_) return {};
    auto stored = detail::guarded<Result<void>>([&] {
        std::size_t size = head.size();
        for (const Bytes& product : products) size += product.size();
        ByteBuffer entry{size, std::pmr::new_delete_resource()};
        std::byte* end = std::ranges::copy(std::as_bytes(std::span{head}), entry.data()).out;
        for (const Bytes& product : products) end = std::ranges::copy(product, end).out;
        return store_->put(key.hex(), std::move(entry).freeze());
    });
    if (!stored) {
        may_put_ = false;
        warn_once(stored.error().code(), "nothing more is sent to this cache: " + stored.error().reason());
    }
    return stored;
}

void GuardedTeamCache::warn_once(ErrorCode code, const std::string& reason) {
    if (!warned_.exchange(true)) warn_({code, reason, store_->name()});
}

}  // namespace larder::internal::cook

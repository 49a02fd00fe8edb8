#pragma once

#include "content/cook/entry.hpp"

#include <atomic>
#include <functional>
#include <memory>
#include <span>

namespace larder::internal::cook {

/// Stands between cooking and a team's cache, so that whatever that does wrong costs one warning. Any thread.
class GuardedTeamCache {
public:
    /// `store` may be null.
    GuardedTeamCache(std::shared_ptr<TeamCache> store, std::function<void(const Error&)> warn);

    /// Nothing unless the whole entry is sound. Then `products` gets the bytes of each that it holds.
    std::optional<EntryHead> get(const Hash& key, std::vector<Bytes>& products);

    bool takes_entries() const noexcept { return may_put_; }
    Result<void> put(const Hash& key, std::string_view head, std::span<const Bytes> products);

private:
    void warn_once(ErrorCode code, const std::string& reason);

    std::shared_ptr<TeamCache> store_;
    std::function<void(const Error&)> warn_;
    std::atomic<bool> may_get_;
    std::atomic<bool> may_put_;
    std::atomic<bool> warned_{false};
};

}  // namespace larder::internal::cook

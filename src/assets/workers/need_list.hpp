#pragma once

#include "assets/graph/record.hpp"
#include "assets/workers/references.hpp"

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::assets {

/// A need, or a group's member, as a worker asks for it and the owner then links it.
struct Wanted {
    std::string address;
    TypeId type;
    bool optional = false;
    std::shared_ptr<detail::NeedCell> cell{};  ///< Shared with the loader's `Need`, until the need is settled.
    Record* target = nullptr;
};

/// What one asset needs: its source's edges, as its loader amends them.
class NeedList {
public:
    std::vector<Wanted>& wanted() noexcept { return wanted_; }

    /// Asking twice for one address and type gives one entry, which is optional only if both say so.
    Wanted& add(std::string address, TypeId type, bool optional);

    void decline(std::string address) { index().emplace(std::move(address), declined); }

    /// Adds each need among the edges that the loader neither chose nor declined.
    void add_remaining(const Setup& setup, const References& references);

    /// With no type, the first for that address. Null if there is none.
    Wanted* find(const std::string& address, TypeId type);

private:
    using Index = std::unordered_multimap<std::string, std::size_t>;

    static constexpr std::size_t declined = static_cast<std::size_t>(-1);

    Index& index();
    bool mentions(const std::string& address);

    std::vector<Wanted> wanted_;
    std::unique_ptr<Index> index_;  ///< Null while the needs are few, and none is declined.
};

}  // namespace larder::internal::assets

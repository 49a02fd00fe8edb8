#pragma once

#include "assets/graph/record.hpp"
#include "assets/mounts/setup.hpp"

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
    /// `from` must outlive the list.
    NeedList(std::string_view from, std::vector<Edge> edges);

    const std::vector<Edge>& edges() const noexcept { return edges_; }
    std::vector<Wanted>& wanted() noexcept { return wanted_; }

    /// The address that a reference leads to; empty if its edge is stale.
    Result<std::string> resolve(std::string_view reference) const;

    /// Asking twice for one address and type gives one entry, which is optional only if both say so.
    Wanted& add(std::string address, TypeId type, bool optional);

    void decline(std::string address) { by_address_.emplace(std::move(address), declined); }

    /// Adds each need among the edges that the loader neither chose nor declined.
    void add_remaining(const Setup& setup);

    /// With no type, the first for that address. Null if there is none.
    Wanted* find(const std::string& address, TypeId type);

private:
    static constexpr std::size_t declined = static_cast<std::size_t>(-1);

    std::string_view from_;
    std::vector<Edge> edges_;
    mutable std::unordered_map<std::string_view, const Edge*> by_reference_;
    std::vector<Wanted> wanted_;
    std::unordered_multimap<std::string, std::size_t> by_address_;
};

}  // namespace larder::internal::assets

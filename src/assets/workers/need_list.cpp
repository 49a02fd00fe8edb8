#include "assets/workers/need_list.hpp"

#include <larder/core/address.hpp>

#include <algorithm>

namespace larder::internal::assets {

NeedList::NeedList(std::string_view from, std::vector<Edge> edges) : from_(from), edges_(std::move(edges)) {}

Result<std::string> NeedList::resolve(std::string_view reference) const {
    if (by_reference_.empty()) {
        for (const Edge& edge : edges_) by_reference_.emplace(edge.reference, &edge);
    }
    const auto edge = by_reference_.find(reference);
    if (edge != by_reference_.end()) return edge->second->target;
    return resolve_reference(from_, reference);
}

Wanted& NeedList::add(std::string address, TypeId type, bool optional) {
    if (Wanted* known = find(address, type)) {
        known->optional = known->optional && optional;
        return *known;
    }
    by_address_.emplace(address, wanted_.size());
    return wanted_.emplace_back(Wanted{std::move(address), type, optional});
}

void NeedList::add_remaining(const Setup& setup) {
    for (const Edge& edge : edges_) {
        if (edge.kind != EdgeKind::need || edge.target.empty() || by_address_.contains(edge.target)) continue;
        add(edge.target, setup.type_for(edge.target, {}), false);
    }
}

Wanted* NeedList::find(const std::string& address, TypeId type) {
    std::size_t first = declined;
    for (auto [entry, end] = by_address_.equal_range(address); entry != end; ++entry) {
        const std::size_t index = entry->second;
        if (index != declined && (type.hash == 0 || wanted_[index].type == type)) first = std::min(first, index);
    }
    return first == declined ? nullptr : &wanted_[first];
}

}  // namespace larder::internal::assets

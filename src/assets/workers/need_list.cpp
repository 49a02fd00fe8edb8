#include "assets/workers/need_list.hpp"

#include <algorithm>

namespace larder::internal::assets {

Wanted& NeedList::add(std::string address, TypeId type, bool optional) {
    if (Wanted* known = find(address, type)) {
        known->optional = known->optional && optional;
        return *known;
    }
    by_address_.emplace(address, wanted_.size());
    return wanted_.emplace_back(Wanted{std::move(address), type, optional});
}

void NeedList::add_remaining(const Setup& setup, const References& references) {
    for (const Edge& edge : references.edges()) {
        if (edge.kind != EdgeKind::need || edge.target.empty()) continue;
        std::string address = references.with_part(edge.target, edge.reference, {});
        if (by_address_.contains(address)) continue;
        if (address != edge.target && !setup.as_part(address, setup.type_for(address, {}))) address = edge.target;
        if (by_address_.contains(address)) continue;
        const TypeId type = setup.type_for(address, {});
        add(std::move(address), type, false);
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

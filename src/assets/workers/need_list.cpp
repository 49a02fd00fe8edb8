#include "assets/workers/need_list.hpp"

#include <algorithm>

namespace larder::internal::assets {

Wanted& NeedList::add(std::string address, TypeId type, bool optional) {
    if (Wanted* known = find(address, type)) {
        known->optional = known->optional && optional;
        return *known;
    }
    constexpr std::size_t few = 8;
    if (index_ || wanted_.size() >= few) index().emplace(address, wanted_.size());
    return wanted_.emplace_back(Wanted{std::move(address), type, optional});
}

void NeedList::add_remaining(const Setup& setup, const References& references) {
    for (const Edge& edge : references.edges()) {
        if (edge.kind != EdgeKind::need || edge.target.empty()) continue;
        std::string address = references.with_part(edge.target, edge.reference, {});
        if (mentions(address)) continue;
        if (address != edge.target && !setup.as_part(address, setup.type_for(address, {}))) address = edge.target;
        if (mentions(address)) continue;
        const TypeId type = setup.type_for(address, {});
        add(std::move(address), type, false);
    }
}

Wanted* NeedList::find(const std::string& address, TypeId type) {
    const auto has_type = [&](const Wanted& wanted) { return type.hash == 0 || wanted.type == type; };
    if (!index_) {
        const auto found = std::ranges::find_if(
            wanted_, [&](const Wanted& wanted) { return has_type(wanted) && wanted.address == address; });
        return found != wanted_.end() ? &*found : nullptr;
    }
    std::size_t first = declined;
    for (auto [entry, end] = index_->equal_range(address); entry != end; ++entry) {
        if (entry->second != declined && has_type(wanted_[entry->second])) first = std::min(first, entry->second);
    }
    return first == declined ? nullptr : &wanted_[first];
}

NeedList::Index& NeedList::index() {
    if (index_) return *index_;
    index_ = std::make_unique<Index>();
    for (std::size_t place = 0; place < wanted_.size(); ++place) index_->emplace(wanted_[place].address, place);
    return *index_;
}

bool NeedList::mentions(const std::string& address) {
    return index_ ? index_->contains(address) : find(address, {}) != nullptr;
}

}  // namespace larder::internal::assets

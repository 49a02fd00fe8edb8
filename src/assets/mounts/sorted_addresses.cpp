#include "assets/mounts/sorted_addresses.hpp"

#include <algorithm>

namespace larder::internal::assets {

SortedAddresses::SortedAddresses(Source& source, std::string_view start) {
    std::vector<std::size_t> sizes;
    source.list([&](const AssetInfo& info) {
        if (!info.address.starts_with(start)) return;
        text_.insert(text_.end(), info.address.begin(), info.address.end());
        sizes.push_back(info.address.size());
    });
    addresses_.reserve(sizes.size());
    const char* next = text_.data();
    for (const std::size_t size : sizes) {
        addresses_.emplace_back(next, size);
        next += size;
    }
    if (!std::ranges::is_sorted(addresses_)) std::ranges::sort(addresses_);
}

}  // namespace larder::internal::assets

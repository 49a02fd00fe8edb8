#pragma once

#include <larder/core/source.hpp>

#include <string_view>
#include <vector>

namespace larder::internal::assets {

/// A source's addresses in order, in two blocks so that they are quick to free.
class SortedAddresses {
public:
    /// Lists the source, and keeps what begins with `start`. Blocks.
    SortedAddresses(Source& source, std::string_view start);
    SortedAddresses(const SortedAddresses&) = delete;
    SortedAddresses& operator=(const SortedAddresses&) = delete;
    ~SortedAddresses() = default;

    const std::vector<std::string_view>& all() const noexcept { return addresses_; }

private:
    std::vector<char> text_;
    std::vector<std::string_view> addresses_;
};

}  // namespace larder::internal::assets

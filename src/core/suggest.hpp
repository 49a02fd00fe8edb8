#pragma once

#include <larder/core/source.hpp>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// The one of `known` that `written` is most likely a slip for, ignoring ASCII case; empty if none is close.
std::string_view closest_word(std::string_view written, std::span<const std::string_view> known);

/// Finds what a missing address was meant to be. Building it lists the sources once; each question after that looks
/// at a bounded number of addresses.
class AddressSuggester {
public:
    void add(Source& source);

    /// The `not_found` error for `address`, with "did you mean" if something is near.
    Error not_found(std::string_view address);

private:
    std::string suggest(std::string_view address);

    std::vector<std::string> by_path_;
    std::vector<std::string_view> by_name_;
};

}  // namespace larder::internal

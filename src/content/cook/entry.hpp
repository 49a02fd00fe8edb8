#pragma once

#include "content/cook/outcome.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::cook {

/// The start of a cache entry: a magic number, a size, a hash, and then the fields below. The products' bytes follow.
///
/// What a cooker will read is not known before it runs. So an entry holds either products, or the inputs whose
/// answers lead to the next key.
struct EntryHead {
    static constexpr std::size_t prefix_size = 32;

    std::vector<Input> next{};
    Yield yield{};
    std::uint64_t size = 0;  ///< Set by `parse`.

    /// The key is written too, so that an entry under another's name is refused.
    std::string serialize(const Hash& key) const;

    /// The size of the head that starts with these `prefix_size` bytes. It has not been checked.
    static std::uint64_t size_from(std::string_view prefix);

    /// Nothing if the head is damaged, or does not fit an entry of `entry_size` bytes. More may follow it in `start`.
    static std::optional<EntryHead> parse(std::string_view start, const Hash& key, std::uint64_t entry_size);
};

}  // namespace larder::internal::cook

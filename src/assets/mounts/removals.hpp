#pragma once

#include <larder/core/source.hpp>

#include "core/removal_list.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::assets {

/// The addresses that some mounts remove from those below them. Immutable.
class Removals {
public:
    /// One mount's globs, which are relative to its prefix.
    struct Layer {
        std::size_t height = 0;
        std::string_view prefix;
        std::span<const Glob> globs;
    };

    Removals() = default;
    explicit Removals(std::span<const Layer> layers);

    /// The greatest height among the layers that remove the address, or its whole file if it is a part.
    std::optional<std::size_t> highest(std::string_view address) const;

private:
    struct SamePrefix {
        std::string prefix;
        GlobSet globs;
        std::vector<std::size_t> heights;  ///< One for each glob.
    };

    std::vector<SamePrefix> groups_;
};

/// What one mount's `larder.remove` says.
struct RemovalList {
    /// Null if the source has no such file under `prefix`. What cannot be read is left out, with a warning. Blocks.
    static std::shared_ptr<const RemovalList> read(Source& source, const std::string& prefix,
                                                   std::vector<Error>& warnings);

    std::vector<Glob> globs;
    Removals removals;
};

}  // namespace larder::internal::assets

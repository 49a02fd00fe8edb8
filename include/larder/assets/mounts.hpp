#pragma once

#include <larder/core/source.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace larder {

/// Names a mount. A plain value: dropping it unmounts nothing.
enum class MountId : std::uint32_t {};

/// Where a source's files appear. The references inside them follow.
struct MountOptions {
    /// The folder that they appear in: with "dlc", the source's `ship.png` is `dlc/ship.png`. Empty is the root.
    std::string prefix{};

    /// The only folder of the source to mount: with "lang/de", its `lang/de/menu.txt` is `menu.txt`. Empty is all.
    std::string subfolder{};

    /// A mount hides the same addresses in those of lower priority, and in earlier ones of its own.
    int priority = 0;
};

/// An asset, and the mount that serves it.
struct MountedAsset {
    MountId mount{};
    std::string source{};  ///< The name of that mount's source.
    AssetInfo info{};
};

/// What is directly in one folder, by name and sorted.
struct FolderListing {
    std::vector<std::string> files{};
    std::vector<std::string> folders{};
};

}  // namespace larder

#pragma once

#include "content/file_index.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

// What the libGDX and Spine atlases of a folder offer to other files. Const functions may be called from any thread.
namespace larder::internal {

/// Knows the atlases by their names alone.
class AtlasFiles {
public:
    explicit AtlasFiles(const FileIndex& index);

    /// Of those beside the skeleton: the one with its name `stem`, or with a start of it, as "hero" is of "hero-pro",
    /// or the only one.
    std::optional<std::uint32_t> atlas_of_skeleton(std::string_view skeleton, std::string_view stem) const;

private:
    std::unordered_map<std::string, std::uint32_t> by_stem_;  ///< By folded address, without the extensions.
    std::unordered_map<std::string_view, FileNumbers> by_folder_;
};

/// Making it reads every atlas.
class AtlasRegions {
public:
    explicit AtlasRegions(const FileIndex& index);

    /// An atlas in the folder of `from` that has a region named after the picture.
    std::optional<std::uint32_t> holding_beside(std::string_view from, std::string_view picture) const;

    /// The one atlas anywhere that has.
    std::optional<std::uint32_t> only_one_holding(std::string_view picture) const;

private:
    std::unordered_map<std::string, FileNumbers> by_region_;
    std::unordered_map<std::string, std::uint32_t> by_folder_and_region_;
};

}  // namespace larder::internal

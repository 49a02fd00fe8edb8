#pragma once

#include "builder/packed_bundle.hpp"
#include "content/stamp.hpp"

#include <larder/core/bytes.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::builder {

using internal::has_settled;

struct CachedFile {
    std::string_view address;
    Stamp stamp = Stamp::untrusted;
    std::optional<Fingerprint> content;  ///< Unset if it was cooked or left to the base, and so not packed itself.
    std::string_view memo;
};

struct CachedBundle {
    PackedBundle packed;
    Stamp stamp = Stamp::untrusted;
};

/// What one build leaves for the next.
struct BuildCache {
    std::vector<CachedFile> files;      ///< Sorted by address.
    std::vector<CachedBundle> bundles;  ///< Sorted by name.
    std::string_view cooking;           ///< What the stage saved.
    Bytes parsed_from;                  ///< Holds the text of `files` and `cooking`.

    /// `origin` names all that the cache is only good for. One that is damaged, or has another origin, is empty.
    static BuildCache parse(Bytes bytes, std::string_view origin);
    std::string serialize(std::string_view origin) const;

    /// Null if the file is new, or may have changed.
    const CachedFile* find_file(std::string_view address, const FileStatus& status) const;
    const CachedBundle* find_bundle(std::string_view name) const;
};

}  // namespace larder::internal::builder

#pragma once

#include "builder/packed_bundle.hpp"
#include "core/platform/files.hpp"

#include <larder/core/bytes.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::builder {

/// A digest of a file's status: while it stays the same, so do the file's bytes.
enum class Stamp : std::uint64_t { untrusted = 0 };

Stamp stamp_of(const FileStatus& status);

/// Whether a write from `now_ns` on is sure to get a later time than `written_ns`. Until then a file's stamp cannot
/// be trusted, since file systems tell time in ticks.
bool has_settled(std::int64_t written_ns, std::int64_t now_ns);

struct CachedFile {
    std::string_view address;
    Stamp stamp = Stamp::untrusted;
    Fingerprint content;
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
    Bytes parsed_from;                  ///< Holds the text of `files`.

    /// `origin` names all that the cache is only good for. One that is damaged, or has another origin, is empty.
    static BuildCache parse(Bytes bytes, std::string_view origin);
    std::vector<std::byte> serialize(std::string_view origin) const;

    /// Null if the file is new, or may have changed.
    const CachedFile* find_file(std::string_view address, const FileStatus& status) const;
    const CachedBundle* find_bundle(std::string_view name) const;
};

}  // namespace larder::internal::builder

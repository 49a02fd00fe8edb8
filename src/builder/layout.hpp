#pragma once

#include "builder/cache.hpp"
#include "builder/output_folder.hpp"
#include "content/survey.hpp"

#include <larder/builder.hpp>

#include <optional>
#include <vector>

namespace larder::internal::builder {

struct BlobLayout {
    const ContentFile* file = nullptr;   ///< The first that has these bytes.
    std::optional<Fingerprint> content;  ///< Unset if the file has not been read, since no other has its size.

    /// Where the earlier pack has these bytes in the same codec and level, if it does.
    const PackedBundle* earlier_bundle = nullptr;
    const Blob* earlier_blob = nullptr;
};

struct BundleLayout {
    std::string_view name;
    Codec codec = Codec::none;
    std::uint8_t level = 0;
    std::vector<BlobLayout> blobs{};
    const PackedBundle* kept = nullptr;  ///< The earlier pack's bundle, if that is still right.
};

/// What goes into each bundle and what need not be done again. It points into the survey and the cache.
struct Layout {
    std::vector<BundleLayout> bundles;        ///< One for each of the survey's.
    std::vector<std::uint32_t> blob_of_file;  ///< For each of the survey's files, the place in its bundle's `blobs`.
};

/// Reads the files that may equal another, or something in the earlier pack. `options.threads` is not zero.
Result<Layout> lay_out(const Survey& survey, const BuildCache& cache, const OutputFolder& output,
                       const BuildOptions& options);

}  // namespace larder::internal::builder

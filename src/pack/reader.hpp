#pragma once

#include "pack/bundles.hpp"
#include "pack/catalog.hpp"
#include "pack/decoder.hpp"
#include "pack/location.hpp"

#include <larder/core/stop.hpp>
#include <larder/pack.hpp>

#include <string>

namespace larder::internal::pack {

/// Reads the assets of one pack. Any thread.
class Reader {
public:
    Reader(const std::string& folder, Catalog catalog, const PackOptions& options);

    const Catalog& catalog() const noexcept { return catalog_; }
    BundleSet& bundles() noexcept { return bundles_; }

    /// Touches only the chunks that `range` does. The error names the asset, then the file.
    Result<ReadData> read(const AssetRecord& asset, ByteRange range, const StopToken& stop = {});

    /// Opens the asset's bundle, and adds its bytes to the plan. Whatever is wrong is left for `read` to find.
    void plan_read(const AssetRecord& asset, ReadAhead& plan);

private:
    struct Part;

    Result<Bytes> read_part(const Part& part, const std::shared_ptr<const OpenBundle>& bundle);
    Result<Bytes> view(const Part& part, const std::shared_ptr<const OpenBundle>& bundle) const;
    Result<Bytes> copy(const Part& part, const OpenBundle& bundle);

    const Catalog catalog_;
    std::pmr::memory_resource* memory_;
    std::uint64_t max_read_size_;
    bool may_map_;
    BundleSet bundles_;
    DecoderPool decoders_;
};

/// Reads the catalog of a pack of any shape. Blocks.
Result<std::unique_ptr<Reader>> open_reader(const PackLocation& location);
Result<std::unique_ptr<Reader>> open_reader(const std::string& path, const PackOptions& options);

}  // namespace larder::internal::pack

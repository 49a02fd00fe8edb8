#pragma once

#include "live/chunk_index.hpp"
#include "pack/decoder.hpp"

#include <larder/core/source.hpp>

namespace larder::internal::live {

/// Reads downloaded assets. Any thread.
class StoredReader {
public:
    StoredReader(ChunkIndex& index, const PackOptions& options)
        : index_(index), memory_(options.memory), max_read_size_(options.max_read_size), decoders_(options.memory) {}

    /// Nothing if a chunk of the range is not here. One that is damaged or whose file is gone is forgotten, and then is
    /// not here. A range of no bytes needs, and keeps open, all of the asset. The error names a file.
    std::optional<Result<ReadData>> read(const AssetKey& asset, ByteRange range, const StopToken& stop = {});

    /// Adds the asset's bytes to the plan, if they are all here.
    void plan_read(const AssetKey& asset, ReadAhead& plan);

private:
    class Attempt;

    ChunkIndex& index_;
    std::pmr::memory_resource* memory_;
    std::uint64_t max_read_size_;
    pack::DecoderPool decoders_;
};

}  // namespace larder::internal::live

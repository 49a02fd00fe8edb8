#pragma once

#include "live/release.hpp"
#include "live/routine.hpp"
#include "live/stored_reader.hpp"
#include "pack/reader.hpp"

namespace larder::internal::live {

/// The bytes on the player's machine: the shipped pack, with the downloaded chunks laid over it. Any thread.
class Content {
public:
    Content(ChunkIndex& index, const PackOptions& options) : index_(index), stored_(index, options) {}

    /// Blocks. Call it once, before anything else. An empty `path` stands for a pack with nothing in it.
    Result<void> open_shipped(const std::string& path, const PackOptions& options);

    const std::shared_ptr<Release>& shipped() const noexcept { return shipped_; }
    bool is_shipped_bundle_open(std::uint32_t bundle) { return reader_->bundles().is_open(bundle); }

    /// Finds which of a catalog's assets the shipped pack holds.
    Routine<std::shared_ptr<Release>> make_release(site::ReleaseCatalog catalog, Stamp stamp) const;

    bool has(const Release& release, std::uint32_t asset) const {
        return release.in_shipped[asset] != Release::not_shipped || index_.has_all(release.key(asset));
    }

    /// Whether all is here but what is on demand.
    bool is_whole(const Release& release) const;

    /// Nothing if the bytes have to be fetched. Blocks. The error names the asset, then the file.
    std::optional<Result<ReadData>> read(const Release& release, std::uint32_t asset, ByteRange range,
                                         const StopToken& stop = {});

    /// Adds the asset's bytes to the plan, if they are here. Blocks.
    void plan_read(const Release& release, std::uint32_t asset, ReadAhead& plan);

private:
    ChunkIndex& index_;
    StoredReader stored_;
    std::unique_ptr<pack::Reader> reader_;
    std::shared_ptr<Release> shipped_;
};

}  // namespace larder::internal::live

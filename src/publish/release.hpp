#pragma once

#include "pack/reader.hpp"
#include "site/patch.hpp"
#include "site/release_catalog.hpp"

#include <memory>

namespace larder::internal::publishing {

/// A release whose assets can be read. Any thread.
struct OpenRelease {
    site::ReleaseCatalog form;
    std::unique_ptr<pack::Reader> reader;

    const pack::Catalog& catalog() const noexcept { return form.catalog(); }
    pack::AssetRecord asset(std::uint32_t number) const noexcept { return catalog().assets()[number]; }
    std::string_view address(std::uint32_t number) const noexcept { return catalog().address(asset(number)); }
    bool is_on_demand(std::uint32_t number) const noexcept { return catalog().is_on_demand(asset(number).bundle); }

    /// The pieces, joined. Blocks.
    Result<std::vector<std::byte>> read(std::span<const site::Piece> pieces) const {
        std::vector<std::byte> joined;
        Storage open_bundle;
        for (const site::Piece& piece : pieces) {
            const Result<ReadData> data = reader->read(asset(piece.asset), {piece.offset, piece.size});
            if (!data) return data.error();
            joined.insert(joined.end(), data->bytes.begin(), data->bytes.end());
            open_bundle = data->storage;
        }
        return joined;
    }
};

}  // namespace larder::internal::publishing

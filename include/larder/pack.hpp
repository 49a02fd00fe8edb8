#pragma once

#include <larder/core/path.hpp>
#include <larder/core/result.hpp>
#include <larder/core/source.hpp>
#include <larder/pack/file.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace larder {

/// A folder that holds a file of this name is a pack.
inline constexpr std::string_view pack_catalog_name = "catalog.larder";

enum class PackAccess : std::uint8_t {
    mapped,  ///< Fastest: stored assets are views, and an open bundle holds no descriptor.
    ranged,  ///< Plain reads. Choose it where files may be overwritten or unplugged while they are mounted.
};

struct PackOptions {
    PackAccess access = PackAccess::mapped;

    /// The most unmapped files to keep open between reads. The one that was used longest ago is closed first.
    std::size_t max_open_files = 32;

    /// Opens the pack's files in place of the operating system.
    OpenPackFile open_file{};

    /// For the catalog and for what is read; null is the default resource. It must outlive the source and all that
    /// came from it, and may be called from any thread.
    std::pmr::memory_resource* memory = nullptr;

    /// A read that needs a larger buffer fails with `limit_exceeded`. Lower it for packs that you do not trust.
    std::uint64_t max_read_size = std::uint64_t{16} << 30;
};

/// Reads and checks the catalog of a pack, which is a folder or one file. In a folder, each bundle opens on first need
/// and closes with its last user; one file stays open with the source. Blocks; any thread.
Result<std::shared_ptr<Source>> open_pack(const Path& path, const PackOptions& options = {});

/// Opens a one-file pack in place, and shares `file`. If that is aligned to `ByteBuffer::alignment`, stored assets are
/// views of it. Of the options, only `memory` and `max_read_size` apply. Any thread.
Result<std::shared_ptr<Source>> open_pack_in_memory(Bytes file, const PackOptions& options = {});

struct VerifyOptions {
    PackOptions pack{.access = PackAccess::ranged};

    /// Called on the calling thread, with counts of bundle bytes.
    std::function<void(std::uint64_t done, std::uint64_t total)> on_progress{};
};

struct VerifyReport {
    std::size_t assets = 0;
    std::size_t bundles = 0;
    std::uint64_t bytes = 0;  ///< The size that the catalog and bundles should have on disk.

    /// Empty if the pack is whole. `Error::address` is a damaged asset, or a file if the damage is in no asset.
    std::vector<Error> damage{};

    /// The names of the on-demand bundles that the pack does not hold. That is no damage, and they are not in `bytes`.
    std::vector<std::string> absent_bundles{};
};

/// Checks every byte of a pack, headers and padding too, and decodes every asset, in bounded memory. Fails only if
/// the catalog cannot be used. Blocks; any thread.
Result<VerifyReport> verify_pack(const Path& path, const VerifyOptions& options = {});

}  // namespace larder

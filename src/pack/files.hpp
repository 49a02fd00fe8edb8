#pragma once

#include "pack/format.hpp"

#include <larder/pack.hpp>

#include <memory>
#include <string>

namespace larder::internal::pack {

/// Opens one of a pack's files, from the disk or through `options.open_file`. The error names `path`.
Result<std::unique_ptr<PackFile>> open_file(const std::string& path, const PackOptions& options);

/// The error names no file.
Result<FileHeader> read_header(PackFile& file, const Magic& magic);

/// A buffer, or `limit_exceeded` if there is no memory for it. The error names no file.
Result<ByteBuffer> allocate(std::uint64_t size, std::pmr::memory_resource* memory);

}  // namespace larder::internal::pack

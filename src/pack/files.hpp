#pragma once

#include "core/allocate.hpp"
#include "pack/format.hpp"

#include <larder/pack.hpp>

#include <memory>
#include <string>

namespace larder::internal::pack {

/// Opens one of a pack's files, from the disk or through `options.open_file`. The error names `path`.
Result<std::unique_ptr<PackFile>> open_file(const std::string& path, const PackOptions& options);

/// The error names no file.
Result<FileHeader> read_header(PackFile& file, const Magic& magic);

using internal::allocate;

}  // namespace larder::internal::pack

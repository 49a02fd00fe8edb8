#pragma once

#include "builder/output_folder.hpp"

#include <larder/core/stop.hpp>

#include <span>
#include <string>

namespace larder::internal::builder {

struct WrittenOneFile {
    std::uint64_t size = 0;
    bool changed = false;
};

/// Joins the pack that has just been published in `folder` into the one file `path`, unless that is right already.
/// The file is replaced in one step.
Result<WrittenOneFile> write_one_file(const std::string& path, const OutputFolder& folder,
                                      std::span<const PackedBundle> bundles, std::span<const std::byte> catalog,
                                      std::int64_t now_ns, const StopToken& stop);

}  // namespace larder::internal::builder

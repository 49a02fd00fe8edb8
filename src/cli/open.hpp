#pragma once

#include "cli/command.hpp"
#include "inspect/inventory.hpp"

namespace larder::internal::cli {

// The commands print what this module finds.
using namespace inspect;

/// Opens a PATH, with what the tool and the flags say about content folders.
Result<std::unique_ptr<Input>> open_operand(const std::string& path, const Arguments& arguments, Console& console);

/// Opens each `--base`.
Result<std::vector<std::shared_ptr<Source>>> open_bases(const Arguments& arguments, Console& console);

/// Such as "cooked by texture into ktx2, from 1.2 KiB", for an asset that has a cooker. Not yet printable.
std::string describe_cooking(const AssetInfo& asset);

}  // namespace larder::internal::cli

#pragma once

#include "cli/open.hpp"

// What both a command's `--json` and the report page hold.
namespace larder::internal::cli {

/// Adds the field `bundles` of `ls --json` to the open object.
void write_bundles(JsonWriter& json, std::span<const BundleInfo> bundles);

/// Adds the fields of one of its `problems`.
void write_problem(JsonWriter& json, const Problem& problem);

/// Adds `cooker`, `format` and `source_size` to the open object.
void write_cooking(JsonWriter& json, const AssetInfo& asset);

/// Adds the fields of `dups --json` to the open object.
void write_duplicates(JsonWriter& json, const Duplicates& duplicates);

}  // namespace larder::internal::cli

#pragma once

#include "content/connector.hpp"

namespace larder::internal::cook {

/// What scanners `found` in a file's source, with what the stage adds to that or puts in its place. Nothing if the
/// stage has no say.
std::optional<Findings> staged_findings(const ContentFile& file, const Findings& found);

/// A reference to `file#name` leads to the file itself if no asset has that address. Where the file has parts, that is
/// a slip, so the reference is made stale, with a warning.
void mark_missing_parts(const FileIndex& index, std::string_view from, ResolvedFile& resolved);

}  // namespace larder::internal::cook

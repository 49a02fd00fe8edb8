#pragma once

#include "site/release_catalog.hpp"
#include "site/wire.hpp"

#include <vector>

// One added address moves every later offset in a catalog, and most of its index. The filter writes each record as a
// row with its text in place and its offsets as corrections to a guess, and leaves out the index, so that a small
// change to a pack is a small change to the rows. Patches use the rows as their prefix, so the filter is part of the
// format.
namespace larder::internal::site {

/// The rows. They lose what the builder never writes, such as records wider than it knows.
std::vector<std::byte> filter_catalog(const ReleaseCatalog& catalog);

/// The rows if `restore_catalog` gives the same bytes back from them, and otherwise the catalog as it is.
std::vector<std::byte> filter_catalog_exactly(const ReleaseCatalog& catalog);

/// Refuses a catalog of over `size_limit` bytes.
Result<ReleaseCatalog> restore_catalog(ByteSpan filtered, std::size_t size_limit);

}  // namespace larder::internal::site

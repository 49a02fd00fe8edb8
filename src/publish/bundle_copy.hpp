#pragma once

#include "pack/location.hpp"
#include "publish/site_folder.hpp"

namespace larder::internal::publishing {

/// Gives the site each of the pack's bundles that it lacks or has damaged, and gives the catalog with the digests of
/// the chunks as the site has them. Blocks.
Result<site::ReleaseCatalog> copy_bundles(const pack::PackLocation& pack, const site::ReleaseCatalog& catalog,
                                          SiteFolder& site, Job& job);

}  // namespace larder::internal::publishing

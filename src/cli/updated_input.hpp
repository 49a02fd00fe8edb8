#pragma once

#include "inspect/input.hpp"

namespace larder::internal::cli {

/// Refuses a path that is something else than a player's folder of downloads, such as a pack or a site.
Result<void> check_updates_folder(const std::string& path);

/// The pack `shipped` as the player's game sees it, with what is in the folder `updates`. It downloads nothing.
Result<std::unique_ptr<inspect::Input>> with_updates(std::unique_ptr<inspect::Input> shipped,
                                                     const std::string& updates);

}  // namespace larder::internal::cli

#pragma once

#include <larder/content/cooker.hpp>

namespace larder {

/// The cooker that `with = "texture"` names: PNG, JPEG, TGA and BMP to KTX2. The `larder` command has it already. Add
/// it to `CookOptions::cookers` to open a content folder, or build a pack, from your own program. A game that only
/// opens packs does not link it. Any thread.
Cooker texture_cooker();

}  // namespace larder

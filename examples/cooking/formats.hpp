// A game's own formats. Its tool and its development build share them; a shipped game needs none.
#pragma once

#include <larder/content.hpp>

larder::Cooker heights_cooker();
larder::Cooker sheet_cooker();
larder::Scanner grid_scanner();

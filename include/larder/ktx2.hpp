#pragma once

// KTX2, the file that a cooked picture becomes. These headers need only larder::core.
#include <larder/ktx2/decode.hpp>
#include <larder/ktx2/read.hpp>

#pragma once

// toml++ asserts things that a mistyped file makes false, such as `[[[bundle]]]`, before it goes on to report the
// mistake. With NDEBUG it tells the optimiser to assume them. Both are switched off here.
#define TOML_ASSERT(condition) static_cast<void>(0)
#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <toml++/toml.h>
#pragma pop_macro("NDEBUG")

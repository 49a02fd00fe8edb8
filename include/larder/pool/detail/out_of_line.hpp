#pragma once

/// Marks a long or rare path, so that the short one that calls it stays small enough to be inlined.
#ifdef _MSC_VER
#define LARDER_OUT_OF_LINE __declspec(noinline)
#else
#define LARDER_OUT_OF_LINE [[gnu::noinline]]
#endif

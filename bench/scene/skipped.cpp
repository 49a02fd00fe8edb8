// Stands in for a benchmark that could not be built, and says so when one of its cases is asked for.
#include "harness.hpp"

#include <cstdio>

namespace larder::bench {
namespace {

[[maybe_unused]] const bool registered = [] {
    for (const char* name : {SKIPPED_CASES}) {
        const Case skipped{name, [name] { std::printf("SKIPPED %s: %s\n", name, SKIPPED_BECAUSE); }};
    }
    return true;
}();

}  // namespace
}  // namespace larder::bench

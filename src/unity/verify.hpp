#pragma once

#include "unity/build.hpp"

#include <cstddef>
#include <vector>

namespace larder::internal::unity {

struct Verdict {
    std::vector<Error> errors;
    std::vector<Error> warnings;
    std::size_t crcs_checked = 0;
};

/// Decompresses every bundle, compares it with its manifests or its catalog, decodes every object, and follows every
/// dependency and reference.
Verdict verify_build(Build& build, const UnityProgress& progress = {});

}  // namespace larder::internal::unity

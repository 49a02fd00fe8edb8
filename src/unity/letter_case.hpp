#pragma once

#include <string>
#include <string_view>

namespace larder::internal::unity {

/// Equal for names that differ only in letter case, in any script, or in how their accents are encoded.
std::string fold_case(std::string_view name);

}  // namespace larder::internal::unity

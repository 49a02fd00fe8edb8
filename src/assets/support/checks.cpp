#include "assets/support/checks.hpp"

#include <larder/core/result.hpp>

#include <string>

namespace larder::internal::assets {

void abort_for_rule(const char* rule, std::string_view address) noexcept {
    detail::abort_with("a bug in Larder broke this rule: ", rule + (" [" + std::string{address} + ']'));
}

}  // namespace larder::internal::assets

// What stands in for the Unity input in a build without that module.
#include "cli/input.hpp"

namespace larder::internal::cli {

bool is_unity_input(const std::string& /*path*/) {
    return false;
}

Result<std::unique_ptr<Input>> open_unity_input(const std::string& path, Console& /*console*/) {
    return Error{ErrorCode::unsupported, "this build cannot read Unity bundles", path};
}

}  // namespace larder::internal::cli

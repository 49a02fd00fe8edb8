#include "core/platform/private_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace larder::internal {

Result<void> create_private_file(const std::string& path) {
    const int descriptor = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0) {
        const int number = errno;
        return Error{number == EEXIST ? ErrorCode::already_exists : ErrorCode::io,
                     "cannot create: " + std::generic_category().message(number), path};
    }
    ::close(descriptor);
    return {};
}

}  // namespace larder::internal

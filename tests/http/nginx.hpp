#pragma once

#include "http/mock_server.hpp"
#include "support/files.hpp"

#include <sys/types.h>

namespace larder::test {

/// nginx with the configuration that docs/team-cache.md gives, on a port and with a certificate of its own.
/// `/moved?to=URL` also redirects.
class Nginx {
public:
    /// Whether nginx and openssl are installed. With LARDER_SKIP_NOTHING it says so regardless, and the test fails.
    static bool available();

    Nginx();
    ~Nginx();

    std::string url(const std::string& path) const { return "https://" + port_.address() + path; }
    std::string certificate() const { return folder_ / "cert.pem"; }
    /// What it serves is in `cooked/` there, and each request is a line of `access.log`.
    const TempFolder& folder() const { return folder_; }

private:
    TempFolder folder_;
    OwnPort port_;
    pid_t process_ = 0;
};

}  // namespace larder::test

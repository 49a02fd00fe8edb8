#pragma once

#include "http/mock_server.hpp"
#include "support/files.hpp"

#include <sys/types.h>

#include <cstdint>

namespace larder::test {

/// A request as the server logged it.
struct LoggedRequest {
    std::string path;
    int status = 0;
    std::uint64_t body_bytes = 0;
};

/// nginx with the configuration that the manual gives, on a port and with a certificate of its own.
/// `/moved?to=URL` also redirects.
class Nginx {
public:
    enum class Manual { team_cache, publishing };
    enum class Scheme { https, http };

    /// Whether nginx and openssl are installed. With LARDER_SKIP_NOTHING it says so regardless, and the test fails.
    static bool available();

    explicit Nginx(Manual manual = Manual::team_cache, Scheme scheme = Scheme::https);
    ~Nginx();

    std::string url(const std::string& path) const { return scheme_ + port_.address() + path; }
    std::string certificate() const { return folder_ / "cert.pem"; }
    /// It serves this folder, where a team's cache is `cooked/`. Each request is a line of `access.log` there.
    const TempFolder& folder() const { return folder_; }

    /// The requests that have been answered since the last call.
    std::vector<LoggedRequest> take_requests();

private:
    std::string scheme_;
    std::size_t log_taken_ = 0;
    TempFolder folder_;
    OwnPort port_;
    pid_t process_ = 0;
};

}  // namespace larder::test

#pragma once

#include <larder/content/cooker.hpp>
#include <larder/http.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace larder {

struct TeamCacheOptions {
    /// If set, it is sent as `Authorization: Bearer TOKEN`.
    std::string token{};

    /// Takes products from the server, and gives it none.
    bool read_only = false;

    /// How far the server may fall behind, in all, before it counts as too slow. It is expected to take at most a
    /// quarter of a second for each request, and four seconds for each MiB.
    Duration patience = std::chrono::seconds{10};
};

/// Cooked products on an HTTP server, by GET and PUT of `url/KEY`: a value for `CookOptions::team_cache`. Its
/// callers wait for `http`, which must therefore make progress on a thread of its own. Fails if the URL or the token
/// is malformed. Any thread; contacts nobody until something is to be cooked.
Result<std::shared_ptr<TeamCache>> open_team_cache(std::string_view url, std::shared_ptr<Http> http,
                                                   const TeamCacheOptions& options = {});

}  // namespace larder

#pragma once

#include "publish/site_reader.hpp"

namespace larder::internal::publishing {

enum class RangeSupport : std::uint8_t {
    honoured,
    ignored,  ///< It sends the whole file.
    broken,   ///< It refuses, or sends other bytes.
};

/// How a host serves the site.
struct HostReport {
    RangeSupport range = RangeSupport::broken;
    bool caches_head = false;      ///< Whether caches may keep the head for over five minutes.
    bool allows_browsers = false;  ///< Whether a page of any origin may read it.
};

struct SiteReport {
    site::Head head;
    std::size_t files = 0;
    std::uint64_t bytes = 0;
    std::vector<Error> damage;
    std::optional<HostReport> host;  ///< Nothing for a folder.
};

/// Reads every file that a channel's head leads to, and checks it against the signature. Fails only if the head cannot
/// be used or the host stops answering. Blocks.
Result<SiteReport> verify_site(SiteAccess access, Job& job);

}  // namespace larder::internal::publishing

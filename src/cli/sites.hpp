#pragma once

#include <larder/publish.hpp>

#include "cli/command.hpp"
#include "publish/site_reader.hpp"

namespace larder::internal::cli {

/// The site in `arguments.path`, with the keys of `--trust` and a client if it is a URL.
Result<publishing::SiteAccess> site_access(const Arguments& arguments);

/// What a file of keys holds. Refuses one that is too long to be that.
Result<std::string> read_key_file(const std::string& path);

/// Shows each step as a bar, for as long as the result lives.
StepProgress step_bars(Console& console, bool with_speed);

/// `verify` for a site.
RunCommand run_verify_site;

}  // namespace larder::internal::cli

#include "cli/cache_url.hpp"

#include "cli/environment.hpp"
#include "cli/http_client.hpp"
#include "core/text.hpp"

#include <larder/team_cache.hpp>

#include <algorithm>

namespace larder::internal::cli {
namespace {

/// A value that came from a file or a CI's form often has a line end on it.
std::string trimmed_variable(const char* name) {
    constexpr std::string_view blanks = " \t\r\n";
    std::string_view value = environment(name);
    value.remove_prefix(std::min(value.find_first_not_of(blanks), value.size()));
    return std::string{value.substr(0, value.find_last_not_of(blanks) + 1)};
}

Result<bool> switch_variable(const char* name) {
    const std::string value = ascii_lower(trimmed_variable(name));
    if (value == "1" || value == "true" || value == "on" || value == "yes") return true;
    if (value.empty() || value == "0" || value == "false" || value == "off" || value == "no") return false;
    return Error{ErrorCode::invalid_argument, std::string{name} + " must be 1 or 0"};
}

}  // namespace

Result<std::shared_ptr<TeamCache>> open_cache_url(const std::string& url) {
    const Result<std::shared_ptr<Http>> http = http_client();
    if (!http) return http.error();
    const Result<bool> read_only = switch_variable("LARDER_COOK_CACHE_READ_ONLY");
    if (!read_only) return read_only.error();
    return open_team_cache(url, *http, {.token = trimmed_variable("LARDER_COOK_CACHE_TOKEN"), .read_only = *read_only});
}

}  // namespace larder::internal::cli

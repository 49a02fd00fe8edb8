#include "cli/sites.hpp"

#include "cli/http_client.hpp"
#include "core/platform/files.hpp"
#include "publish/folder_kinds.hpp"

#include <optional>

namespace larder::internal::cli {

Result<std::string> read_key_file(const std::string& path) {
    // The words of a key must not end up in a log as the name of a missing file.
    if (path.find("larder-private-") != std::string::npos ||
        (path.starts_with("larder-public-") && !file_status(path))) {
        return Error{ErrorCode::invalid_argument, "give the path of a key's file, and not the key itself"};
    }
    const Result<FileStatus> status = file_status(path);
    if (!status) return status.error();
    if (status->kind == FileKind::folder) {
        return Error{ErrorCode::invalid_argument, "this is a folder; give the file of the key in it", path};
    }
    if (status->size > 64 << 10)
        return Error{ErrorCode::invalid_argument, "this is too long to be a file of keys", path};
    const Result<Bytes> bytes = read_file(path);
    if (!bytes) return bytes.error();
    return std::string{bytes->text()};
}

Result<publishing::SiteAccess> site_access(const Arguments& arguments) {
    const Result<std::string> keys = read_key_file(arguments.trust);
    if (!keys) return keys.error();
    if (const auto parsed = site::parse_public_keys(*keys); !parsed) return parsed.error().within(arguments.trust);
    if (!publishing::is_url(arguments.path))
        return publishing::SiteAccess{arguments.path, {*keys}, arguments.channel, nullptr};
    const Result<std::shared_ptr<Http>> http = http_client();
    if (!http) return http.error();
    return publishing::SiteAccess{arguments.path, {*keys}, arguments.channel, *http};
}

StepProgress step_bars(Console& console, bool with_speed) {
    struct Shown {
        std::string step;
        std::chrono::steady_clock::time_point start;
        std::optional<ProgressBar> bar;
    };
    return [&console, with_speed, shown = std::make_shared<Shown>()](std::string_view step, std::uint64_t done,
                                                                     std::uint64_t total) {
        const auto now = std::chrono::steady_clock::now();
        if (step != shown->step) {
            shown->step = step;
            shown->start = now;
            shown->bar.emplace(console, shown->step, total);
        }
        const double seconds = std::chrono::duration<double>(now - shown->start).count();
        if (with_speed && seconds > 0.2)
            shown->bar->set_speed(static_cast<std::uint64_t>(static_cast<double>(done) / seconds));
        shown->bar->set(done, total);
    };
}

}  // namespace larder::internal::cli

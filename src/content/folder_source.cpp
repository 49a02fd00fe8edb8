#include "content/folder_source.hpp"

#include <larder/core/guarded.hpp>

#include "content/digest.hpp"
#include "core/address_parts.hpp"
#include "core/platform/process.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <thread>

namespace larder {
namespace internal {
namespace {

/// Files open later, by which time the game may have changed its working folder.
std::string absolute_path_of(const Path& path) {
    std::error_code failure;
    const std::filesystem::path absolute = std::filesystem::absolute(to_native(path.utf8()), failure);
    return failure || path.empty() ? path.utf8() : to_utf8(absolute);
}

std::optional<FileStatus> status_if_present(const std::string& path) {
    const Result<FileStatus> status = file_status(path);
    return status ? std::optional{*status} : std::nullopt;
}

AssetInfo describe_file(const FolderView& view, std::uint32_t file, const FileStatus& status) {
    const std::array stamp{static_cast<std::int64_t>(status.size), status.modified_ns, status.changed_ns};
    const std::uint64_t version = digest_of({reinterpret_cast<const char*>(stamp.data()), sizeof stamp});
    return {view.content().files()[file].address, status.size, view.bundle_of(file),
            std::max<std::uint64_t>(version, 1)};
}

/// A file that has gone since it was listed is missing, like any other.
Error as_asset_error(const Error& error, std::string_view address) {
    if (error.code() == ErrorCode::not_found) return Error{ErrorCode::not_found};
    return {error.code(), error.reason(), std::string{address}};
}

/// File times advance in ticks, so a save in the same tick as the one before it could not be seen.
void wait_for_a_new_tick(const std::vector<ContentFile>& files) {
    constexpr std::chrono::milliseconds longest_tick{20};
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const auto is_fresh = [&](const ContentFile& file) {
        return std::chrono::abs(now - std::chrono::nanoseconds{file.status.changed_ns}) < longest_tick;
    };
    if (std::ranges::any_of(files, is_fresh)) std::this_thread::sleep_for(longest_tick);
}

}  // namespace

FolderSource::FolderSource(const Path& folder, FolderOptions options, ScannerSet scanners)
    : name_(folder.utf8()),
      folder_(absolute_path_of(folder)),
      options_(std::move(options)),
      scanners_(std::move(scanners)) {}

Result<std::shared_ptr<FolderSource>> FolderSource::open(const Path& folder, FolderOptions options) {
    Result<ScannerSet> scanners = ScannerSet::with(options.scanners);
    if (!scanners) return scanners.error();
    options.config = absolute_path_of(options.config);
    auto source = std::make_shared<FolderSource>(folder, std::move(options), *std::move(scanners));
    Result<ContentConfig> config = load_config(source->folder_, source->options_.config.utf8());
    if (!config) return config.error();
    source->config_ = *std::move(config);
    source->config_seen_ = source->config_read_ = status_if_present(source->config_.path);
    Result<Listing> listing = walk_content(source->folder_, source->config_);
    if (!listing) return listing.error();
    if (listing->files.empty() && file_status(source->folder_ + "/catalog.larder")) {
        return Error{ErrorCode::wrong_format, "this is a pack, not a content folder; open it with open_pack",
                     folder.utf8()};
    }
    if (source->options_.hot_reload) {
        wait_for_a_new_tick(listing->files);
        source->settler_.emplace(listing->files);
    }
    source->publish(*std::move(listing));
    return source;
}

void FolderSource::list(const std::function<void(const AssetInfo&)>& visit) {
    const View current = view();
    const std::vector<ContentFile>& files = current->content().files();
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (current->holds(file)) visit(describe_file(*current, file, files[file].status));
    }
}

Result<AssetInfo> FolderSource::find(std::string_view address, TypeId /*type*/) {
    const std::optional<Located> found = locate(address);
    if (!found) return Error{ErrorCode::not_found};
    const Result<FileStatus> status = file_status(found->entry().path);
    if (!status) return as_asset_error(status.error(), address);
    return describe_file(*found->view, found->file, *status);
}

void FolderSource::read(const ReadRequest& request, ReadDone done) {
    const std::optional<Located> found = locate(request.address);
    if (!found) return done(Error{ErrorCode::not_found});
    if (request.stop.stop_requested()) return done(Error{ErrorCode::cancelled});
    Result<Bytes> bytes = detail::guarded<Result<Bytes>>([&]() -> Result<Bytes> {
        const Result<File> file = File::open(found->entry().path);
        return file ? read_part(*file, request.range, options_.memory) : file.error();
    });
    if (!bytes) return done(as_asset_error(bytes.error(), request.address));
    done(ReadData{*std::move(bytes)});
}

Result<std::vector<Edge>> FolderSource::edges(std::string_view address) {
    std::optional<Located> found = locate(address);
    if (!found) return Error{ErrorCode::not_found};
    auto findings = detail::guarded<Result<Findings>>(
        [&] { return scanners_.wants(address) ? scanners_.scan(found->entry()) : Findings{}; });
    if (!findings) return as_asset_error(findings.error(), address);
    Connections connections = found->view->content().connect(found->file, *findings);
    if (options_.hot_reload) {
        const std::scoped_lock lock{served_mutex_};
        // A view that came during the scan has already been compared with what was served, and missed this answer.
        const View latest = view();
        if (const auto file = latest == found->view ? std::nullopt : latest->find(address)) {
            connections = latest->content().connect(*file, *findings);
        }
        served_.insert_or_assign(std::string{address}, Served{*std::move(findings), connections.edges});
    }
    warn(connections.warnings);
    return std::move(connections.edges);
}

std::vector<BundleInfo> FolderSource::bundles() {
    return view()->bundles(scanners_);
}

std::vector<std::string> FolderSource::take_changes() {
    const std::unique_lock lock{changes_mutex_, std::try_to_lock};
    return lock ? std::exchange(changes_, {}) : std::vector<std::string>{};
}

FolderSource::View FolderSource::view() const {
    const std::scoped_lock lock{view_mutex_};
    return view_;
}

std::optional<FolderSource::Located> FolderSource::locate(std::string_view address) {
    View current = view();
    std::optional<std::uint32_t> file = current->content().index().find(address);
    if (!file && !options_.hot_reload) {
        look_for_new_file(address);
        current = view();
        file = current->content().index().find(address);
    }
    if (!file || !current->holds(*file)) return {};
    return Located{std::move(current), *file};
}

// With nothing watching, this is how a request that failed can succeed once the file has been made.
void FolderSource::look_for_new_file(std::string_view address) {
    if (!is_normal_address(address)) return;
    const std::optional<FileStatus> status = status_if_present(join_path(folder_, address));
    if (!status || status->kind != FileKind::regular) return;
    const std::scoped_lock lock{listing_mutex_};
    if (not_content_.contains(address) || view()->content().index().find(address)) return;
    if (Result<Listing> listing = walk_content(folder_, config_)) {
        publish(*std::move(listing));
        if (!view()->content().index().find(address)) not_content_.emplace(address);
    } else {
        warn({listing.error()});
    }
}

void FolderSource::publish(Listing listing) {
    View next = std::make_shared<const FolderView>(config_, std::move(listing), scanners_, view().get());
    warn(next->content().warnings());
    const std::scoped_lock lock{view_mutex_};
    view_.swap(next);
}

void FolderSource::warn(const std::vector<Error>& warnings) {
    for (const Error& warning : warnings) {
        const std::scoped_lock lock{warning_mutex_};
        if (!warned_[std::string{warning.address()}].insert(warning.reason()).second) continue;
        if (!options_.on_warning) {
            std::fprintf(stderr, "larder: warning: %s\n", printable(warning.message()).c_str());
            continue;
        }
        static_cast<void>(detail::guarded<Result<void>>([&] {
            options_.on_warning(warning);
            return Result<void>{};
        }));
    }
}

void FolderSource::forget_warnings(const std::string& address) {
    const std::scoped_lock lock{warning_mutex_};
    warned_.erase(address);
}

void FolderSource::watch() {
    Result<Thread> started = Thread::start("larder-watch", [this](const StopToken& stop) {
        using Clock = std::chrono::steady_clock;
        const Clock::duration shortest = std::clamp<std::chrono::milliseconds>(
            options_.settle_time, std::chrono::milliseconds{1}, std::chrono::hours{24});
        for (Clock::duration pause = shortest; sleep_unless_stopped(stop, pause);) {
            const Clock::time_point start = Clock::now();
            const auto polled = detail::guarded<Result<void>>([this] {
                poll();
                return Result<void>{};
            });
            if (!polled) warn({polled.error().within(name_)});
            // A large folder is listed less often, so that watching takes at most a fifth of one core.
            pause = std::max(shortest, (Clock::now() - start) * 4);
        }
    });
    if (!started) return warn({started.error().within(name_)});
    watcher_ = *std::move(started);
}

void FolderSource::poll() {
    const std::scoped_lock lock{listing_mutex_};
    const bool config_changed = reload_config();
    Result<Listing> listing = walk_content(folder_, config_);
    if (!listing) return warn({listing.error()});
    std::vector<std::string> changed = settler_->observe(std::move(listing->files));
    if (changed.empty() && !config_changed) return;

    for (const std::string& address : changed) forget_warnings(address);
    const View before = view();
    publish({settler_->settled(), std::move(listing->warnings)});
    const View after = view();
    add_indirect_changes(*before, *after, changed);
    std::erase_if(changed, [&](const std::string& address) { return !before->find(address) && !after->find(address); });

    const std::scoped_lock changes_lock{changes_mutex_};
    changes_.insert(changes_.end(), changed.begin(), changed.end());
    std::ranges::sort(changes_);
    changes_.erase(std::unique(changes_.begin(), changes_.end()), changes_.end());
}

bool FolderSource::reload_config() {
    const std::optional<FileStatus> status = status_if_present(config_.path);
    if (std::exchange(config_seen_, status) != status || std::exchange(config_read_, status) == status) return false;
    forget_warnings(config_.path);
    Result<ContentConfig> config = load_config(folder_, options_.config.utf8());
    if (!config) {
        warn({config.error()});
        return false;
    }
    config_ = *std::move(config);
    return true;
}

// A file that was not touched changes too when it comes into use or goes out of it, or when its edges lead elsewhere.
void FolderSource::add_indirect_changes(const FolderView& before, const FolderView& after,
                                        std::vector<std::string>& changed) {
    const std::vector<ContentFile>& files = after.content().files();
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (after.holds(file) != before.find(files[file].address).has_value()) changed.push_back(files[file].address);
    }
    const std::scoped_lock lock{served_mutex_};
    std::erase_if(served_, [&](const auto& entry) {
        const std::optional<std::uint32_t> file = after.find(entry.first);
        if (file && after.content().connect(*file, entry.second.findings).edges == entry.second.edges) return false;
        changed.push_back(entry.first);
        return true;
    });
}

}  // namespace internal

Result<std::shared_ptr<Source>> open_folder(const Path& folder, FolderOptions options) {
    const bool watched = options.hot_reload;
    Result<std::shared_ptr<internal::FolderSource>> source = internal::FolderSource::open(folder, std::move(options));
    if (source && watched) (*source)->watch();
    return source;
}

}  // namespace larder

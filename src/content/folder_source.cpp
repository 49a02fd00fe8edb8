#include "content/folder_source.hpp"

#include <larder/core/guarded.hpp>

#include "content/digest.hpp"
#include "core/address_parts.hpp"
#include "core/real_path.hpp"

#include <algorithm>
#include <array>
#include <thread>

namespace larder {
namespace internal {
namespace {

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

std::vector<const ContentFile*> cooked_files_of(const FolderView& view) {
    std::vector<const ContentFile*> cooked;
    const std::vector<ContentFile>& files = view.content().files();
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (view.holds(file) && cook::is_cooked(files[file])) cooked.push_back(&files[file]);
    }
    return cooked;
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
      folder_(lasting_path(folder.utf8())),
      options_(std::move(options)),
      scanners_(std::move(scanners)) {}

Result<std::shared_ptr<FolderSource>> FolderSource::open(const Path& folder, FolderOptions options,
                                                         OpenNotifier open_notifier) {
    Result<ScannerSet> scanners = ScannerSet::with(options.scanners);
    if (!scanners) return scanners.error();
    options.config = lasting_path(options.config.utf8());
    auto source = std::make_shared<FolderSource>(folder, std::move(options), *std::move(scanners));
    const auto warn = [self = source.get()](const std::vector<Error>& warnings) { self->warn(warnings); };
    auto stage = cook::Stage::make({source->folder_, source->options_.cook, source->options_.scanners,
                                    [warn](const Error& warning) { warn({warning}); }});
    if (!stage) return stage.error();
    source->cooking_.emplace(*std::move(stage), source->options_.hot_reload, warn);
    Result<Base> base = Base::list(source->options_.bases);
    if (!base) return base.error();
    source->base_ = *std::move(base);
    // Taken first, so that a save while the config is being read is not missed.
    source->config_seen_ = source->config_read_ =
        status_if_present(source->options_.config.empty() ? join_path(source->folder_, config_file_name)
                                                          : source->options_.config.utf8());
    if (auto read = source->read_config(); !read) return read.error();
    if (source->options_.hot_reload) source->watcher_.emplace(source->folder_, std::move(open_notifier));
    Result<Listing> listing =
        source->watcher_ ? source->watcher_->start(source->config_) : walk_content(source->folder_, source->config_);
    if (!listing) return listing.error();
    if (listing->files.empty() && file_status(source->folder_ + "/catalog.larder")) {
        return Error{ErrorCode::wrong_format, "this is a pack, not a content folder; open it with open_pack",
                     folder.utf8()};
    }
    if (source->watcher_) wait_for_a_new_tick(listing->files);
    source->publish(*std::move(listing));
    return source;
}

void FolderSource::list(const std::function<void(const AssetInfo&)>& visit) {
    const View current = view();
    const std::vector<ContentFile>& files = current->content().files();
    FileSetFinder sets{current->content()};
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        if (!current->holds(file)) continue;
        AssetInfo info = describe_file(*current, file, files[file].status);
        if (cook::is_cooked(files[file])) cooking_->describe_known(files[file], info);
        current->describe_sets(file, sets, info);
        visit(info);
    }
}

Result<AssetInfo> FolderSource::find(std::string_view address, TypeId /*type*/) {
    const std::optional<Located> found = locate(address);
    if (!found) return Error{ErrorCode::not_found};
    const Result<FileStatus> status = file_status(found->entry().path);
    if (!status) {
        note_unopened(address);
        return as_asset_error(status.error(), address);
    }
    AssetInfo info = describe_file(*found->view, found->file, *status);
    if (!cook::is_cooked(found->entry())) return info;
    const auto cooked = detail::guarded<Result<void>>([&] { return cooking_->describe(found->entry(), info); });
    if (cooked) return info;
    if (!File::open(found->entry().path)) note_unopened(address);
    return as_asset_error(cooked.error(), address);
}

void FolderSource::read(const ReadRequest& request, ReadDone done) {
    const std::optional<Located> found = locate(request.address);
    if (!found) return done(Error{ErrorCode::not_found});
    if (request.stop.stop_requested()) return done(Error{ErrorCode::cancelled});
    Result<Bytes> bytes = detail::guarded<Result<Bytes>>([&]() -> Result<Bytes> {
        const Result<File> file = File::open(found->entry().path);
        if (!file) note_unopened(request.address);
        if (file && cook::is_cooked(found->entry())) {
            return cooking_->read(found->entry(), request.range, options_.memory,
                                  [&] { return request.stop.stop_requested(); });
        }
        return file ? read_part(*file, request.range, options_.memory) : file.error();
    });
    if (!bytes) return done(as_asset_error(bytes.error(), request.address));
    done(ReadData{*std::move(bytes)});
}

Result<std::vector<Edge>> FolderSource::edges(std::string_view address) {
    std::optional<Located> found = locate(address);
    if (!found) return Error{ErrorCode::not_found};
    auto findings = detail::guarded<Result<Findings>>(
        [&] { return scanners_.wants(found->entry()) ? scanners_.scan(found->entry()) : Findings{}; });
    if (!findings) {
        if (findings.error().code() == ErrorCode::not_found || !File::open(found->entry().path)) note_unopened(address);
        return as_asset_error(findings.error(), address);
    }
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

std::vector<BundleInfo> FolderSource::known_bundles() {
    std::unique_lock lock{view_mutex_};
    // No copy of the view is taken, since whoever drops the last has to free it.
    const bool scanned = view_->scanned();
    std::vector<BundleInfo> known = view_->known_bundles();
    lock.unlock();
    if (scanned) return known;
    std::call_once(scan_worker_started_, [this] {
        scan_worker_.emplace("larder-scan", 1, options_.executor, [this](unsigned) { return scan_next(); });
    });
    scan_worker_->wake();
    return known;
}

bool FolderSource::scan_next() {
    if (!scanned_view_) scanned_view_ = view();
    const auto more =
        detail::guarded<Result<bool>>([&] { return scanned_view_->scan_next(scanners_, scanned_memos_); });
    if (more && *more) return true;
    scanned_view_.reset();
    scanned_memos_ = std::vector<std::string>{};
    return false;
}

std::vector<std::string> FolderSource::take_changes() {
    timer_.poll_if_due();
    const std::unique_lock lock{changes_mutex_, std::try_to_lock};
    return lock ? std::exchange(changes_, {}) : std::vector<std::string>{};
}

FolderSource::View FolderSource::view() const {
    const std::scoped_lock lock{view_mutex_};
    return view_;
}

std::optional<FolderSource::Located> FolderSource::locate(std::string_view address) {
    const bool looks_for_itself = !lists_everything();
    if (looks_for_itself) restage_if_outdated(address);
    View current = view();
    std::optional<std::uint32_t> file = current->content().find_own(address);
    if (!file && looks_for_itself) {
        look_for_new_file(address);
        current = view();
        file = current->content().find_own(address);
    }
    if (!file || !current->holds(*file)) return {};
    return Located{std::move(current), *file};
}

// With nothing watching, this keeps a file's edges and parts in step with its bytes.
void FolderSource::restage_if_outdated(std::string_view address) {
    const View current = view();
    const FileIndex& index = current->content().index();
    std::optional<std::uint32_t> file = index.find(address);
    if (!file) file = index.find(address.substr(0, address.rfind('#')));
    if (!file || !cooking_->is_outdated(index[*file])) return;
    const std::scoped_lock lock{listing_mutex_};
    if (view() != current) return;
    Result<Listing> listing = walk_content(folder_, config_);
    if (!listing) return warn({listing.error()});
    publish(*std::move(listing));
}

// With nothing watching, this is how a request that failed can succeed once the file has been made.
void FolderSource::look_for_new_file(std::string_view address) {
    if (!is_normal_address(address)) return;
    const std::optional<FileStatus> status = status_if_present(join_path(folder_, address));
    if (!status || status->kind != FileKind::regular) return;
    const std::scoped_lock lock{listing_mutex_};
    if (not_content_.contains(address) || !may_be_new_content(*view(), address, *status)) return;
    // All of it, since the file may refer to others that are new.
    if (Result<Listing> listing = walk_content(folder_, config_)) {
        publish(*std::move(listing));
        if (!view()->content().find_own(address)) not_content_.emplace(address);
    } else {
        warn({listing.error()});
    }
}

// Looks at that one path, so that asking for files that are not content costs no listing.
bool FolderSource::may_be_new_content(const FolderView& view, std::string_view address, const FileStatus& status) {
    const FileIndex& index = view.content().index();
    if (view.content().find_own(address)) return false;
    PathSet paths;
    paths.add(address);
    Result<Listing> listing = walk_paths(folder_, config_, paths);
    const auto twin = listing && !listing->files.empty() ? index.find_folded(address) : std::nullopt;
    if (twin && !index[*twin].only_in_base) {
        // Either the file system ignores letter case and this is a known file, or the names may collide.
        if (status_if_present(index[*twin].path) == status) return false;
        paths.add(path_from(folder_, index[*twin].path));
        listing = walk_paths(folder_, config_, paths);
    }
    warn(listing ? listing->warnings : std::vector{listing.error()});
    return listing && !listing->files.empty();
}

void FolderSource::publish(Listing listing) {
    const bool opening = view() == nullptr;
    cook::Staging staging{cooking_->stage(),
                          {.threads = {0, options_.executor},
                           .cancelled = [this] { return closing_.load(); },
                           .on_progress = opening ? options_.cook.on_progress : nullptr}};
    staging.prepare(config_, recipes_, listing);
    base_.lay_under(listing, config_, &staging);
    View next =
        std::make_shared<const FolderView>(config_, std::move(listing), scanners_, options_.executor, view().get());
    warn(next->content().warnings());
    warn(next->omissions());
    if (opening && options_.cook_all) {
        // Each failure stays with its file, and is warned of below.
        static_cast<void>(staging.cook_rest(cooked_files_of(*next), cook::Staging::OnFailure::go_on));
    }
    cooking_->adopt(next->sources());
    const std::scoped_lock lock{view_mutex_};
    view_.swap(next);
}

void FolderSource::watch() {
    timer_.start(options_.settle_time, [this] {
        using Next = PollTimer::Next;
        const auto polling = detail::guarded<Result<bool>>([this] { return poll(); });
        if (!polling) warn({polling.error().within(name_)});
        return !polling || *polling ? Next::list_files
               : settling_          ? Next::see_changes_settle
                                    : Next::ask_for_notifications;
    });
}

bool FolderSource::poll() {
    const std::scoped_lock lock{listing_mutex_};
    const bool config_changed = reload_config();
    if (config_changed) watcher_->list_everything_next();
    const FolderWatcher::Look look = watcher_->look(config_, view()->sources());
    const std::vector<std::string> outdated = cooking_->take_outdated(!look.settled.empty());
    for (const std::string& address : outdated) warnings_.forget(address);
    for (const FileChange& change : look.settled) {
        warnings_.forget(change.file.address);
        cooking_->forget(change.file.address);
    }
    warn(look.warnings);
    settling_ = watcher_->has_unsettled() || config_seen_ != config_read_;

    std::vector<std::string> changed;
    if (!look.settled.empty() || config_changed || !outdated.empty()) changed = apply(look.settled);
    const View current = view();
    std::ranges::copy_if(outdated, std::back_inserter(changed),
                         [&](const std::string& address) { return current->find(address).has_value(); });
    add_reopened(changed);
    if (!changed.empty()) {
        const std::scoped_lock changes_lock{changes_mutex_};
        changes_.insert(changes_.end(), changed.begin(), changed.end());
        std::ranges::sort(changes_);
        changes_.erase(std::unique(changes_.begin(), changes_.end()), changes_.end());
    }
    return look.polling || cooking_->is_watching();
}

std::vector<std::string> FolderSource::apply(const std::vector<FileChange>& changes) {
    const View before = view();
    publish({apply_changes(before->sources(), changes), {}});
    const View after = view();
    std::vector<std::string> changed;
    changed.reserve(changes.size());
    for (const FileChange& change : changes) changed.push_back(change.file.address);
    add_indirect_changes(*before, *after, changed);
    std::erase_if(changed, [&](const std::string& address) { return !before->find(address) && !after->find(address); });
    return changed;
}

void FolderSource::note_unopened(std::string_view address) {
    if (!options_.hot_reload) return;
    const std::scoped_lock lock{unopened_mutex_};
    unopened_.emplace(address);
}

// A file may be locked by its editor, or its folder moved away and back, and then look as if it had never changed.
void FolderSource::add_reopened(std::vector<std::string>& changed) {
    std::unique_lock lock{unopened_mutex_};
    std::set<std::string> unopened = std::exchange(unopened_, {});
    lock.unlock();
    const View current = view();
    std::erase_if(unopened, [&](const std::string& address) {
        const std::optional<std::uint32_t> file = current->find(address);
        if (!file) return true;
        if (watcher_->is_unsettled(address) || !File::open(current->content().files()[*file].path)) return false;
        changed.push_back(address);
        return true;
    });
    lock.lock();
    unopened_.merge(unopened);
}

bool FolderSource::reload_config() {
    std::optional<FileStatus> status = status_if_present(config_.path);
    if (!status && options_.config.empty()) status = status_if_present(watcher_->config_path());
    if (std::exchange(config_seen_, status) != status || std::exchange(config_read_, status) == status) return false;
    warnings_.forget(config_.path);
    const Result<void> read = read_config();
    if (!read) warn({read.error()});
    return static_cast<bool>(read);
}

Result<void> FolderSource::read_config() {
    Result<ContentConfig> config = load_config(folder_, options_.config.utf8());
    if (!config) return config.error();
    Result<cook::Recipes> recipes = cooking_->stage().recipes_of(*config);
    if (!recipes) return recipes.error();
    config_ = *std::move(config);
    recipes_ = *std::move(recipes);
    return {};
}

// A file that was not touched changes too when it comes into use or goes out of it, when it is cooked into
// something else, or when its edges lead elsewhere.
void FolderSource::add_indirect_changes(const FolderView& before, const FolderView& after,
                                        std::vector<std::string>& changed) {
    const std::vector<ContentFile>& files = after.content().files();
    for (std::uint32_t file = 0; file < files.size(); ++file) {
        const std::optional<std::uint32_t> earlier = before.find(files[file].address);
        if (after.holds(file) != earlier.has_value() ||
            (earlier &&
             cook::staged_version(files[file]) != cook::staged_version(before.content().files()[*earlier]))) {
            changed.push_back(files[file].address);
        }
    }
    for (const ContentFile& file : before.content().files()) {
        if (cook::is_part(file) && !after.find(file.address)) changed.push_back(file.address);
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
    internal::OpenNotifier open_notifier;
    if (!options.always_poll) open_notifier = internal::open_notifier;
    Result<std::shared_ptr<internal::FolderSource>> source =
        internal::FolderSource::open(folder, std::move(options), std::move(open_notifier));
    if (source && watched) (*source)->watch();
    return source;
}

}  // namespace larder

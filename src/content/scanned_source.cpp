#include <larder/content/scan_source.hpp>
#include <larder/core/guarded.hpp>

#include "content/base.hpp"
#include "content/config_cost.hpp"
#include "content/folder_view.hpp"
#include "content/source_files.hpp"
#include "content/warning_log.hpp"

#include <atomic>
#include <mutex>

namespace larder {
namespace internal {
namespace {

/// A source's files as they were listed at one moment.
struct ScannedFiles {
    ScannedFiles(const ContentConfig& config, SourceFiles files, const Executor& executor)
        : scanners(std::move(files.scanners)), view(config, std::move(files.listing), scanners, executor, nullptr) {}

    ScannerSet scanners;
    FolderView view;
};

class ScannedSource final : public Source {
public:
    ScannedSource(std::shared_ptr<Source> files, ContentConfig config, Base base, ScanOptions options)
        : files_(std::move(files)),
          config_(std::move(config)),
          base_(std::move(base)),
          options_(std::move(options)),
          warnings_(options_.on_warning) {}

    /// Takes a new listing. One thread at a time.
    Result<void> relist() {
        Result<SourceFiles> files = list_source_files(*files_, config_, options_.scanners);
        if (!files) return files.error();
        warn_of_top_folder(*files_, base_, files->listing);
        base_.lay_under(files->listing, config_, nullptr);
        if (auto modest = check_config_cost(config_, files->listing.files); !modest) return modest;
        auto next = std::make_shared<const ScannedFiles>(config_, *std::move(files), options_.executor);
        warnings_.warn(next->view.content().warnings());
        warnings_.warn(next->view.omissions());
        const std::scoped_lock lock{scanned_mutex_};
        scanned_.swap(next);
        return {};
    }

    std::string name() const override { return files_->name(); }

    void list(const std::function<void(const AssetInfo&)>& visit) override {
        const auto scanned = current();
        FileSetFinder sets{scanned->view.content()};
        files_->list([&](AssetInfo asset) {
            const std::optional<std::uint32_t> file = scanned->view.find(asset.address);
            if (!file) return;
            asset.bundle = scanned->view.bundle_of(*file);
            scanned->view.describe_sets(*file, sets, asset);
            visit(asset);
        });
    }

    Result<AssetInfo> find(std::string_view address, TypeId type) override {
        const auto scanned = current();
        const std::optional<std::uint32_t> file = scanned->view.find(address);
        if (!file) return Error{ErrorCode::not_found};
        Result<AssetInfo> asset = files_->find(address, type);
        if (asset) asset->bundle = scanned->view.bundle_of(*file);
        return asset;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        if (!current()->view.find(request.address)) return done(Error{ErrorCode::not_found});
        files_->read(request, std::move(done));
    }

    Result<std::vector<Edge>> edges(std::string_view address) override {
        return detail::guarded<Result<std::vector<Edge>>>([&] { return scan(*current(), address); });
    }

    std::vector<BundleInfo> bundles() override {
        const auto scanned = current();
        return scanned->view.bundles(scanned->scanners);
    }

    std::vector<BundleInfo> known_bundles() override {
        const std::scoped_lock lock{scanned_mutex_};
        return scanned_->view.known_bundles();
    }

    std::vector<std::string> take_changes() override {
        std::vector<std::string> changes = files_->take_changes();
        if (!changes.empty()) outdated_ = true;
        return changes;
    }

    std::shared_ptr<Fetch> prepare(const FetchRequest& request, const FetchDone& done) override {
        return files_->prepare(request, done);
    }

    bool can_wait() const noexcept override { return files_->can_wait(); }
    bool watches_files() const noexcept override { return files_->watches_files(); }

    // A file that is left out can come back through a change to another.
    bool lists_everything() const noexcept override { return !config_.omit_unused && options_.bases.empty(); }

private:
    std::shared_ptr<const ScannedFiles> current() {
        if (const std::scoped_lock lock{relist_mutex_}; outdated_.exchange(false)) {
            const auto listed = detail::guarded<Result<void>>([this] { return relist(); });
            if (!listed) warnings_.warn({listed.error()});
        }
        const std::scoped_lock lock{scanned_mutex_};
        return scanned_;
    }

    Result<std::vector<Edge>> scan(const ScannedFiles& scanned, std::string_view address) {
        const std::optional<std::uint32_t> file = scanned.view.find(address);
        if (!file) return Error{ErrorCode::not_found};
        const Content& content = scanned.view.content();
        const ContentFile& entry = content.files()[*file];
        const Result<Findings> findings = scanned.scanners.wants(entry) ? scanned.scanners.scan(entry) : Findings{};
        if (!findings) return findings.error();
        Connections connections = content.connect(*file, *findings);
        warnings_.warn(connections.warnings);
        return std::move(connections.edges);
    }

    std::shared_ptr<Source> files_;
    ContentConfig config_;
    Base base_;
    ScanOptions options_;
    WarningLog warnings_;

    std::atomic<bool> outdated_{false};
    std::mutex relist_mutex_;
    std::mutex scanned_mutex_;  ///< Never held for long, since `known_bundles` must not block.
    std::shared_ptr<const ScannedFiles> scanned_;
};

}  // namespace
}  // namespace internal

Result<std::shared_ptr<Source>> scan_source(Result<std::shared_ptr<Source>> files, ScanOptions options) {
    if (!files) return files;
    if (*files == nullptr) return Error{ErrorCode::invalid_argument, "the source to scan is null"};
    Result<internal::ContentConfig> config = internal::load_source_config(**files, options.config.utf8());
    if (!config) return config.error();
    Result<internal::Base> base = internal::Base::list(options.bases);
    if (!base) return base.error();
    auto source = std::make_shared<internal::ScannedSource>(*std::move(files), *std::move(config), *std::move(base),
                                                            std::move(options));
    if (auto listed = source->relist(); !listed) return listed.error();
    return source;
}

}  // namespace larder

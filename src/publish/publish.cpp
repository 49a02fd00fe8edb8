#include <larder/publish.hpp>

#include "core/real_path.hpp"
#include "publish/bundle_copy.hpp"
#include "publish/folder_kinds.hpp"
#include "publish/patch_check.hpp"
#include "site/paths.hpp"

#include <limits>

namespace larder {
namespace internal::publishing {
namespace {

Result<void> check_paths(const std::string& pack, const std::string& site) {
    if (!channels_in(pack).empty()) {
        return Error{ErrorCode::wrong_format, "this is a site, and not a pack; the pack comes first", pack};
    }
    if (auto usable = check_output_folder(site, "a site"); !usable) return usable;
    if (file_status(join_path(real_path(site), pack_catalog_name))) {
        return Error{ErrorCode::invalid_argument, "this is a pack, and a site needs a folder of its own", site};
    }
    return {};
}

/// Damage that is signed would reach every player.
Result<void> check_pack(const std::string& pack, Job& job) {
    std::uint64_t reported = 0;
    const Result<VerifyReport> report = verify_pack(pack, {.on_progress = [&](std::uint64_t done, std::uint64_t total) {
                                                        if (reported == 0) job.begin("Checking", total);
                                                        job.advance(done - std::exchange(reported, done));
                                                    }});
    if (!report) return report.error();
    if (!report->damage.empty()) return report->damage.front();
    if (!report->absent_bundles.empty()) {
        return Error{ErrorCode::missing_bundle,
                     "it lacks the on-demand bundle \"" + report->absent_bundles.front() +
                         "\"; publish the whole pack, or fetch it with --all",
                     pack};
    }
    return job.go_on();
}

/// A folder of keys that lay among the content would be handed to every player.
Result<void> check_for_private_keys(const pack::PackLocation& location, const pack::Catalog& catalog) {
    pack::Reader reader{location.folder(), catalog, location.options()};
    for (std::size_t index = 0; index < catalog.assets().size(); ++index) {
        const pack::AssetRecord asset = catalog.assets()[index];
        if (!catalog.address(asset).ends_with(".key") || asset.size > 4096) continue;
        const Result<ReadData> file = reader.read(asset, {});
        if (file && site::PrivateKey::parse(file->bytes.text())) {
            return Error{ErrorCode::invalid_content,
                         "this is a private key; move it out of the content, and pack again",
                         std::string{catalog.address(asset)}}
                .within(location.name());
        }
    }
    return {};
}

/// One release on its way into a site. Nothing that it writes is in use until the head is replaced.
class Publication {
public:
    Publication(const PublishOptions& options, const site::PrivateKey& key, SiteFolder& site,
                std::optional<site::Head> previous, Job& job)
        : options_(options), key_(key), site_(site), previous_(std::move(previous)), job_(job) {
        head_.channel = options.channel;
    }

    Result<PublishReport> run(const pack::PackLocation& pack, const site::ReleaseCatalog& built) && {
        head_.newest.id = built.id();
        const Result<std::vector<site::Release>> kept = choose_kept_releases();
        if (!kept) return kept.error();
        Result<site::ReleaseCatalog> published = copy_bundles(pack, built, site_, job_);
        if (!published) return published.error();
        if (auto stored = store_catalog(*published); !stored) return stored.error();
        const OpenRelease target = site_.open(*std::move(published));
        for (const site::Release& release : *kept) {
            if (auto added = add_patch(release, target); !added) return added.error();
        }
        if (auto committed = commit(); !committed) return committed.error();
        if (report_.changed && previous_) remove_unused_files();
        describe(target.catalog());
        return std::move(report_);
    }

private:
    bool is_newest_already() const { return previous_ && previous_->newest.id == head_.newest.id; }

    Result<std::vector<site::Release>> choose_kept_releases() {
        std::vector<site::Release> history;
        if (previous_) {
            history.push_back(previous_->newest);
            for (const site::EarlierRelease& from : previous_->earlier) history.push_back(from.release);
        }
        const auto refuse = [&](ErrorCode code, const std::string& reason) {
            return Error{code, reason, site_.locate(site::head_path(head_.channel))};
        };
        if (options_.forget != 0 && std::erase_if(history, [&](const site::Release& release) {
                                        return release.sequence == options_.forget;
                                    }) == 0) {
            return refuse(ErrorCode::not_found,
                          "there is no release " + std::to_string(options_.forget) + " to forget");
        }
        head_.newest.shipped = options_.shipped;
        std::vector<site::Release> kept;
        unsigned age = 0;
        for (const site::Release& release : history) {
            if (release.id == head_.newest.id) {
                head_.newest.shipped = head_.newest.shipped || release.shipped;
            } else if (++age <= options_.keep || release.shipped) {
                kept.push_back(release);
            }
        }
        if (kept.size() > site::max_earlier_releases) {
            return refuse(ErrorCode::limit_exceeded, "a channel keeps at most " +
                                                         std::to_string(site::max_earlier_releases) +
                                                         " earlier releases; lower --keep, or --forget a shipped one");
        }
        return kept;
    }

    /// A release that is published again keeps its file, whatever another version of zstd would make of it.
    Result<void> store_catalog(const site::ReleaseCatalog& catalog) {
        if (is_newest_already() && site_.read_catalog(previous_->newest)) {
            head_.newest.catalog = previous_->newest.catalog;
            return {};
        }
        const Result<Bytes> file = site::write_catalog_file(catalog);
        if (!file) return file.error();
        head_.newest.catalog = site::Seal::of(*file);
        if (auto written = site_.write(site::catalog_path(head_.newest), *file); !written) return written;
        const Result<site::ReleaseCatalog> read = site_.read_catalog(head_.newest);
        return read ? Result<void>{} : read.error();
    }

    /// An earlier release that the site has lost gets no patch, unless it was promised one.
    Result<void> add_patch(const site::Release& release, const OpenRelease& target) {
        Result<site::ReleaseCatalog> catalog = site_.read_catalog(release);
        Result<void> added = catalog ? patch_from(release, site_.open(*std::move(catalog)), target) : catalog.error();
        if (added) return added;
        const ErrorCode code = added.error().code();
        if (code != ErrorCode::not_found && code != ErrorCode::missing_bundle && code != ErrorCode::corrupt &&
            code != ErrorCode::untrusted) {
            return added;
        }
        const std::string number = std::to_string(release.sequence);
        const std::string cause = "there can be no patch from release " + number + " (" + added.error().message() + ")";
        if (release.shipped) {
            return Error{code,
                         cause + ", which is shipped; copy the file back from the host, or pass --forget " + number};
        }
        report_.warnings.emplace_back(code, cause + ", so its players will download whole chunks");
        return {};
    }

    Result<void> patch_from(const site::Release& release, const OpenRelease& old, const OpenRelease& target) {
        const auto check_and_add = [&](const site::EarlierRelease& from) -> Result<void> {
            const Result<PatchSize> size = check_patch(site_.locate(site::patch_path(from)), from, old, target, job_);
            if (!size) return size.error();
            head_.earlier.push_back(from);
            report_.patches.push_back({release.sequence, release.shipped, size->shipped, size->on_demand});
            return {};
        };
        if (is_newest_already() && check_and_add(*previous_->patch_from(release.id))) return {};
        const Result<site::EarlierRelease> from = write_patch(release, old, target);
        return from ? check_and_add(*from) : from.error();
    }

    /// The index comes first and is known last, so the blocks wait in a file of their own.
    Result<site::EarlierRelease> write_patch(const site::Release& release, const OpenRelease& old,
                                             const OpenRelease& target) {
        const Result<File> spool = File::create(site_.locate(".larder-blocks"));
        if (!spool) return spool.error();
        std::uint64_t spooled = 0;
        const Result<MadePatch> patch = make_patch(
            old, target, "Patching release " + std::to_string(release.sequence), job_,
            [&](ByteSpan stored) { return spool->write_at(std::exchange(spooled, spooled + stored.size()), stored); });
        site::EarlierRelease from{release};
        Result<void> outcome = patch ? Result<void>{} : patch.error();
        if (patch) {
            from.index = site::Seal::of(patch->index);
            from.patch_size = from.index.size + spooled;
            outcome = site_.write(site::patch_path(from), [&](const File& file) {
                Result<void> copied = file.write_at(0, patch->index);
                ByteBuffer room{pack::chunk_size};
                for (std::uint64_t offset = 0; offset < spooled && copied; offset += pack::chunk_size) {
                    const std::span step = room.span().first(pack::plain_size(spooled - offset, 0));
                    copied = spool->read_at(offset, step);
                    if (copied) copied = file.write_at(from.index.size + offset, step);
                }
                return copied;
            });
        }
        static_cast<void>(remove_file(spool->path()));
        if (!outcome) return outcome.error();
        return from;
    }

    /// A head that says anything new gets a new number.
    Result<void> commit() {
        const std::uint64_t last = previous_ ? previous_->newest.sequence : 0;
        head_.newest.sequence = std::max({last, options_.min_release, std::uint64_t{1}});
        const bool same_key = !previous_ || previous_->signer == key_.public_key();
        report_.changed = !previous_ || !same_key ||
                          site::write_head(head_, key_).text() != site::write_head(*previous_, key_).text();
        if (report_.changed && head_.newest.sequence == last) {
            if (last == std::numeric_limits<std::uint64_t>::max()) {
                return Error{ErrorCode::limit_exceeded, "the channel has run out of release numbers"};
            }
            ++head_.newest.sequence;
        }
        if (!same_key) {
            report_.warnings.emplace_back(
                ErrorCode::untrusted,
                "release " + std::to_string(last) +
                    " was signed by another key; games accept "
                    "this one only if it comes later in their list, and then never the other again");
        }
        const Bytes file = site::write_head(head_, key_);
        head_size_ = file.size();
        if (auto going = job_.go_on(); !going) return going;
        return site_.commit(head_.channel, file);
    }

    void remove_unused_files() {
        Result<std::vector<std::string>> removed = site_.remove_unused(*previous_);
        if (removed) {
            report_.removed = *std::move(removed);
        } else {
            report_.warnings.emplace_back(removed.error().code(),
                                          "no old file was removed, because of " + removed.error().message());
        }
    }

    void describe(const pack::Catalog& catalog) {
        report_.release = head_.newest.sequence;
        report_.shipped = head_.newest.shipped;
        report_.full_bytes = head_size_ + head_.newest.catalog.size;
        for (std::uint32_t bundle = 0; bundle < catalog.bundles().size(); ++bundle) {
            (catalog.is_on_demand(bundle) ? report_.on_demand_bytes : report_.full_bytes) +=
                catalog.bundles()[bundle].size;
        }
        for (PublishedPatch& patch : report_.patches) patch.download_bytes += head_size_;
        report_.written = site_.written();
        report_.written_bytes = site_.written_bytes();
    }

    const PublishOptions& options_;
    const site::PrivateKey& key_;
    SiteFolder& site_;
    const std::optional<site::Head> previous_;
    Job& job_;
    site::Head head_;
    std::size_t head_size_ = 0;
    PublishReport report_;
};

Result<PublishReport> publish_release(const std::string& pack, const std::string& site, const PublishOptions& options) {
    const Result<site::PrivateKey> key = site::PrivateKey::parse(options.key);
    if (!key) return key.error().within("the key");
    if (auto named = site::check_channel_name(options.channel); !named) return named.error();
    if (auto apart = check_paths(pack, site); !apart) return apart.error();

    const Result<pack::PackLocation> location = pack::PackLocation::find(pack, {.access = PackAccess::ranged});
    if (!location) return location.error();
    Result<pack::Catalog> catalog = location->read_catalog();
    if (!catalog) return catalog.error();
    const Result<site::ReleaseCatalog> built = site::ReleaseCatalog::of(*std::move(catalog));
    if (!built) return built.error().within(pack);
    if (auto safe = check_for_private_keys(*location, built->catalog()); !safe) return safe.error();
    Job job{{options.threads, options.executor}, options.stop, options.on_progress};
    if (auto whole = check_pack(pack, job); !whole) return whole.error();

    const Result<std::unique_ptr<SiteFolder>> folder = SiteFolder::lock(site);
    if (!folder) return folder.error();
    Result<std::optional<site::Head>> previous = (*folder)->read_head(options.channel);
    if (!previous) return previous.error();
    return Publication{options, *key, **folder, *std::move(previous), job}.run(*location, *built);
}

}  // namespace
}  // namespace internal::publishing

Result<PublishReport> publish(const Path& pack, const Path& site, const PublishOptions& options) {
    return internal::publishing::publish_release(pack.utf8(), site.utf8(), options);
}

}  // namespace larder

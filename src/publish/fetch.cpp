#include <larder/publish.hpp>

#include "core/real_path.hpp"
#include "core/whole_file.hpp"
#include "pack/location.hpp"
#include "publish/folder_kinds.hpp"
#include "publish/site_reader.hpp"
#include "site/paths.hpp"

#include <set>

namespace larder {
namespace internal::publishing {
namespace {

constexpr unsigned fetch_connections = 4;

/// The catalog of the pack that was fetched into `output` before, if any. Fails if the folder holds anything else.
Result<std::optional<site::ReleaseCatalog>> earlier_fetch_in(const std::string& output) {
    if (auto usable = check_output_folder(output, "the pack"); !usable) return usable.error();
    const auto refuse = [&](const std::string& what) {
        return Error{ErrorCode::already_exists, what + "; fetch into an empty folder, or remove this one first",
                     output};
    };
    const std::string folder = real_path(output);
    if (!channels_in(folder).empty()) return refuse("this is a site");
    if (file_status(join_path(folder, pack_catalog_name))) {
        Result<pack::Catalog> catalog = pack::read_catalog_at(folder);
        Result<site::ReleaseCatalog> earlier =
            catalog ? site::ReleaseCatalog::of(*std::move(catalog)) : catalog.error();
        if (!earlier || earlier->head().empty()) return refuse("this pack was not fetched, and would be lost");
        return std::optional{*std::move(earlier)};
    }
    // Bundles with no catalog are ours only if a fetch was killed while it moved them into place.
    const bool was_interrupted = static_cast<bool>(file_status(join_path(folder, ".larder-fetch")));
    if (const auto entries = list_folder(folder)) {
        for (const FolderEntry& entry : *entries) {
            if (entry.name.starts_with('.') || (was_interrupted && pack::is_bundle_file_name(entry.name))) continue;
            return refuse("this folder holds other files");
        }
    }
    return std::optional<site::ReleaseCatalog>{};
}

/// A stale cache, or someone who replays an old head, must not take a pack back in time.
Result<void> check_not_older(const SignedHead& offered, const site::ReleaseCatalog& held, const SiteReader& reader) {
    const Result<site::Head> earlier = site::read_head(held.head(), reader.keys(), offered.head.channel);
    if (!earlier) return {};
    const auto key =
        static_cast<std::size_t>(std::ranges::find(reader.keys(), earlier->signer) - reader.keys().begin());
    if (std::pair{offered.key, offered.head.newest.sequence} >= std::pair{key, earlier->newest.sequence}) return {};
    return Error{ErrorCode::untrusted,
                 offered.key < key
                     ? "it is signed by a key that the fetched pack has retired"
                     : "it offers release " + std::to_string(offered.head.newest.sequence) +
                           ", and the fetched pack is already release " + std::to_string(earlier->newest.sequence),
                 reader.locate(site::head_path(offered.head.channel))};
}

/// Gathers a release's bundles out of sight, and then moves them into place and the catalog after them.
class PackAssembly {
public:
    PackAssembly(std::string output, const site::ReleaseCatalog& catalog, SiteReader& reader, Job& job)
        : output_(std::move(output)),
          catalog_(catalog),
          chunks_(chunks_by_bundle(catalog)),
          reader_(reader),
          job_(job) {}

    Result<void> run(std::span<const std::uint32_t> bundles, const std::optional<site::ReleaseCatalog>& earlier) {
        if (auto made = create_folders(staging()); !made) return made;
        const Result<File> lock = File::lock(join_path(staging(), "lock"));
        if (!lock) return lock.error();
        std::vector<char> staged(bundles.size());
        Result<void> outcome = job_.for_each(bundles.size(), [&](std::size_t index) {
            const std::uint32_t bundle = bundles[index];
            if (holds(final_path(bundle), bundle)) return Result<void>{};
            staged[index] = 1;
            return holds(staged_path(bundle), bundle) ? Result<void>{} : download(bundle);
        });
        for (std::size_t index = 0; index < bundles.size() && outcome; ++index) {
            if (staged[index] != 0) outcome = replace_file(staged_path(bundles[index]), final_path(bundles[index]));
        }
        if (outcome) outcome = sync_folder(output_);
        if (outcome) outcome = write_catalog();
        if (!outcome) return outcome;
        if (earlier) remove_earlier_bundles(earlier->catalog(), bundles);
        static_cast<void>(remove_tree(staging()));
        return {};
    }

private:
    pack::BundleRecord record(std::uint32_t bundle) const { return catalog_.catalog().bundles()[bundle]; }
    std::string staging() const { return join_path(output_, ".larder-fetch"); }
    std::string staged_path(std::uint32_t bundle) const {
        return join_path(staging(), catalog_.catalog().file(record(bundle)));
    }
    std::string final_path(std::uint32_t bundle) const {
        return join_path(output_, catalog_.catalog().file(record(bundle)));
    }

    bool holds(const std::string& path, std::uint32_t bundle) {
        SealedFile file = sealed_bundle(record(bundle), chunks_[bundle]);
        if (!read_in_steps(path, job_.stop(), [&](ByteSpan bytes) { return file.take(bytes); }) || !file.finish())
            return false;
        job_.advance(file.size());
        return true;
    }

    Result<void> download(std::uint32_t bundle) {
        return write_whole_file(staged_path(bundle), [&](const File& file) {
            std::uint64_t end = 0;
            const Result<void> read = reader_.read_sealed(
                site::bundle_path(record(bundle)), sealed_bundle(record(bundle), chunks_[bundle]), [&](ByteSpan bytes) {
                    job_.advance(bytes.size());
                    return file.write_at(std::exchange(end, end + bytes.size()), bytes);
                });
            return read ? file.sync() : read;
        });
    }

    Result<void> write_catalog() const {
        const std::string name{pack_catalog_name};
        Result<void> outcome = write_whole_file(join_path(staging(), name), [&](const File& file) {
            const Result<void> written = file.write_at(0, catalog_.bytes());
            return written ? file.sync() : written;
        });
        if (outcome) outcome = replace_file(join_path(staging(), name), join_path(output_, name));
        return outcome ? sync_folder(output_) : outcome;
    }

    void remove_earlier_bundles(const pack::Catalog& earlier, std::span<const std::uint32_t> bundles) const {
        std::set<std::string_view> kept;
        for (const std::uint32_t bundle : bundles) kept.insert(catalog_.catalog().file(record(bundle)));
        for (std::size_t index = 0; index < earlier.bundles().size(); ++index) {
            const std::string_view name = earlier.file(earlier.bundles()[index]);
            if (!kept.contains(name)) static_cast<void>(remove_file(join_path(output_, name)));
        }
    }

    std::string output_;
    const site::ReleaseCatalog& catalog_;
    std::vector<std::vector<BundleChunk>> chunks_;
    SiteReader& reader_;
    Job& job_;
};

Result<FetchReleaseReport> fetch_pack(std::string_view site, const std::string& output,
                                      const FetchReleaseOptions& options) {
    const auto reader =
        SiteReader::open({std::string{site}, options.keys, options.channel, options.http}, options.stop);
    if (!reader) return reader.error();
    const Result<std::optional<site::ReleaseCatalog>> earlier = earlier_fetch_in(output);
    if (!earlier) return earlier.error();
    const Result<SignedHead> offered = (*reader)->read_head();
    if (!offered) return offered.error();
    if (*earlier) {
        if (auto later = check_not_older(*offered, **earlier, **reader); !later) return later.error();
    }
    const Result<site::ReleaseCatalog> published = (*reader)->read_catalog(offered->head.newest);
    if (!published) return published.error();
    const site::ReleaseCatalog catalog = published->with_head(offered->file, options.stable_names);

    FetchReleaseReport report{.release = offered->head.newest.sequence, .shipped = offered->head.newest.shipped};
    std::vector<std::uint32_t> bundles;
    for (std::uint32_t bundle = 0; bundle < catalog.catalog().bundles().size(); ++bundle) {
        if (!options.all && catalog.catalog().is_on_demand(bundle)) continue;
        bundles.push_back(bundle);
        report.size += catalog.catalog().bundles()[bundle].size;
    }
    Job job{{fetch_connections, options.executor}, options.stop, options.on_progress};
    job.begin("Fetching", report.size);
    if (auto made = PackAssembly{output, catalog, **reader, job}.run(bundles, *earlier); !made) return made.error();
    report.bundles = bundles.size();
    report.bundles_left_out = catalog.catalog().bundles().size() - bundles.size();
    report.size += catalog.bytes().size();
    report.received_bytes = (*reader)->bytes_read();
    return report;
}

}  // namespace
}  // namespace internal::publishing

Result<FetchReleaseReport> fetch_release(std::string_view site, const Path& output,
                                         const FetchReleaseOptions& options) {
    return internal::publishing::fetch_pack(site, output.utf8(), options);
}

}  // namespace larder

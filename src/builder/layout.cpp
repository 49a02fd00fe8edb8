#include "builder/layout.hpp"

#include "builder/content_reader.hpp"
#include "builder/pipeline.hpp"
#include "content/cook/staged.hpp"

#include <algorithm>
#include <map>

namespace larder::internal::builder {
namespace {

using Fingerprints = std::vector<std::optional<Fingerprint>>;

/// Every blob of the earlier pack, by its bytes.
class EarlierBlobs {
public:
    explicit EarlierBlobs(const BuildCache& cache) {
        for (const CachedBundle& bundle : cache.bundles) {
            for (const Blob& blob : bundle.packed.blobs) {
                entries_.push_back({{blob.content, {bundle.packed.codec, bundle.packed.level}}, &bundle.packed, &blob});
            }
        }
        std::ranges::sort(entries_, {}, &Entry::key);
    }

    bool has_size(std::uint64_t size) const {
        return std::ranges::binary_search(entries_, size, {}, [](const Entry& entry) { return entry.key.first.size; });
    }

    void look_up(BlobLayout& blob, const BundleLayout& bundle) const {
        if (!blob.content) return;
        const Key key{*blob.content, {bundle.codec, bundle.level}};
        const auto found = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
        if (found == entries_.end() || found->key != key) return;
        blob.earlier_bundle = found->bundle;
        blob.earlier_blob = found->blob;
    }

private:
    using Key = std::pair<Fingerprint, std::pair<Codec, std::uint8_t>>;
    struct Entry {
        Key key;
        const PackedBundle* bundle;
        const Blob* blob;
    };

    std::vector<Entry> entries_;
};

Result<void> for_each_job(std::size_t jobs, const BuildOptions& options,
                          const std::function<Result<void>(std::size_t)>& work) {
    constexpr std::size_t window = 1024;
    Pipeline pipeline{jobs, {options.threads, options.executor}, window, options.stop};
    pipeline.produce = [&](std::size_t job, unsigned /*thread*/) { return work(job); };
    return pipeline.run();
}

/// A file of a size that nothing else has is left to be read once, when it is compressed.
Result<Fingerprints> take_fingerprints(const Survey& survey, const BuildCache& cache, const EarlierBlobs& earlier,
                                       const BuildOptions& options) {
    Fingerprints fingerprints(survey.files.size());
    std::vector<std::uint32_t> unread;
    for (const PlannedBundle& bundle : survey.bundles) {
        std::vector<std::uint64_t> sizes;
        sizes.reserve(bundle.files.size());
        for (const std::uint32_t index : bundle.files) sizes.push_back(survey.files[index].size());
        std::ranges::sort(sizes);
        for (const std::uint32_t index : bundle.files) {
            const ContentFile& file = survey.files[index];
            const auto [first, end] = std::equal_range(sizes.begin(), sizes.end(), file.size());
            if (cook::is_cooked(file)) {
                const cook::Product& product = *file.staged->product();
                fingerprints[index] = Fingerprint{product.size, product.hash.low, product.hash.high};
            } else if (const CachedFile* cached = cache.find_file(file.address, file.status);
                       cached && cached->content) {
                fingerprints[index] = cached->content;
            } else if (end - first > 1 || earlier.has_size(file.size())) {
                unread.push_back(index);
            }
        }
    }
    const Result<void> read = for_each_job(unread.size(), options, [&](std::size_t job) -> Result<void> {
        const Result<Fingerprint> taken = read_through(survey.files[unread[job]], options.stop);
        if (!taken) return taken.error();
        fingerprints[unread[job]] = *taken;
        return {};
    });
    if (!read) return read.error();
    return fingerprints;
}

/// A shared bundle has a level only if all who share it have the same.
class BundleLevels {
public:
    explicit BundleLevels(const ContentConfig& config) {
        for (const BundleConfig& table : config.bundles) levels_[table.name] = table.level;
    }

    std::uint8_t of(const PlannedBundle& bundle) const {
        if (bundle.shared_by.empty()) return named(bundle.name);
        const std::uint8_t first = named(bundle.shared_by[0]);
        const auto agrees = [&](const std::string& name) { return named(name) == first; };
        return std::ranges::all_of(bundle.shared_by, agrees) ? first : std::uint8_t{0};
    }

private:
    std::uint8_t named(std::string_view name) const {
        const auto found = levels_.find(name);
        return found != levels_.end() ? found->second : std::uint8_t{0};
    }

    std::map<std::string_view, std::uint8_t> levels_;
};

bool has_same_contents(const BundleLayout& bundle, const PackedBundle& earlier) {
    return bundle.codec == earlier.codec && bundle.level == earlier.level &&
           std::ranges::equal(bundle.blobs, earlier.blobs,
                              [](const BlobLayout& left, const Blob& right) { return left.content == right.content; });
}

}  // namespace

Result<Layout> lay_out(const Survey& survey, const BuildCache& cache, const OutputFolder& output,
                       const BuildOptions& options) {
    const EarlierBlobs earlier{cache};
    const Result<Fingerprints> fingerprints = take_fingerprints(survey, cache, earlier, options);
    if (!fingerprints) return fingerprints.error();

    const BundleLevels levels{survey.config};
    Layout layout;
    layout.blob_of_file.resize(survey.files.size());
    for (const PlannedBundle& planned : survey.bundles) {
        BundleLayout bundle{planned.name, planned.codec.value_or(options.codec), levels.of(planned)};
        std::map<Fingerprint, std::uint32_t> places;
        for (const std::uint32_t file : planned.files) {
            const std::optional<Fingerprint>& content = (*fingerprints)[file];
            const auto next = static_cast<std::uint32_t>(bundle.blobs.size());
            layout.blob_of_file[file] = content ? places.try_emplace(*content, next).first->second : next;
            if (layout.blob_of_file[file] != next) continue;
            bundle.blobs.push_back({&survey.files[file], content});
            earlier.look_up(bundle.blobs.back(), bundle);
        }
        layout.bundles.push_back(std::move(bundle));
    }

    const Result<void> compared = for_each_job(layout.bundles.size(), options, [&](std::size_t job) {
        BundleLayout& bundle = layout.bundles[job];
        const CachedBundle* cached = cache.find_bundle(bundle.name);
        if (cached && has_same_contents(bundle, cached->packed) && output.holds(cached->packed, cached->stamp)) {
            bundle.kept = &cached->packed;
        }
        return Result<void>{};
    });
    if (!compared) return compared.error();
    return layout;
}

}  // namespace larder::internal::builder

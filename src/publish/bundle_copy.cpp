#include "publish/bundle_copy.hpp"

#include "pack/files.hpp"
#include "pack/hash.hpp"
#include "publish/sealed_file.hpp"
#include "site/paths.hpp"

namespace larder::internal::publishing {
namespace {

using TakeStep = std::function<Result<void>(std::uint64_t offset, ByteSpan bytes)>;

/// Reads a bundle's file in steps, and then fails unless it was the one that `bundle` describes.
Result<void> read_bundle(PackFile& file, const pack::BundleRecord& bundle, const Job& job, const TakeStep& take) {
    if (auto sized = pack::check_file_size(file.size(), bundle.size); !sized) return sized;
    const pack::FileHeader header = header_of(bundle);
    ByteBuffer room{pack::chunk_size};
    pack::Hasher hasher;
    for (std::uint64_t offset = 0; offset < bundle.size; offset += pack::chunk_size) {
        const std::span step = room.span().first(pack::plain_size(bundle.size - offset, 0));
        Result<void> outcome = job.go_on();
        if (outcome) outcome = file.read(offset, step);
        if (outcome) outcome = take(offset, step);
        if (!outcome) return outcome;
        if (offset == 0 && (step.size() < sizeof header || std::memcmp(step.data(), &header, sizeof header) != 0)) {
            return Error{ErrorCode::corrupt, "damaged: its header does not match the catalog"};
        }
        hasher.add(step.subspan(offset == 0 ? sizeof header : 0));
    }
    if (hasher.result() != bundle.hash) return Error{ErrorCode::corrupt, "damaged: its hash does not match"};
    return {};
}

/// False if the site's copy is absent or damaged. A whole one with other bytes is an error, since caches keep a name's
/// bytes for good.
Result<bool> site_has(const std::string& path, PackFile& ours, const pack::BundleRecord& bundle, const Job& job) {
    const Result<std::unique_ptr<PackFile>> theirs = pack::open_file(path, {.access = PackAccess::ranged});
    if (!theirs) return false;
    ByteBuffer room{pack::chunk_size};
    bool same = true;
    const Result<void> whole = read_bundle(**theirs, bundle, job, [&](std::uint64_t offset, ByteSpan bytes) {
        Result<void> read = ours.read(offset, room.span().first(bytes.size()));
        same = same && read && std::memcmp(room.data(), bytes.data(), bytes.size()) == 0;
        return read;
    });
    if (whole && !same) {
        return Error{ErrorCode::already_exists,
                     "another bundle has the same size and hash, and a name is never reused; change any asset in it",
                     path};
    }
    return static_cast<bool>(whole);
}

Result<void> copy_bundle(const pack::PackLocation& pack, std::string_view file_name, const pack::BundleRecord& bundle,
                         SiteFolder& site, const Job& job) {
    const std::string name = site::bundle_path(bundle);
    const Result<std::unique_ptr<PackFile>> ours = pack.open(file_name);
    if (!ours) return ours.error();
    const Result<bool> is_there = site_has(site.locate(name), **ours, bundle, job);
    if (!is_there) return is_there.error();
    if (*is_there) return {};
    return site.write(name, [&](const File& copy) -> Result<void> {
        Result<void> copied = read_bundle(
            **ours, bundle, job, [&](std::uint64_t offset, ByteSpan bytes) { return copy.write_at(offset, bytes); });
        if (copied || !copied.error().address().empty()) return copied;
        return copied.error().within(join_path(pack.name(), file_name));
    });
}

}  // namespace

Result<site::ReleaseCatalog> copy_bundles(const pack::PackLocation& pack, const site::ReleaseCatalog& catalog,
                                          SiteFolder& site, Job& job) {
    const pack::Table<pack::BundleRecord>& bundles = catalog.catalog().bundles();
    std::uint64_t total = 0;
    std::map<std::string, pack::BundleRecord> by_name;
    for (std::size_t index = 0; index < bundles.size(); ++index) {
        by_name.emplace(site::bundle_path(bundles[index]), bundles[index]);
        total += bundles[index].size;
    }
    job.begin("Copying", 2 * total);
    const std::vector<std::pair<std::string, pack::BundleRecord>> distinct(by_name.begin(), by_name.end());
    Result<void> outcome = job.for_each(distinct.size(), [&](std::size_t index) {
        const pack::BundleRecord& bundle = distinct[index].second;
        Result<void> copied = copy_bundle(pack, catalog.catalog().file(bundle), bundle, site, job);
        job.advance(bundle.size);
        return copied;
    });
    if (!outcome) return outcome.error();

    const std::vector<std::vector<BundleChunk>> chunks = chunks_by_bundle(catalog);
    std::size_t chunk_count = 0;
    for (const std::vector<BundleChunk>& some : chunks) {
        for (const BundleChunk& chunk : some) chunk_count = std::max<std::size_t>(chunk_count, chunk.number + 1);
    }
    std::vector<site::Digest> digests(chunk_count);
    outcome = job.for_each(bundles.size(), [&](std::size_t bundle) -> Result<void> {
        const Result<File> file = File::open(site.locate(site::bundle_path(bundles[bundle])));
        if (!file) return file.error();
        ByteBuffer room{pack::chunk_size};
        for (const BundleChunk& chunk : chunks[bundle]) {
            const std::span stored = room.span().first(static_cast<std::size_t>(chunk.part.seal.size));
            if (auto read = file->read_at(chunk.part.offset, stored); !read) return read;
            digests[chunk.number] = site::digest_of(stored);
            job.advance(stored.size());
        }
        return {};
    });
    if (!outcome) return outcome.error();
    return catalog.with_digests(
        [&](std::uint32_t chunk) { return chunk < digests.size() ? digests[chunk] : site::Digest{}; });
}

}  // namespace larder::internal::publishing

#include "builder/cache.hpp"

#include "core/records.hpp"

#include <algorithm>

// The file is the origin, the files, the bundles, the stage's outcomes, and then a hash of all that. It is no part of
// the pack format, and its layout may change along with the origin.
namespace larder::internal::builder {
namespace {

CachedFile get_file(RecordReader& reader) {
    return {reader.get_text(), reader.get<Stamp>(),
            reader.get_flag() ? std::optional{reader.get<Fingerprint>()} : std::nullopt, reader.get_text()};
}

Blob get_blob(RecordReader& reader) {
    const auto content = reader.get<Fingerprint>();
    std::uint64_t number = 0;
    return {content, reader.get_list(pack::chunk_count(content.size), [&] {
                const auto chunk = reader.get<pack::ChunkRecord>();
                reader.require(chunk.stored_size <= pack::plain_size(content.size, number++));
                return chunk;
            })};
}

CachedBundle get_bundle(RecordReader& reader) {
    return {
        {std::string{reader.get_text()}, reader.get<Codec>(), reader.get<std::uint64_t>(), reader.get<std::uint64_t>(),
         reader.get_list([&] { return get_blob(reader); }), reader.get<std::uint8_t>()},
        reader.get<Stamp>()};
}

void put_file(RecordWriter& writer, const CachedFile& file) {
    writer.put_text(file.address);
    writer.put(file.stamp);
    writer.put_flag(file.content.has_value());
    if (file.content) writer.put(*file.content);
    writer.put_text(file.memo);
}

void put_bundle(RecordWriter& writer, const CachedBundle& bundle) {
    writer.put_text(bundle.packed.name);
    writer.put(bundle.packed.codec);
    writer.put(bundle.packed.size);
    writer.put(bundle.packed.hash);
    writer.put_count(bundle.packed.blobs.size());
    for (const Blob& blob : bundle.packed.blobs) {
        writer.put(blob.content);
        for (const pack::ChunkRecord& chunk : blob.chunks) writer.put(chunk);
    }
    writer.put(bundle.packed.level);
    writer.put(bundle.stamp);
}

}  // namespace

BuildCache BuildCache::parse(Bytes bytes, std::string_view origin) {
    if (bytes.size() < sizeof(std::uint64_t)) return {};
    const std::string_view sealed = bytes.text().substr(0, bytes.size() - sizeof(std::uint64_t));
    RecordReader reader{sealed};
    reader.require(pack::hash_text(sealed) == pack::record_at<std::uint64_t>(bytes.data() + sealed.size()));
    reader.require(reader.get_text() == origin);
    BuildCache cache{reader.get_list([&] { return get_file(reader); }),
                     reader.get_list([&] { return get_bundle(reader); }), reader.get_text(), std::move(bytes)};
    if (!reader.intact()) return {};
    return cache;
}

std::string BuildCache::serialize(std::string_view origin) const {
    RecordWriter writer;
    writer.put_text(origin);
    writer.put_count(files.size());
    for (const CachedFile& file : files) put_file(writer, file);
    writer.put_count(bundles.size());
    for (const CachedBundle& bundle : bundles) put_bundle(writer, bundle);
    writer.put_text(cooking);
    writer.put(pack::hash_text(writer.bytes()));
    return std::move(writer).take();
}

const CachedFile* BuildCache::find_file(std::string_view address, const FileStatus& status) const {
    const auto found = std::ranges::lower_bound(files, address, {}, &CachedFile::address);
    return found != files.end() && found->address == address && found->stamp == stamp_of(status) ? &*found : nullptr;
}

const CachedBundle* BuildCache::find_bundle(std::string_view name) const {
    const auto name_of = [](const CachedBundle& bundle) { return std::string_view{bundle.packed.name}; };
    const auto found = std::ranges::lower_bound(bundles, name, {}, name_of);
    return found != bundles.end() && found->packed.name == name ? &*found : nullptr;
}

}  // namespace larder::internal::builder

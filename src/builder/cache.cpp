#include "builder/cache.hpp"

#include <algorithm>
#include <array>

// The file is the origin, the files, the bundles, and then a hash of all that. It is no part of the pack format, and
// its layout may change along with the origin.
namespace larder::internal::builder {
namespace {

class CacheWriter {
public:
    template <class Value>
    void put(const Value& value) {
        append(pack::bytes_of(value));
    }
    void put_count(std::uint64_t count) { put(count); }
    void put_text(std::string_view text) {
        put_count(text.size());
        append(std::as_bytes(std::span{text}));
    }

    std::vector<std::byte> seal() && {
        put(pack::hash_bytes(bytes_));
        return std::move(bytes_);
    }

private:
    void append(std::span<const std::byte> bytes) { bytes_.insert(bytes_.end(), bytes.begin(), bytes.end()); }

    std::vector<std::byte> bytes_;
};

/// Gives zeros once anything has been wrong.
class CacheReader {
public:
    explicit CacheReader(std::span<const std::byte> sealed) : intact_(sealed.size() >= sizeof(std::uint64_t)) {
        if (!intact_) return;
        rest_ = sealed.first(sealed.size() - sizeof(std::uint64_t));
        require(pack::hash_bytes(rest_) == pack::record_at<std::uint64_t>(sealed.data() + rest_.size()));
    }

    bool intact() const { return intact_; }
    void require(bool condition) { intact_ = intact_ && condition; }

    template <class Value>
    Value get() {
        const std::span bytes = take(sizeof(Value));
        return intact_ ? pack::record_at<Value>(bytes.data()) : Value{};
    }
    std::string_view get_text() {
        const std::span bytes = take(get<std::uint64_t>());
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }
    template <class Read>
    auto get_list(std::uint64_t count, Read read) {
        std::vector<decltype(read())> list;
        for (; count > 0 && intact_; --count) list.push_back(read());
        return list;
    }

private:
    std::span<const std::byte> take(std::uint64_t size) {
        require(size <= rest_.size());
        const std::span taken = rest_.first(intact_ ? static_cast<std::size_t>(size) : 0);
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    std::span<const std::byte> rest_;
    bool intact_;
};

CachedFile get_file(CacheReader& reader) {
    return {reader.get_text(), reader.get<Stamp>(), reader.get<Fingerprint>(), reader.get_text()};
}

Blob get_blob(CacheReader& reader) {
    const auto content = reader.get<Fingerprint>();
    std::uint64_t number = 0;
    return {content, reader.get_list(pack::chunk_count(content.size), [&] {
                const auto chunk = reader.get<pack::ChunkRecord>();
                reader.require(chunk.stored_size <= pack::plain_size(content.size, number++));
                return chunk;
            })};
}

CachedBundle get_bundle(CacheReader& reader) {
    return {
        {std::string{reader.get_text()}, reader.get<Codec>(), reader.get<std::uint64_t>(), reader.get<std::uint64_t>(),
         reader.get_list(reader.get<std::uint64_t>(), [&] { return get_blob(reader); })},
        reader.get<Stamp>()};
}

void put_file(CacheWriter& writer, const CachedFile& file) {
    writer.put_text(file.address);
    writer.put(file.stamp);
    writer.put(file.content);
    writer.put_text(file.memo);
}

void put_bundle(CacheWriter& writer, const CachedBundle& bundle) {
    writer.put_text(bundle.packed.name);
    writer.put(bundle.packed.codec);
    writer.put(bundle.packed.size);
    writer.put(bundle.packed.hash);
    writer.put_count(bundle.packed.blobs.size());
    for (const Blob& blob : bundle.packed.blobs) {
        writer.put(blob.content);
        for (const pack::ChunkRecord& chunk : blob.chunks) writer.put(chunk);
    }
    writer.put(bundle.stamp);
}

}  // namespace

Stamp stamp_of(const FileStatus& status) {
    const std::array<std::uint64_t, 4> fields{status.size, static_cast<std::uint64_t>(status.modified_ns),
                                              static_cast<std::uint64_t>(status.changed_ns), status.identity};
    return Stamp{pack::hash_bytes(pack::bytes_of(fields)) | 1};
}

bool has_settled(std::int64_t written_ns, std::int64_t now_ns) {
    // The clocks of Linux and Windows tick at least every 16 ms. A round time hints at FAT, which ticks every 2 s.
    constexpr std::int64_t millisecond = 1'000'000;
    const bool round = written_ns % (10 * millisecond) == 0;
    return written_ns < now_ns - (round ? 2'050 : 50) * millisecond;
}

BuildCache BuildCache::parse(Bytes bytes, std::string_view origin) {
    CacheReader reader{bytes};
    reader.require(reader.get_text() == origin);
    BuildCache cache{reader.get_list(reader.get<std::uint64_t>(), [&] { return get_file(reader); }),
                     reader.get_list(reader.get<std::uint64_t>(), [&] { return get_bundle(reader); }),
                     std::move(bytes)};
    if (!reader.intact()) return {};
    return cache;
}

std::vector<std::byte> BuildCache::serialize(std::string_view origin) const {
    CacheWriter writer;
    writer.put_text(origin);
    writer.put_count(files.size());
    for (const CachedFile& file : files) put_file(writer, file);
    writer.put_count(bundles.size());
    for (const CachedBundle& bundle : bundles) put_bundle(writer, bundle);
    return std::move(writer).seal();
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

#include "pack/reader.hpp"

#include "core/platform/process.hpp"
#include "core/text.hpp"
#include "pack/files.hpp"

#include <cstring>

namespace larder::internal::pack {

/// The bytes from `start` to `end` of an asset; at least one.
struct Reader::Part {
    const AssetRecord& asset;
    std::uint64_t start;
    std::uint64_t end;
    const StopToken& stop;

    std::uint64_t size() const { return end - start; }
    std::uint64_t first_chunk() const { return start / chunk_size; }
    std::uint64_t end_chunk() const { return chunk_count(end); }
};

Reader::Reader(const std::string& folder, Catalog catalog, const PackOptions& options)
    : catalog_(std::move(catalog)),
      memory_(options.memory),
      max_read_size_(options.max_read_size),
      may_map_(options.access == PackAccess::mapped),
      bundles_(folder, catalog_, options),
      decoders_(options.memory) {}

Result<ReadData> Reader::read(const AssetRecord& asset, ByteRange range, const StopToken& stop) {
    const auto failure = [&](const Error& error) { return error.within(std::string{catalog_.address(asset)}); };
    if (stop.stop_requested()) return failure(Error{ErrorCode::cancelled});
    Result<std::shared_ptr<const OpenBundle>> bundle = bundles_.open(asset.bundle);
    if (!bundle) return failure(bundle.error());

    const std::uint64_t start = std::min(range.offset, asset.size);
    const std::uint64_t size = std::min(range.size, asset.size - start);
    if (size == 0) return ReadData{.storage = *std::move(bundle)};
    const Part part{asset, start, start + size, stop};
    Result<Bytes> bytes = read_part(part, *bundle);
    if (bytes) return ReadData{*std::move(bytes), *std::move(bundle)};

    const ErrorCode code = bytes.error().code();
    if (code == ErrorCode::corrupt) {
        // The file may have been repaired while other assets kept the damaged one open.
        if (auto again = bundles_.open_again(asset.bundle, *bundle)) {
            if (Result<Bytes> repaired = read_part(part, *again))
                return ReadData{*std::move(repaired), *std::move(again)};
        }
    }
    const bool file_is_innocent = code == ErrorCode::cancelled || code == ErrorCode::limit_exceeded;
    return failure(file_is_innocent ? bytes.error() : bytes.error().within((*bundle)->path()));
}

void Reader::plan_read(const AssetRecord& asset, ReadAhead& plan) {
    if (asset.size == 0 || !may_map_) return;
    const Result<std::shared_ptr<const OpenBundle>> bundle = bundles_.open(asset.bundle);
    if (!bundle) return;
    const std::uint64_t start = catalog_.chunk(asset, 0).offset;
    const ChunkRecord last = catalog_.chunk(asset, chunk_count(asset.size) - 1);
    plan.add({*bundle, &(*bundle)->mapping()}, {start, last.offset + last.stored_size - start});
}

Result<Bytes> Reader::read_part(const Part& part, const std::shared_ptr<const OpenBundle>& bundle) {
    const std::uint64_t start = catalog_.chunk(part.asset, part.first_chunk()).offset;
    std::uint64_t stored_size = 0;
    bool plain = true;
    for (std::uint64_t number = part.first_chunk(); number < part.end_chunk(); ++number) {
        const ChunkRecord chunk = catalog_.chunk(part.asset, number);
        if (chunk.offset != start + stored_size) {
            return Error{ErrorCode::corrupt, "damaged: the catalog gives chunks that do not adjoin"};
        }
        stored_size += chunk.stored_size;
        plain &= chunk.codec == ChunkCodec::stored && chunk.stored_size == plain_size(part.asset.size, number);
    }
    if (auto within = bundle->check_range(start, stored_size); !within) return within.error();

    bundle->mapping().begin_read({start, stored_size});
    const std::span mapping = bundle->mapping().bytes();
    const bool aligned = (reinterpret_cast<std::uintptr_t>(mapping.data()) + start) % ByteBuffer::alignment == 0;
    return plain && aligned && !mapping.empty() ? view(part, bundle) : copy(part, *bundle);
}

Result<Bytes> Reader::view(const Part& part, const std::shared_ptr<const OpenBundle>& bundle) const {
    const auto stored = [&](std::uint64_t offset, std::uint64_t size) {
        return bundle->mapping().bytes().subspan(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
    };
    for (std::uint64_t number = part.first_chunk(); number < part.end_chunk(); ++number) {
        if (part.stop.stop_requested()) return Error{ErrorCode::cancelled};
        const ChunkRecord chunk = catalog_.chunk(part.asset, number);
        if (auto intact = check_chunk(chunk, stored(chunk.offset, chunk.stored_size)); !intact) return intact.error();
    }
    const std::uint64_t start = catalog_.chunk(part.asset, part.first_chunk()).offset + part.start % chunk_size;
    return Bytes{stored(start, part.size()), bundle};
}

Result<Bytes> Reader::copy(const Part& part, const OpenBundle& bundle) {
    if (part.size() > max_read_size_) {
        return Error{ErrorCode::limit_exceeded, "a read of " + format_size(part.size()) + " is over max_read_size, " +
                                                    format_size(max_read_size_) + "; read it in ranges"};
    }
    Result<ByteBuffer> buffer = allocate(part.size(), memory_);
    if (!buffer) return buffer.error();
    const DecoderPool::Loan decoder = decoders_.borrow();

    std::span<std::byte> unfilled = buffer->span();
    auto skip = static_cast<std::size_t>(part.start % chunk_size);
    for (std::uint64_t number = part.first_chunk(); !unfilled.empty(); ++number, skip = 0) {
        if (part.stop.stop_requested()) return Error{ErrorCode::cancelled};
        const ChunkRecord chunk = catalog_.chunk(part.asset, number);
        const std::size_t size = plain_size(part.asset.size, number);
        const std::size_t wanted = std::min(size - skip, unfilled.size());
        prepare_to_fill(unfilled.first(wanted));
        if (wanted == size) {
            if (auto decoded = decoder->decode(bundle, chunk, unfilled.first(size)); !decoded) return decoded.error();
        } else {
            const Result<std::span<const std::byte>> whole = decoder->peek(bundle, chunk, size);
            if (!whole) return whole.error();
            std::memcpy(unfilled.data(), whole->data() + skip, wanted);
        }
        unfilled = unfilled.subspan(wanted);
    }
    return std::move(*buffer).freeze();
}

Result<std::unique_ptr<Reader>> open_reader(const PackLocation& location) {
    Result<Catalog> catalog = location.read_catalog();
    if (!catalog) return catalog.error();
    return std::make_unique<Reader>(location.folder(), *std::move(catalog), location.options());
}

Result<std::unique_ptr<Reader>> open_reader(const std::string& path, const PackOptions& options) {
    const Result<PackLocation> location = PackLocation::find(path, options);
    return location ? open_reader(*location) : location.error();
}

}  // namespace larder::internal::pack

#include "builder/batch.hpp"

#include "builder/content_reader.hpp"

namespace larder::internal::builder {
namespace {

/// Copies chunks out of the earlier pack.
class EarlierChunks {
public:
    explicit EarlierChunks(const OutputFolder& output) : output_(output) {}

    /// Nothing if the chunk is gone or damaged.
    std::optional<EncodedChunk> copy(const PackedBundle& bundle, const pack::ChunkRecord& chunk, std::byte* room) {
        if (&bundle != open_bundle_) file_ = File::open(output_.path_of(bundle));
        open_bundle_ = &bundle;
        const std::span bytes{room, chunk.stored_size};
        if (!file_ || !file_->read_at(chunk.offset, bytes) || pack::hash_bytes(bytes) != chunk.hash) return {};
        return EncodedChunk{chunk.codec, bytes, chunk.hash};
    }

private:
    const OutputFolder& output_;
    const PackedBundle* open_bundle_ = nullptr;
    Result<File> file_ = Error{ErrorCode::not_found};
};

void split_bundle(std::size_t bundle, std::span<const BlobLayout> blobs, std::vector<Batch>& batches) {
    constexpr std::size_t most_blobs = 128;
    while (!blobs.empty()) {
        std::uint64_t size = blobs[0].file->size();
        std::size_t count = 1;
        while (count < std::min(blobs.size(), most_blobs) && size + blobs[count].file->size() <= pack::chunk_size) {
            size += blobs[count++].file->size();
        }
        for (std::uint64_t chunk = 0; chunk == 0 || chunk < pack::chunk_count(size); ++chunk) {
            batches.push_back({bundle, blobs.first(count), chunk});
        }
        blobs = blobs.subspan(count);
    }
}

}  // namespace

std::vector<Batch> split_into_batches(const Layout& layout) {
    std::vector<Batch> batches;
    for (std::size_t index = 0; index < layout.bundles.size(); ++index) {
        if (layout.bundles[index].kept == nullptr) split_bundle(index, layout.bundles[index].blobs, batches);
    }
    return batches;
}

Result<void> BatchBuffer::fill(const Batch& batch, const BundleLayout& bundle, const OutputFolder& output,
                               Encoder& encoder) {
    if (!room_) room_.emplace(2 * pack::chunk_size, std::pmr::new_delete_resource());
    pieces_.assign(batch.blobs.size(), {});
    EarlierChunks earlier_chunks{output};
    std::span<std::byte> unused = room_->span();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
        const BlobLayout& blob = batch.blobs[index];
        const std::span plain = unused.first(pack::plain_size(blob.file->size(), batch.chunk));
        std::byte* room = plain.data() + plain.size();
        unused = unused.subspan(2 * plain.size());
        if (plain.empty()) continue;

        const auto* earlier =
            blob.earlier_blob != nullptr ? &blob.earlier_blob->chunks[static_cast<std::size_t>(batch.chunk)] : nullptr;
        if (const auto copy = earlier ? earlier_chunks.copy(*blob.earlier_bundle, *earlier, room) : std::nullopt) {
            pieces_[index].encoded = *copy;
            continue;
        }
        if (auto read = read_chunk(*blob.file, batch.chunk, plain); !read) return read;
        const bool was_stored = earlier && earlier->codec == pack::ChunkCodec::stored;
        pieces_[index] = {plain, encoder.encode(was_stored ? Codec::none : bundle.codec, plain, room, bundle.level)};
        if (earlier && pieces_[index].encoded.hash != earlier->hash) return changed_while_packing(*blob.file);
    }
    return {};
}

}  // namespace larder::internal::builder

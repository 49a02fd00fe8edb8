#include "builder/packer.hpp"

#include "builder/batch.hpp"
#include "builder/bundle_writer.hpp"
#include "builder/content_reader.hpp"
#include "builder/file_syncs.hpp"
#include "builder/pipeline.hpp"

#include <algorithm>

namespace larder::internal::builder {
namespace {

/// Takes the batches in order, and makes bundle files of them.
class BundleAssembler {
public:
    BundleAssembler(const Layout& layout, OutputFolder& output, const BuildOptions& options, PackedBundles& result)
        : layout_(layout),
          output_(output),
          stop_(options.stop),
          result_(result),
          syncs_(std::ranges::count_if(layout.bundles, [](const BundleLayout& bundle) { return !bundle.kept; }),
                 options.executor) {}

    Result<void> take(const Batch& batch, std::span<const Piece> pieces) {
        PackedBundle& bundle = result_.bundles[batch.bundle];
        if (!writer_) {
            file_ = output_.stage_bundle(batch.bundle);
            if (!file_) return file_.error();
            writer_.emplace(*file_, bundle);
        }
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            const BlobLayout& blob = batch.blobs[index];
            Result<void> outcome = add(pieces[index]);
            if (outcome && batch.chunk + 1 >= pack::chunk_count(blob.file->size())) outcome = end_blob(blob);
            if (!outcome) return outcome;
        }
        return bundle.blobs.size() == layout_.bundles[batch.bundle].blobs.size() ? end_bundle() : Result<void>{};
    }

    /// Returns once every bundle is on the disk.
    Result<void> finish() { return syncs_.finish(); }

private:
    Result<void> add(const Piece& piece) {
        if (piece.encoded.bytes.empty()) return {};
        plain_hash_.add(piece.plain);
        blob_was_read_ |= !piece.plain.empty();
        return writer_->add(piece.encoded);
    }

    Result<void> end_blob(const BlobLayout& blob) {
        const std::uint64_t size = blob.file->size();
        const Fingerprint content = blob.earlier_blob ? blob.earlier_blob->content : Fingerprint::of(plain_hash_, size);
        if (blob.content && *blob.content != content) return changed_while_packing(*blob.file);
        if (blob_was_read_ && size > pack::chunk_size) {
            if (auto unchanged = check_unchanged(*blob.file); !unchanged) return unchanged;
        }
        if (writer_->blob_size() < size && !shrinks_enough(size, writer_->blob_size())) {
            if (auto stored = store_instead(*blob.file, content); !stored) return stored;
        }
        writer_->end_blob(content);
        if (std::exchange(blob_was_read_, false)) ++result_.blobs_compressed;
        plain_hash_.reset();
        return {};
    }

    /// For a file of which only a few chunks shrank: stored whole, it is read with no copy.
    Result<void> store_instead(const ContentFile& file, const Fingerprint& content) {
        writer_->restart_blob();
        const Result<Fingerprint> again = read_through(
            file, stop_, [&](std::span<const std::byte> plain) { return writer_->add(EncodedChunk::stored(plain)); });
        if (!again) return again.error();
        return *again == content ? Result<void>{} : changed_while_packing(file);
    }

    Result<void> end_bundle() {
        const Result<void> finished = writer_->finish();
        writer_.reset();
        return finished ? syncs_.add(*std::move(file_)) : finished;
    }

    const Layout& layout_;
    OutputFolder& output_;
    StopToken stop_;
    PackedBundles& result_;
    Result<File> file_ = Error{ErrorCode::not_found};
    std::optional<BundleWriter> writer_;
    pack::Hasher plain_hash_;
    bool blob_was_read_ = false;
    FileSyncs syncs_;
};

std::uint64_t plain_size_of(const Batch& batch) {
    std::uint64_t size = 0;
    for (const BlobLayout& blob : batch.blobs) size += pack::plain_size(blob.file->size(), batch.chunk);
    return size;
}

}  // namespace

Result<PackedBundles> pack_bundles(const Layout& layout, OutputFolder& output, const BuildOptions& options) {
    PackedBundles result;
    for (const BundleLayout& bundle : layout.bundles) {
        result.bundles.push_back(
            bundle.kept ? *bundle.kept
                        : PackedBundle{.name = std::string{bundle.name}, .codec = bundle.codec, .level = bundle.level});
    }
    const std::vector<Batch> batches = split_into_batches(layout);
    std::uint64_t done = 0;
    std::uint64_t total = 0;
    for (const Batch& batch : batches) total += plain_size_of(batch);

    std::vector<Encoder> encoders(options.threads);
    std::vector<BatchBuffer> buffers(16 + 3 * std::size_t{options.threads});
    BundleAssembler assembler{layout, output, options, result};
    Pipeline pipeline{batches.size(), {options.threads, options.executor}, buffers.size(), options.stop};
    pipeline.produce = [&](std::size_t job, unsigned thread) {
        return buffers[job % buffers.size()].fill(batches[job], layout.bundles[batches[job].bundle], output,
                                                  encoders[thread]);
    };
    pipeline.consume = [&](std::size_t job) {
        Result<void> taken = assembler.take(batches[job], buffers[job % buffers.size()].pieces());
        done += plain_size_of(batches[job]);
        if (taken && options.on_progress && total > 0) options.on_progress(done, total);
        return taken;
    };
    Result<void> outcome = pipeline.run();
    if (outcome) outcome = assembler.finish();
    if (!outcome) return outcome.error();
    return result;
}

}  // namespace larder::internal::builder

#include "builder/content_reader.hpp"

#include "builder/pipeline.hpp"
#include "content/cook/staged.hpp"
#include "content/file_reader.hpp"

namespace larder::internal::builder {
namespace {

/// An asset's bytes: a whole content file, or a stretch of a cache entry.
class AssetBytes {
public:
    explicit AssetBytes(const ContentFile& file) : file_(file), opened_(open(file)) {}

    Result<void> check() const {
        if (cook::is_cooked(file_)) return opened_ ? Result<void>{} : changed_while_packing(file_);
        if (!opened_) return opened_.error();
        return opened_->size() == file_.status.size ? Result<void>{} : changed_while_packing(file_);
    }

    /// Only after `check` has succeeded.
    Result<void> read(std::uint64_t chunk, std::span<std::byte> into) const {
        if (!cook::is_cooked(file_)) return opened_->read_at(chunk * pack::chunk_size, into);
        const std::uint64_t start = file_.staged->cooked->start + file_.staged->product()->offset;
        return opened_->read_at(start + chunk * pack::chunk_size, into) ? Result<void>{} : changed_while_packing(file_);
    }

private:
    static Result<FileReader> open(const ContentFile& file) {
        if (!cook::is_cooked(file)) return FileReader::open(file);
        Result<File> entry = File::open(file.staged->entry_path);
        if (!entry) return entry.error();
        return FileReader{*std::move(entry)};
    }

    const ContentFile& file_;
    Result<FileReader> opened_;
};

}  // namespace

Error changed_while_packing(const ContentFile& file) {
    if (cook::is_cooked(file)) {
        return {ErrorCode::corrupt, "its product is gone from the cook cache, or damaged there; pack again",
                file.address};
    }
    return {ErrorCode::io, "it changed while it was being packed; pack again", file.path};
}

Result<void> check_unchanged(const ContentFile& file) {
    if (cook::is_cooked(file) || file.holder != nullptr) return {};
    const Result<FileStatus> status = file_status(file.path);
    if (!status) return status.error();
    if (status->modified_ns != file.status.modified_ns) return changed_while_packing(file);
    return {};
}

Result<void> read_chunk(const ContentFile& file, std::uint64_t chunk, std::span<std::byte> into) {
    const AssetBytes bytes{file};
    const Result<void> present = bytes.check();
    return present ? bytes.read(chunk, into) : present;
}

Result<Fingerprint> read_through(const ContentFile& file, const StopToken& stop, const ChunkVisitor& visit) {
    const AssetBytes bytes{file};
    if (auto present = bytes.check(); !present) return present.error();
    const std::uint64_t size = file.size();
    ByteBuffer room{pack::plain_size(size, 0), std::pmr::new_delete_resource()};
    pack::Hasher hasher;
    for (std::uint64_t chunk = 0; chunk < pack::chunk_count(size); ++chunk) {
        const std::span plain = room.span().first(pack::plain_size(size, chunk));
        Result<void> outcome = check_stop(stop);
        if (outcome) outcome = bytes.read(chunk, plain);
        if (outcome && visit) outcome = visit(plain);
        if (!outcome) return outcome.error();
        hasher.add(plain);
    }
    return Fingerprint::of(hasher, size);
}

}  // namespace larder::internal::builder

#include "builder/content_reader.hpp"

#include "builder/pipeline.hpp"

namespace larder::internal::builder {
namespace {

Result<File> open_content(const ContentFile& file) {
    Result<File> opened = File::open(file.path);
    if (opened && opened->size() != file.status.size) return changed_while_packing(file);
    return opened;
}

}  // namespace

Error changed_while_packing(const ContentFile& file) {
    return {ErrorCode::io, "it changed while it was being packed; pack again", file.path};
}

Result<void> check_unchanged(const ContentFile& file) {
    const Result<FileStatus> status = file_status(file.path);
    if (!status) return status.error();
    if (status->modified_ns != file.status.modified_ns) return changed_while_packing(file);
    return {};
}

Result<void> read_chunk(const ContentFile& file, std::uint64_t chunk, std::span<std::byte> into) {
    const Result<File> opened = open_content(file);
    if (!opened) return opened.error();
    return opened->read_at(chunk * pack::chunk_size, into);
}

Result<Fingerprint> read_through(const ContentFile& file, const StopToken& stop, const ChunkVisitor& visit) {
    const Result<File> opened = open_content(file);
    if (!opened) return opened.error();
    const std::uint64_t size = file.status.size;
    ByteBuffer room{pack::plain_size(size, 0), std::pmr::new_delete_resource()};
    pack::Hasher hasher;
    for (std::uint64_t chunk = 0; chunk < pack::chunk_count(size); ++chunk) {
        const std::span plain = room.span().first(pack::plain_size(size, chunk));
        Result<void> outcome = check_stop(stop);
        if (outcome) outcome = opened->read_at(chunk * pack::chunk_size, plain);
        if (outcome && visit) outcome = visit(plain);
        if (!outcome) return outcome.error();
        hasher.add(plain);
    }
    return Fingerprint::of(hasher, size);
}

}  // namespace larder::internal::builder

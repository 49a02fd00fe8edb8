#include "publish/patch_check.hpp"

#include "core/platform/files.hpp"

namespace larder::internal::publishing {
namespace {

Result<Bytes> read_part(const File& file, std::uint64_t offset, std::uint64_t size) {
    ByteBuffer buffer{static_cast<std::size_t>(size)};
    if (auto read = file.read_at(offset, buffer.span()); !read) return read.error();
    return std::move(buffer).freeze();
}

Result<void> check_block(const File& file, const site::Block& block, const OpenRelease& old,
                         const OpenRelease& target) {
    const Result<Bytes> stored = read_part(file, block.offset, block.stored.size);
    if (!stored) return stored.error();
    const Result<std::vector<std::byte>> base = old.read(block.base);
    if (!base) return base.error();
    const Result<std::vector<std::byte>> wanted = target.read(block.outputs);
    if (!wanted) return wanted.error();
    ByteBuffer plain{wanted->size()};
    if (auto decoded = site::decode_block(block, *stored, *base, plain.span()); !decoded) return decoded;
    if (std::memcmp(plain.data(), wanted->data(), plain.size()) != 0) {
        return Error{ErrorCode::corrupt,
                     "it does not give the new bytes of " + std::string{target.address(block.outputs.front().asset)}};
    }
    return {};
}

}  // namespace

Result<std::vector<site::Block>> blocks_between(Bytes index, const site::EarlierRelease& from,
                                                const site::ReleaseCatalog& old, const site::ReleaseCatalog& target) {
    const Result<site::PatchIndex> patch = site::PatchIndex::read(std::move(index), from);
    if (!patch) return patch.error();
    const Result<std::optional<site::ReleaseCatalog>> outline = patch->patch_catalog(old);
    if (!outline) return outline.error();
    if (!*outline || (*outline)->bytes().text() != target.outline().bytes().text()) {
        return Error{ErrorCode::corrupt, "it does not give the new catalog"};
    }
    return patch->blocks(old, target);
}

Result<PatchSize> check_patch(const std::string& path, const site::EarlierRelease& from, const OpenRelease& old,
                              const OpenRelease& target, Job& job) {
    const Result<File> file = File::open(path);
    if (!file) return file.error();
    if (auto sized = pack::check_file_size(file->size(), from.patch_size); !sized) return sized.error().within(path);
    const Result<Bytes> index = read_part(*file, 0, from.index.size);
    if (!index) return index.error();
    const Result<std::vector<site::Block>> blocks = blocks_between(*index, from, old.form, target.form);
    if (!blocks) return blocks.error().within(path);
    const Result<void> applied = job.for_each(
        blocks->size(), [&](std::size_t block) { return check_block(*file, (*blocks)[block], old, target); });
    if (!applied) return applied.error().within(path);
    return PatchSize::of(from.index.size, *blocks, target);
}

}  // namespace larder::internal::publishing

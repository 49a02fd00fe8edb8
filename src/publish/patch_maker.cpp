#include "publish/patch_maker.hpp"

#include "publish/base_choice.hpp"
#include "site/catalog_sections.hpp"
#include "site/frames.hpp"

namespace larder::internal::publishing {
namespace {

constexpr int thorough_level = 19;
constexpr int brisk_level = 9;
constexpr int hasty_level = 3;

/// The thorough level takes up to a second for each MiB.
constexpr std::uint64_t most_to_publish_thoroughly = std::uint64_t{256} << 20;
constexpr std::uint64_t most_to_estimate_thoroughly = std::uint64_t{64} << 20;

std::vector<std::byte> without_copies(ByteSpan plain, std::span<const site::Copy> copies) {
    std::vector<std::byte> rest;
    const std::byte* next = plain.data();
    for (const site::Copy& copy : copies) {
        rest.insert(rest.end(), next, plain.data() + copy.to);
        next = plain.data() + copy.to + copy.size;
    }
    rest.insert(rest.end(), next, plain.data() + plain.size());
    return rest;
}

/// Completes a block whose outputs are set, and gives its stored bytes.
Result<std::vector<std::byte>> make_block(const PatchInputs& inputs, int level, site::Block& block) {
    const Result<std::vector<std::byte>> plain = inputs.target.read(block.outputs);
    if (!plain) return plain.error();
    if (auto chosen = choose_base(inputs, *plain, block); !chosen) return chosen.error();
    std::vector<std::byte> rest = without_copies(*plain, block.copies);
    if (rest.empty()) return rest;
    const Result<std::vector<std::byte>> prefix =
        inputs.old.read(std::span{block.base}.first(block.base.size() - block.copies.size()));
    if (!prefix) return prefix.error();
    Result<std::vector<std::byte>> frame = site::compress_frame(rest, *prefix, level);
    if (frame) block.stored = site::Seal::of(*frame);
    return frame;
}

Result<MadePatch> make_patch_at(const OpenRelease& old, const OpenRelease& target, const Changes& changes, int level,
                                Job& job, const BlockSink& sink) {
    const std::span<const std::uint32_t> sources = changes.sources();
    const Result<AnchorIndex> anchors = AnchorIndex::build(old, changes.size() > 0 ? sources : sources.first(0), job);
    if (!anchors) return anchors.error();
    const PatchInputs inputs{old, target, changes, *anchors};

    // In rounds, so that only one round's frames are in memory.
    std::vector<site::Block> blocks(changes.blocks().size());
    const std::size_t round = std::size_t{8} * job.threads();
    for (std::size_t first = 0; first < blocks.size(); first += round) {
        std::vector<std::vector<std::byte>> frames(std::min(round, blocks.size() - first));
        Result<void> outcome = job.for_each(frames.size(), [&](std::size_t index) -> Result<void> {
            site::Block& block = blocks[first + index];
            block.outputs = changes.blocks()[first + index];
            Result<std::vector<std::byte>> frame = make_block(inputs, level, block);
            if (!frame) return frame.error();
            frames[index] = *std::move(frame);
            job.advance(block.plain_size());
            return {};
        });
        for (const std::vector<std::byte>& frame : frames) {
            if (outcome) outcome = sink(frame);
        }
        if (!outcome) return outcome.error();
    }
    const Result<Bytes> index = site::write_patch_index(old.form, target.form, blocks);
    if (!index) return index.error();
    return MadePatch{*index, PatchSize::of(index->size(), blocks, target)};
}

/// Its digests are not the true ones, but change when those would and compress as badly.
Result<OpenRelease> open_unpublished(const std::string& path) {
    Result<std::unique_ptr<pack::Reader>> reader = pack::open_reader(path, {});
    if (!reader) return reader.error();
    const Result<site::ReleaseCatalog> form = site::ReleaseCatalog::of((*reader)->catalog());
    if (!form) return form.error().within(path);
    const auto chunks = site::table_in<pack::ChunkRecord>(*pack::split_catalog(form->bytes()));
    const auto stand_in = [&](std::uint32_t chunk) { return site::digest_of(pack::bytes_of(chunks[chunk].hash)); };
    return OpenRelease{form->with_digests(stand_in), *std::move(reader)};
}

bool has_every_bundle(const OpenRelease& release) {
    for (std::uint32_t bundle = 0; bundle < release.catalog().bundles().size(); ++bundle) {
        if (release.catalog().is_on_demand(bundle) && !release.reader->bundles().open(bundle)) return false;
    }
    return true;
}

}  // namespace

PatchSize PatchSize::of(std::uint64_t index_size, std::span<const site::Block> blocks, const OpenRelease& target) {
    PatchSize size{.shipped = index_size};
    for (const site::Block& block : blocks) {
        (target.is_on_demand(block.outputs.front().asset) ? size.on_demand : size.shipped) += block.stored.size;
    }
    return size;
}

Result<MadePatch> make_patch(const OpenRelease& old, const OpenRelease& target, const std::string& step, Job& job,
                             const BlockSink& sink) {
    const Changes changes{old, target};
    job.begin(step, changes.size());
    const int level = changes.size() <= most_to_publish_thoroughly ? thorough_level : brisk_level;
    return make_patch_at(old, target, changes, level, job, sink);
}

Result<PatchEstimate> estimate_patch(const std::string& old, const std::string& target, Job& job) {
    const Result<OpenRelease> before = open_unpublished(old);
    if (!before) return before.error();
    const Result<OpenRelease> after = open_unpublished(target);
    if (!after) return after.error();
    if (before->form.id() == after->form.id()) return PatchEstimate{};
    const bool is_whole = has_every_bundle(*before) && has_every_bundle(*after);
    const Changes changes{*before, *after, is_whole ? Changes::Scope::everything : Changes::Scope::what_ships};
    job.begin("Measuring the patch", changes.size());
    const bool is_rough = changes.size() > most_to_estimate_thoroughly;
    const Result<MadePatch> patch = make_patch_at(*before, *after, changes, is_rough ? hasty_level : thorough_level,
                                                  job, [](ByteSpan) { return Result<void>{}; });
    if (!patch) return patch.error();
    return PatchEstimate{patch->size, is_rough};
}

}  // namespace larder::internal::publishing

#include "site/patch.hpp"

#include "site/catalogs.hpp"
#include "site/frames.hpp"

namespace larder::test {
namespace {

using namespace internal::site;

ByteSpan bytes_in(const std::string& text) {
    return std::as_bytes(std::span{text});
}

class SitePatch : public ::testing::Test {
protected:
    SitePatch() { block.stored = Seal::of(frame); }

    Result<std::vector<Block>> written_and_read(std::vector<Block> blocks, std::uint64_t extra_size = 0) const {
        const Bytes bytes = *write_patch_index(old, target, blocks);
        EarlierRelease from{.index = Seal::of(bytes), .patch_size = bytes.size() + extra_size};
        for (const Block& each : blocks) from.patch_size += each.stored.size;
        return PatchIndex::read(bytes, from)->blocks(old, target);
    }

    std::string before = noise(1000);
    std::string after = "start" + before.substr(0, 400) + "middle" + before.substr(900) + before.substr(400, 500);
    ReleaseCatalog old = catalog_of({{"a", before}});
    ReleaseCatalog target = catalog_of({{"a", after}, {"b", std::string(300'000, 'b')}});
    std::vector<std::byte> frame =
        *compress_frame(bytes_in("startmiddle" + before.substr(900)), bytes_in(before).subspan(900), 19);
    Block block{.base = {{0, 900, 100}, {0, 0, 900}}, .copies = {{5, 400}, {511, 500}}, .outputs = {{0, 0, 1011}}};
};

TEST_F(SitePatch, ABlockIsItsCopiesAndItsFrame) {
    const Block read = written_and_read({block})->at(0);
    block.offset = write_patch_index(old, target, std::vector{block})->size();
    EXPECT_EQ(read, block);
    EXPECT_LT(frame.size(), 50U);

    const std::string base = before.substr(900) + before.substr(0, 900);
    std::string plain(read.plain_size(), '\0');
    ASSERT_TRUE(succeeded(decode_block(read, frame, bytes_in(base), std::as_writable_bytes(std::span{plain}))));
    EXPECT_EQ(plain, after);
    frame.back() ^= std::byte{1};
    EXPECT_TRUE(failed_with(decode_block(read, frame, bytes_in(base), std::as_writable_bytes(std::span{plain})),
                            ErrorCode::untrusted));
}

TEST_F(SitePatch, ATableThatBreaksARuleIsRefused) {
    const auto refused = [&](const auto& edit) {
        std::vector blocks{block};
        edit(blocks.front());
        return failed_with(written_and_read(blocks), ErrorCode::corrupt);
    };
    EXPECT_TRUE(refused([](Block& bad) { bad.base[0].size = 101; }));
    EXPECT_TRUE(refused([](Block& bad) { bad.base.pop_back(); }));
    EXPECT_TRUE(refused([](Block& bad) { bad.base.assign(13'000, {0, 0, 1000}); }));
    EXPECT_TRUE(refused([](Block& bad) { bad.copies[1].size = 501; }));
    EXPECT_TRUE(refused([](Block& bad) { bad.stored = {}; }));
    EXPECT_TRUE(refused([](Block& bad) { bad.stored.size = max_stored_block_size + 1; }));
    EXPECT_TRUE(refused([](Block& bad) { bad.outputs.push_back(bad.outputs[0]); }));
    EXPECT_TRUE(refused([](Block& bad) { bad.outputs.push_back({1, 0, 262'144}); }));
    EXPECT_TRUE(refused([](Block& bad) { bad.outputs = {{1, 0, 1000}, {1, 1000, 299'000}}; }));
    EXPECT_TRUE(failed_with(written_and_read({block}, 1), ErrorCode::corrupt));
    block.outputs = {{1, 0, 262'144}, {1, 262'144, 37'856}};
    EXPECT_TRUE(succeeded(written_and_read({block})));
}

TEST_F(SitePatch, EveryFormOfTheOldCatalogGivesTheNewOutline) {
    const ReleaseCatalog published = with_numbered_digests(old);
    const Bytes bytes = *write_patch_index(published, with_numbered_digests(target), {});
    const EarlierRelease from{.index = Seal::of(bytes), .patch_size = bytes.size()};
    const PatchIndex index = *PatchIndex::read(bytes, from);
    EXPECT_EQ(index.target(), target.id());
    for (const ReleaseCatalog& form : {old, published, published.with_head({}, true), published.outline()}) {
        EXPECT_EQ((*index.patch_catalog(form))->bytes().text(), target.outline().bytes().text());
    }
    EXPECT_TRUE(failed_with(PatchIndex::read(bytes.slice(0, 40), from), ErrorCode::untrusted));
}

TEST_F(SitePatch, ADeltaOnDigestsNeedsThem) {
    const ReleaseCatalog built = catalog_at(PACK_FIXTURES "/on_demand1");
    const Bytes bytes = *write_patch_index(with_numbered_digests(built), with_numbered_digests(target), {});
    const PatchIndex index = *PatchIndex::read(bytes, {.index = Seal::of(bytes), .patch_size = bytes.size()});
    EXPECT_FALSE(index.patch_catalog(built)->has_value());
    EXPECT_TRUE(index.patch_catalog(with_numbered_digests(built))->has_value());
}

}  // namespace
}  // namespace larder::test

#include "site/catalog_filter.hpp"
#include "site/catalog_sections.hpp"
#include "site/catalogs.hpp"
#include "site/patch.hpp"

#include <set>

namespace larder::test {
namespace {

using namespace internal::site;
namespace pack = internal::pack;

Release release_of(const ReleaseCatalog& catalog, const Bytes& file) {
    return {1, catalog.id(), Seal::of(file)};
}

class SiteCatalog : public ::testing::TestWithParam<const char*> {
protected:
    ReleaseCatalog built = catalog_at(std::string{PACK_FIXTURES "/"} + GetParam());
    ReleaseCatalog published = with_numbered_digests(built);
};

INSTANTIATE_TEST_SUITE_P(Frozen, SiteCatalog, ::testing::Values("format1", "cooked1", "on_demand1", "mod1.pack"));

TEST_P(SiteCatalog, EveryFormHasTheSameIdAndComesBackFromItsRows) {
    const Bytes head = Bytes::copy_of("a head");
    for (const ReleaseCatalog& form : {built, published, published.with_head(head, false),
                                       published.with_head(head, true), published.outline(), built.outline()}) {
        EXPECT_EQ(form.id(), built.id());
        const Result<ReleaseCatalog> restored = restore_catalog(filter_catalog(form), form.bytes().size());
        ASSERT_TRUE(succeeded(restored));
        EXPECT_EQ(restored->bytes().text(), form.bytes().text());
    }
    EXPECT_EQ(published.with_head(head, true).head().text(), "a head");
    EXPECT_EQ(published.with_head(head, true).outline().bytes().text(), published.outline().bytes().text());
    EXPECT_EQ(published.outline().outline().bytes().text(), published.outline().bytes().text());
}

TEST_P(SiteCatalog, AnOutlineKeepsTheChunksOfOnDemandBundlesAlone) {
    const ReleaseCatalog outline = published.outline();
    for (std::size_t index = 0; index < built.catalog().assets().size(); ++index) {
        const pack::AssetRecord asset = built.catalog().assets()[index];
        EXPECT_FALSE(built.can_fetch(asset.bundle));
        EXPECT_TRUE(published.can_fetch(asset.bundle));
        ASSERT_EQ(outline.can_fetch(asset.bundle), built.catalog().is_on_demand(asset.bundle));
        if (asset.size == 0) continue;
        EXPECT_EQ(published.chunk_seal(asset, 0).digest, digest_of(pack::bytes_of(asset.first_chunk)));
        EXPECT_EQ(outline.chunk_seal(asset, 0) == published.chunk_seal(asset, 0), outline.can_fetch(asset.bundle));
    }
}

TEST_P(SiteCatalog, ItsFileIsCheckedBeforeItIsRead) {
    const Bytes file = *write_catalog_file(published);
    Release release = release_of(published, file);
    EXPECT_EQ(read_catalog_file(file, release)->bytes().text(), published.bytes().text());
    EXPECT_TRUE(failed_with(read_catalog_file(file, release, 100), ErrorCode::limit_exceeded));
    EXPECT_TRUE(failed_with(read_catalog_file(file.slice(1), release), ErrorCode::untrusted));
    release.id = {};
    EXPECT_TRUE(failed_with(read_catalog_file(file, release), ErrorCode::corrupt));
}

TEST_P(SiteCatalog, RowsThatAreCutShortAreRefused) {
    const std::vector<std::byte> rows = filter_catalog(published);
    for (std::size_t size = 0; size < rows.size(); ++size) {
        EXPECT_FALSE(restore_catalog(std::span{rows}.first(size), max_catalog_size)) << size;
    }
}

TEST(SiteCatalogs, OneThatRowsCannotGiveIsCarriedWhole) {
    const ReleaseCatalog built = catalog_at(PACK_FIXTURES "/format1");
    std::vector<pack::Section> sections = *pack::split_catalog(built.bytes());
    pack::Section& assets = *std::ranges::find(sections, pack::AssetRecord::tag, &pack::Section::tag);
    std::vector<std::byte> wider;
    for (std::size_t offset = 0; offset < assets.bytes.size(); offset += assets.stride) {
        std::ranges::copy(assets.bytes.subspan(offset, assets.stride), std::back_inserter(wider));
        wider.resize(wider.size() + 8, std::byte{7});
    }
    assets = {assets.tag, assets.stride + 8, wider};
    const ReleaseCatalog later =
        with_numbered_digests(*ReleaseCatalog::parse(pack::share(pack::assemble_catalog(sections))));
    const Bytes file = *write_catalog_file(later);
    EXPECT_EQ(read_catalog_file(file, release_of(later, file))->bytes().text(), later.bytes().text());
}

TEST(SiteCatalogs, StableNamesAreDistinctAndLegalOnWindows) {
    Files files{{"larder.toml", ""}};
    int number = 0;
    for (const std::string name : {"forest", "a b", "a-b", "aux"}) {
        const std::string address = std::to_string(++number) + ".txt";
        files[address] = name;
        files["larder.toml"] += "[[bundle]]\nname = \"" + name + "\"\ninclude = [\"" + address + "\"]\n";
    }
    const auto names_of = [](const Files& content) {
        const ReleaseCatalog shipped = catalog_of(content).with_head({}, true);
        std::set<std::string> names;
        for (std::size_t index = 0; index < shipped.catalog().bundles().size(); ++index) {
            names.emplace(shipped.catalog().file(shipped.catalog().bundles()[index]));
        }
        return names;
    };
    const std::set<std::string> names = names_of(files);
    EXPECT_EQ(names.size(), 4U);
    EXPECT_TRUE(names.contains("forest.bundle"));
    EXPECT_FALSE(names.contains("aux.bundle"));
    files["1.txt"] = files["2.txt"] = files["4.txt"] = "changed";
    EXPECT_EQ(names_of(files), names);
}

TEST(SiteCatalogs, OneAddedAddressMakesASmallDelta) {
    Files files;
    for (unsigned number = 0; number < 400; ++number) {
        const std::string name = std::to_string(number * 7919 % 1000);
        files["art/" + name + ".txt"] = noise(20, number);
        files["maps/" + name + ".refs"] = "need ../art/" + name + ".txt\nneed ../art/0.txt\n";
    }
    const ReleaseCatalog old = catalog_of(files);
    files["art/00.txt"] = "new";
    EXPECT_LT(write_patch_index(old, catalog_of(files), {})->size(), 250U);
}

}  // namespace
}  // namespace larder::test

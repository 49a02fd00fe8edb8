#include "kitchen.hpp"
#include "pack/catalog.hpp"
#include "pack/hash.hpp"

namespace larder::test {
namespace {

namespace pack = internal::pack;

const std::string cooked_fixture = PACK_FIXTURES "/cooked1";

Files cooked_fixture_content() {
    return {{"larder.toml",
             "[[cook]]\nfiles = '*.txt'\nwith = 'shout'\nsettings = { times = 2 }\n"
             "[[cook]]\nfiles = '*.sheet'\nwith = 'sheet'"},
            {"a.txt", "hey"},
            {"raw.bin", "raw"},
            {"s.sheet", "p=raw.bin"}};
}

TEST(CookedFormat, TheFrozenPackOpensAndIsWhatABuildWrites) {
    Kitchen kitchen{cooked_fixture_content()};
    ASSERT_TRUE(succeeded(kitchen.cook({.codec = Codec::none, .tools = PackTools::required})));
    EXPECT_EQ(files_in(kitchen.output), files_in(cooked_fixture));

    EXPECT_TRUE(pack_holds(cooked_fixture,
                           {{"a.txt", "HEYHEY"}, {"raw.bin", "raw"}, {"s.sheet", "raw.bin"}, {"s.sheet#p", "raw"}}));
    Lines facts;
    (*open_pack(cooked_fixture))->list([&](const AssetInfo& asset) {
        facts.push_back(asset.format + "," + asset.cooker + "," + std::to_string(asset.source_size));
    });
    EXPECT_EQ(facts, (Lines{"loud,shout,3", ",,0", "sheet,sheet,9", "page,sheet,0"}));
    EXPECT_EQ(pack::Catalog::read(cooked_fixture, {})->tools(),
              (std::vector<pack::Tool>{{pack::ToolKind::scanner, "*.map"},
                                       {pack::ToolKind::scanner, "*.refs"},
                                       {pack::ToolKind::cooker, "sheet"},
                                       {pack::ToolKind::cooker, "shout"}}));
}

TEST(CookedFormat, ItsSectionsAreOptionalAndChecked) {
    const std::string catalog = files_in(cooked_fixture).at("catalog.larder");
    const auto* start = reinterpret_cast<const std::byte*>(catalog.data());
    for (const std::size_t number : {7U, 8U}) {
        const auto section = pack::record_at<pack::SectionRecord>(start + 40 + number * sizeof(pack::SectionRecord));
        EXPECT_EQ(section.flags, 0U) << "a reader that does not know it must skip it";

        std::string forged = catalog;
        forged[static_cast<std::size_t>(section.offset) + 3] = '\x7f';
        const std::uint64_t hash = pack::hash_text(std::string_view{forged}.substr(sizeof(pack::FileHeader)));
        std::memcpy(&forged[offsetof(pack::FileHeader, hash)], &hash, sizeof hash);
        const TempFolder folder;
        folder.write("catalog.larder", forged);
        EXPECT_TRUE(failed_with(open_pack(folder.path()), ErrorCode::corrupt, "0 is out of bounds"));
    }
}

TEST(RecordedTools, ABuildThatLacksOneRefusesUnlessTold) {
    Kitchen kitchen{cooked_fixture_content()};
    ASSERT_TRUE(succeeded(kitchen.cook({.tools = PackTools::required})));
    const Files earlier = files_in(kitchen.output);
    kitchen.save("larder.toml", "");
    EXPECT_TRUE(failed_with(kitchen.build({.tools = PackTools::required}), ErrorCode::unsupported,
                            R"(made with a scanner for "*.map", the cooker "sheet", the cooker "shout", which)"));
    EXPECT_EQ(files_in(kitchen.output), earlier);
    EXPECT_TRUE(succeeded(kitchen.build({.tools = PackTools::replaced})));
    EXPECT_TRUE(succeeded(kitchen.build({.tools = PackTools::required})));
}

TEST(BundleLevel, ChangesTheBundleAndIsNotMixedWithAnother) {
    for (const std::string codec : {"zstd", "lz4"}) {
        Project project{{{"a.bin", prose(60'000)}}};
        const auto size_at = [&](const std::string& level) {
            project.write("larder.toml", "[[bundle]]\nname = 'a'\ninclude = '*'\ncodec = '" + codec + "'\n" + level);
            const std::uint64_t size = project.build()->bundles.at(0).size;
            EXPECT_TRUE(pack_holds(project.output, {{"a.bin", prose(60'000)}}));
            return size;
        };
        const std::uint64_t usual = size_at("");
        EXPECT_GT(size_at("level = 1"), usual) << codec;
        EXPECT_EQ(size_at("level = 9"), usual) << codec;
    }
}

}  // namespace
}  // namespace larder::test

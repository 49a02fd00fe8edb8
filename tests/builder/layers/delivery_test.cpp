#include "core/platform/files.hpp"
#include "pack/sample.hpp"

#include <larder/content/folder.hpp>

namespace larder::test {
namespace {

using Deliveries = std::map<std::string, bool>;

Files seasons() {
    return {{"larder.toml",
             "[[bundle]]\nname = 'spring'\ninclude = 'spring.json'\n"
             "[[bundle]]\nname = 'autumn'\ninclude = 'autumn.json'\ndelivery = 'on_demand'\n"
             "[[bundle]]\nname = 'winter'\ninclude = 'winter.json'\ndelivery = 'on_demand'\n"},
            {"spring.json", R"([{"$need": "hero.bin"}, {"$link": "winter.json"}])"},
            {"autumn.json", R"({"$need": "cold.bin"})"},
            {"winter.json", R"([{"$need": "hero.bin"}, {"$need": "cold.bin"}, {"$need": "spring.json"}])"},
            {"hero.bin", "hero"},
            {"cold.bin", "cold"}};
}

Deliveries deliveries_of(Source& source) {
    Deliveries found;
    for (const BundleInfo& bundle : source.bundles()) found[bundle.name] = bundle.on_demand;
    return found;
}

TEST(Delivery, ASharedBundleIsOnDemandOnlyIfAllWhoShareItAre) {
    const Deliveries expected{{"autumn", true},
                              {"shared/autumn+winter", true},
                              {"shared/spring+winter", false},
                              {"spring", false},
                              {"winter", true}};
    Project project{seasons()};
    ASSERT_TRUE(succeeded(project.build({.codec = Codec::none})));
    EXPECT_EQ(deliveries_of(*project.open()), expected);
    EXPECT_EQ(deliveries_of(**open_folder(project.content)), expected);
    EXPECT_EQ(deliveries_of(**open_pack(PACK_FIXTURES "/on_demand1")), expected);
    EXPECT_EQ(files_in(project.output), files_in(PACK_FIXTURES "/on_demand1"));
}

TEST(Delivery, OneTableIsEnoughWhenTheRestOfTheGameSharesItsArt) {
    Project project{{{"larder.toml", "[[bundle]]\nname = 'winter'\ninclude = 'winter.json'\ndelivery = 'on_demand'\n"},
                     {"hall.json", R"([{"$need": "hero.json"}, {"$link": "cold.bin"}])"},
                     {"winter.json", R"([{"$need": "hero.json"}, {"$need": "cold.bin"}])"},
                     {"hero.json", R"({"$need": "hero.bin"})"},
                     {"hero.bin", "hero"},
                     {"cold.bin", "cold"}}};
    ASSERT_TRUE(succeeded(project.build()));
    const std::shared_ptr<Source> pack = project.open();
    for (const std::shared_ptr<Source>& source : {pack, *open_folder(project.content)}) {
        EXPECT_EQ(deliveries_of(*source),
                  (Deliveries{{"default", false}, {"shared/default+winter", false}, {"winter", true}}));
        EXPECT_EQ(source->find("hero.bin", {})->bundle, "shared/default+winter");
        EXPECT_EQ(source->find("cold.bin", {})->bundle, "winter");
    }
    project.write("hall.json", R"({"$need": "winter.json"})");
    EXPECT_TRUE(failed_with(project.build(), ErrorCode::invalid_content, R"(but needs "winter.json")"));
}

TEST(Delivery, AShippedAssetMayNotNeedAnOnDemandOne) {
    Project project{seasons()};
    project.write("spring.json", R"({"$need": "autumn.json"})");
    EXPECT_TRUE(failed_with(project.build(), ErrorCode::invalid_content,
                            R"(spring.json: it is shipped, in the bundle "spring", but needs "autumn.json", which)"));
    project.write("larder.toml", "[[bundle]]\nname = 'a'\ninclude = '*'\ndelivery = 'on-demand'");
    EXPECT_TRUE(failed_with(project.build(), ErrorCode::invalid_content, R"(did you mean "on_demand"?)"));
}

TEST(Delivery, APackIsWholeWithoutItsOnDemandBundles) {
    Project project{seasons()};
    const Result<BuildReport> built = project.build();
    ASSERT_TRUE(succeeded(built));
    const auto remove = [&](const BuiltBundle& bundle) {
        return internal::remove_file(project.output + "/" + bundle.file);
    };
    ASSERT_TRUE(built->bundles.at(4).on_demand);
    ASSERT_TRUE(succeeded(remove(built->bundles[4])));
    const VerifyReport report = *verify_pack(project.output);
    EXPECT_TRUE(report.damage.empty());
    EXPECT_EQ(report.absent_bundles, std::vector<std::string>{"winter"});
    EXPECT_EQ(report.bytes, built->size - built->bundles[4].size);
    EXPECT_EQ(read_text(*project.open(), "hero.bin"), "hero");
    EXPECT_TRUE(failed_with(project.open()->read_now("winter.json"), ErrorCode::missing_bundle,
                            R"(shipped without its on-demand bundle "winter")"));

    ASSERT_TRUE(succeeded(remove(built->bundles[3])));
    EXPECT_EQ(verify_pack(project.output)->damage.size(), 1U);
}

}  // namespace
}  // namespace larder::test

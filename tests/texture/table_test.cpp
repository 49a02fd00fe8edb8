// The cooker as larder.toml chooses it.
#include "pack/sample.hpp"
#include "texture/fixture.hpp"

#include <larder/content.hpp>
#include <larder/texture.hpp>

namespace larder::test {
namespace {

std::string table_with(const std::string& settings) {
    return "# Pictures\n[[cook]]\nfiles = '*.png'\nwith = 'texture'\nsettings = { " + settings + " }\n";
}

Result<BuildReport> build_with_textures(Project& project) {
    BuildOptions options;
    options.cook.cookers = {texture_cooker()};
    return project.build(options);
}

TEST(TextureTable, EachSettingReachesThePackAndTheFolderAlike) {
    const std::pair<std::string, TextureSettings> cases[] = {
        {"", {}},
        {"format = 'bc'", {.bc = true}},
        {"mips = true", {.mips = true}},
        {"srgb = true", {.srgb = true}},
        {"premultiply = true", {.premultiply = true}},
        {"max_size = 5", {.max_size = 5}},
    };
    Project project{{{"a.png", fixture("rgba.png")}}};
    for (const auto& [text, settings] : cases) {
        project.write("larder.toml", table_with(text));
        ASSERT_TRUE(succeeded(build_with_textures(project)));
        FolderOptions options;
        options.cook = {.cookers = {texture_cooker()}, .cache = project.root / "folder's cache"};
        for (const auto& source : {project.open(), *open_folder(project.content, options)}) {
            EXPECT_TRUE(read_text(*source, "a.png") == ktx2_file(fixture("rgba.png"), settings)) << text;
            EXPECT_EQ(source->find("a.png", {})->format, "ktx2");
        }
    }
}

TEST(TextureTable, AMistakeNamesItsPlaceAndLeavesTheEarlierPack) {
    Project project{{{"a.png", fixture("rgba.png")}, {"larder.toml", table_with("")}}};
    ASSERT_TRUE(succeeded(build_with_textures(project)));
    const Files earlier = files_in(project.output);
    const auto expect_failure = [&](const std::string& settings, std::initializer_list<const char*> parts) {
        project.write("larder.toml", table_with(settings));
        const Result<BuildReport> built = build_with_textures(project);
        ASSERT_FALSE(built) << settings;
        const std::string message = built.error().message();
        for (const char* part : parts) EXPECT_NE(message.find(part), std::string::npos) << part << " in " << message;
        EXPECT_TRUE(files_in(project.output) == earlier);
    };
    expect_failure("format = 'bc7'", {"larder.toml: line 5", "bc7"});
    expect_failure("mipmaps = true", {"larder.toml: line 5", "mipmaps"});
    expect_failure("max_size = '512'", {"larder.toml: line 5", "max_size"});
    expect_failure("max_size = -1", {"a.png", "larder.toml line 2", "max_size is -1"});
    project.write("b.png", fixture("rgba.png").substr(0, 60));
    expect_failure("", {"b.png", "larder.toml line 2", "cut short"});
    project.write("b.png", fixture("enormous.png"));
    expect_failure("", {"b.png", "larder.toml line 2", "the limits are"});
}

}  // namespace
}  // namespace larder::test

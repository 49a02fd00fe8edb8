// A zip with the content module, held against the folder that it was made from.
#include "support/files.hpp"
#include "support/results.hpp"
#include "zip/zip_writer.hpp"

#include <larder/assets.hpp>
#include <larder/content.hpp>

#include <algorithm>
#include <filesystem>

namespace larder::test {
namespace {

const std::vector<ZipItem> mod_files{
    {"larder.toml", R"(exclude = ["*.psd"]
share_duplicates = true
[[bundle]]
name = "one"
include = ["levels/one.tmx"]
[[bundle]]
name = "two"
include = ["levels/two.tmx"]
[[label]]
name = "songs"
include = ["music/"]
[[rule]]
from = ["levels/one.tmx"]
links = ["music/*"]
[[scan]]
files = ["*.lua"]
as = "paths"
)"},
    {"levels/one.tmx", R"(<map><tileset source="../art/tiles.tsx"/></map>)"},
    {"levels/two.tmx", R"(<map><tileset source="../art/tiles.tsx"/><tileset source="/base/only.tsx"/></map>)"},
    {"art/tiles.tsx", "<tileset><image source=\"cafe\xCC\x81.png\"/></tileset>"},
    {"art/cafe\xCC\x81.png", "picture"},
    {"art/tiles.psd", "layers"},
    {"art/.DS_Store", "litter"},
    {"music/a.ogg", "twin", 0},
    {"music/b.ogg", "twin", 0},
    {"main.lua", R"(play("music/b.ogg"))"},
    {"shaders/a.frag", "#include \"lib/light.glsl\"\n"},
    {"shaders/lib/light.glsl", "#include \"common.glsl\"\n"},
    {"shaders/common.glsl", ""},
    {"songs.list", "\xEF\xBB\xBFMusic/*.ogg"},
    {"out/catalog.larder", "LARDRCAT and so on"}};

Result<std::vector<Reference>> scan_list(FileContext& file) {
    const Result<std::vector<std::string>> paths = file.list(file.text());
    if (!paths || !file.exists("ART/tiles.psd") || file.exists("art/.DS_Store") || file.bytes().size() != 14) {
        return Error{ErrorCode::invalid_content};
    }
    std::vector<Reference> found{{*file.read_text("art/tiles.psd")}};
    for (const std::string& path : *paths) found.push_back({path});
    return found;
}

/// All that a source says, a line for each fact.
Texts facts_of(Source& source) {
    Texts facts;
    source.list([&](const AssetInfo& asset) {
        facts.push_back(asset.address + " in " + asset.bundle + ": " + text_in(source, asset.address));
        for (const std::string& label : asset.labels) facts.push_back("label " + label);
        for (const std::string& bundle : asset.included_by) facts.push_back("included by " + bundle);
        facts.push_back("found in " + source.find(asset.address, {})->bundle);
        for (const Edge& edge : *source.edges(asset.address)) {
            facts.push_back((edge.kind == EdgeKind::need ? "needs " : "links ") + edge.reference + " = " + edge.target +
                            (edge.recovered ? " recovered" : "") + edge.expected);
        }
    });
    for (const BundleInfo& bundle : source.bundles()) {
        facts.push_back("bundle " + bundle.name + " of " + std::to_string(bundle.size));
        facts.insert(facts.end(), bundle.dependencies.begin(), bundle.dependencies.end());
    }
    return facts;
}

std::function<void(const Error&)> collect_into(Texts& warnings) {
    return [&warnings](const Error& warning) { warnings.push_back(warning.message()); };
}

/// Stands for whichever zip it is given, as a source whose files change.
class Swappable final : public Source {
public:
    std::string name() const override { return "swappable"; }
    void list(const std::function<void(const AssetInfo&)>& visit) override { zip->list(visit); }
    Result<AssetInfo> find(std::string_view address, TypeId type) override { return zip->find(address, type); }
    void read(const ReadRequest& request, ReadDone done) override { zip->read(request, std::move(done)); }
    std::vector<std::string> take_changes() override { return std::exchange(changes, {}); }

    std::shared_ptr<Source> zip;
    Texts changes;
};

}  // namespace

TEST(ScannedZip, SaysAllThatItsFolderDoes) {
    const TempFolder folder;
    for (const ZipItem& file : mod_files) folder.write(file.name, file.bytes);
    const std::vector<Scanner> scanners{{.glob = "*.list", .scan_with = scan_list}};
    Texts folder_warnings;
    Texts zip_warnings;
    const auto loose = open_folder(folder.path(), {.scanners = scanners, .on_warning = collect_into(folder_warnings)});
    const auto zipped =
        scan_source(OpenZip{mod_files}.source, {.scanners = scanners, .on_warning = collect_into(zip_warnings)});
    ASSERT_TRUE(succeeded(loose));
    ASSERT_TRUE(succeeded(zipped));
    const Texts facts = facts_of(**zipped);
    EXPECT_EQ(facts, facts_of(**loose));
    EXPECT_EQ(zip_warnings, folder_warnings);
    for (const char* fact : {"label songs", "needs ../art/tiles.tsx = art/tiles.tsx", "links music/a.ogg = music/a.ogg",
                             "needs /music/b.ogg = music/b.ogg", "links music/b.ogg = music/b.ogg"}) {
        EXPECT_GT(std::ranges::count(facts, fact), 0) << fact;
    }
    EXPECT_TRUE((*zipped)->lists_everything());
    EXPECT_TRUE(failed_with((*zipped)->read_now("art/tiles.psd"), ErrorCode::not_found));
}

TEST(ScannedZip, ItsConfigRunsNoCommand) {
    const TempFolder folder;
    const std::string config = "[[cook]]\nfiles = ['*.txt']\nrun = ['touch', '" + folder / "ran" + "', '{out}']\n";
    Texts warnings;
    const auto source = scan_source(OpenZip{{{"larder.toml", config}, {"a.txt", "as saved"}}}.source,
                                    {.on_warning = collect_into(warnings)});
    ASSERT_TRUE(succeeded(source));
    EXPECT_EQ(facts_of(**source)[0], "a.txt in default: as saved");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
    EXPECT_EQ(warnings, Texts{"mod.zip/larder.toml: line 1: only a folder is cooked, so the files here stay as they "
                              "were saved"});
}

TEST(ScannedZip, NothingBesideItIsRead) {
    const TempFolder folder;
    folder.write("secret.png", "secret");
    folder.write("mod.zip", write_zip({{"a.tsx", R"(<tileset><image source="../secret.png"/></tileset>)"}}));
    const auto peek = [](FileContext& file) -> Result<std::vector<Reference>> {
        EXPECT_FALSE(file.read("../secret.png"));
        EXPECT_FALSE(file.list("../*"));
        return std::vector<Reference>{{"peeked"}};
    };
    Texts warnings;
    const auto source = scan_source(open_zip(folder / "mod.zip"), {.scanners = {{.glob = "*", .scan_with = peek}},
                                                                   .on_warning = collect_into(warnings)});
    const std::vector<Edge> edges = *(*source)->edges("a.tsx");
    ASSERT_EQ(edges.size(), 2U);
    EXPECT_EQ(edges[0].target, "");
}

TEST(ScannedZip, MistakesAreNamed) {
    EXPECT_TRUE(failed_with(scan_source(OpenZip{{{"larder.toml", "\nexclud = []"}}}.source), ErrorCode::invalid_content,
                            "mod.zip/larder.toml: line 2"));
    EXPECT_TRUE(failed_with(scan_source(OpenZip{{{"larder.toml", "", 8, 1}}}.source), ErrorCode::encrypted));
    EXPECT_TRUE(failed_with(scan_source(OpenZip{{{"pack/catalog.larder", "LARDRCAT"}}}.source), ErrorCode::wrong_format,
                            "holds a pack"));
    EXPECT_TRUE(failed_with(scan_source(open_zip("no such.zip")), ErrorCode::not_found, "no such.zip"));
    Texts warnings;
    const auto twins = scan_source(OpenZip{{{"A.png"}, {"a.png"}}}.source, {.on_warning = collect_into(warnings)});
    EXPECT_EQ(addresses_in(**twins), (Texts{"A.png", "a.png"}));
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with("a.png: it differs from \"A.png\" only in letter case"));
}

TEST(ScannedZip, AModThatWasZippedWithItsFolderIsNotIgnoredInSilence) {
    const OpenZip game{{{"art/a.png", "game"}, {"ui/b.png", "game"}}};
    const auto warnings_of = [&](const std::vector<ZipItem>& items) {
        Texts warnings;
        EXPECT_TRUE(succeeded(
            scan_source(OpenZip{items}.source, {.on_warning = collect_into(warnings), .bases = {game.source}})));
        return warnings;
    };
    const Texts warnings = warnings_of({{"Mod/art/a.png"}, {"Mod/art/0.png"}});
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_TRUE(warnings[0].starts_with(R"(Mod/art/a.png: it does not replace the base's "art/a.png")"));
    EXPECT_EQ(warnings_of({{"Mod/art/a.png"}, {"Mod/larder.toml"}}), Texts{});
    EXPECT_EQ(warnings_of({{"hd/art/a.png"}, {"larder.toml"}}), Texts{});
    EXPECT_EQ(warnings_of({{"Mod/art/new.png"}}), Texts{});
    EXPECT_EQ(warnings_of({{"ui/art/a.png"}}), Texts{});
}

TEST(ScannedZip, AConfigCannotBeABomb) {
    const auto scan_with_config = [](const std::string& config) {
        std::vector<ZipItem> items{{"larder.toml", config}};
        for (int number = 0; number < 1100; ++number) items.push_back({std::to_string(number) + ".png", "", 0});
        return scan_source(OpenZip{items}.source);
    };
    EXPECT_TRUE(succeeded(scan_with_config("[[rule]]\nfrom = ['1*']\nneeds = ['**']")));
    EXPECT_TRUE(failed_with(scan_with_config("[[rule]]\nfrom = ['**']\nneeds = ['**']"), ErrorCode::limit_exceeded,
                            "larder.toml: its rules would make too many references"));
    std::string labels;
    for (int number = 0; number < 1000; ++number) {
        labels += "[[label]]\nname = 'l" + std::to_string(number) + "'\ninclude = ['**']\n";
    }
    EXPECT_TRUE(failed_with(scan_with_config(labels), ErrorCode::limit_exceeded, "too many times"));
    EXPECT_TRUE(failed_with(scan_with_config(std::string(70'000, '#')), ErrorCode::limit_exceeded, "64 KiB"));
}

TEST(ScannedZip, AReferenceToTheBaseGameReachesIt) {
    const OpenZip game{{{"art/tiles.tsx", "<tileset/>"}}};
    const OpenZip mod{{{"maps/a.tmx", R"(<map><tileset source="../art/tiles.tsx"/></map>)"},
                       {"other/tiles.tsx", "a namesake, which fails to load", 8, 1}}};
    for (const bool with_base : {false, true}) {
        Texts warnings;
        ScanOptions options{.on_warning = collect_into(warnings)};
        if (with_base) options.bases = {game.source};
        Assets assets;
        ASSERT_TRUE(succeeded(assets.mount(game.source)));
        ASSERT_TRUE(succeeded(assets.mount(scan_source(mod.source, options))));
        const Handle<Bytes> map = assets.load<Bytes>("maps/a.tmx");
        ASSERT_TRUE(succeeded(assets.wait(map)));
        EXPECT_EQ(assets.why("art/tiles.tsx").size(), 1U);
        EXPECT_EQ(warnings.empty(), with_base);
    }
}

TEST(ScannedZip, ABadEntryFailsOnlyWhatNeedsIt) {
    const OpenZip zip{{{"larder.toml", "[[bundle]]\nname = 'all'\ninclude = ['*.tmx']"},
                       {"bad.tmx", R"(<map><tileset source="locked.tsx"/></map>)"},
                       {"good.tmx", "<map/>"},
                       {"locked.tsx", "<tileset/>", 8, 1}}};
    Assets assets;
    ASSERT_TRUE(succeeded(assets.mount(scan_source(zip.source))));
    EXPECT_TRUE(succeeded(assets.wait(assets.load<Bytes>("good.tmx"))));
    EXPECT_TRUE(failed_with(assets.wait(assets.load<Bytes>("bad.tmx")), ErrorCode::encrypted,
                            "bad.tmx -> locked.tsx -> mod.zip: it is encrypted"));
}

TEST(ScannedSource, FollowsChanges) {
    const auto files = std::make_shared<Swappable>();
    files->zip = OpenZip{{{"a.tmx", "<map/>"}}}.source;
    const std::shared_ptr<Source> source = *scan_source(files);
    EXPECT_EQ(source->edges("a.tmx")->size(), 0U);
    files->zip = OpenZip{{{"a.tmx", R"(<map><tileset source="b.tsx"/></map>)"}, {"b.tsx", "<tileset/>"}}}.source;
    files->changes = {"a.tmx", "b.tsx"};
    EXPECT_EQ(source->take_changes(), (Texts{"a.tmx", "b.tsx"}));
    EXPECT_EQ(source->edges("a.tmx")->at(0).target, "b.tsx");
}

}  // namespace larder::test

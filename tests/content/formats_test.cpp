// The formats whose references depend on which other files there are, or on what is in them.
#include "surveys.hpp"

namespace larder::test {
namespace {

using namespace std::string_literals;

constexpr std::string_view atlas_with_sans = "ui.png\nsize: 8,8\nfonts/sans\nbounds: 0,0,4,4\nspark\nbounds: 4,4,4,4";

TEST(Includes, AreLookedForThroughEachChainOfIncluders) {
    const auto survey = survey_of({{"a/main.frag", "#include \"../lib/x.glsl\""},
                                   {"a/config.txt", "#include \"deep.def\""},
                                   {"a/deep.def", ""},
                                   {"b/main.frag", "#include \"sub/mid.glsl\""},
                                   {"b/sub/mid.glsl", "#include \"../../lib/x.glsl\""},
                                   {"b/sub/config.txt", ""},
                                   {"b/config.txt", ""},
                                   {"lib/x.glsl", "#include \"config.txt\""}});
    EXPECT_EQ(edges_of(survey, "lib/x.glsl"), (Lines{"link a/config.txt", "link b/sub/config.txt"}));
    EXPECT_EQ(edges_of(survey, "a/config.txt"), Lines{"link a/deep.def"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Includes, CountInAFileOfAnyNameOnceItIsIncluded) {
    const auto survey = survey_of({{"a.frag", "#include \"lib\"\n#include \"c.h\""},
                                   {"lib", "#include \"gone.glsl\""},
                                   {"c.h", "#include <d.h>\n#include <math.h>"},
                                   {"d.h", ""},
                                   {"e.newlang", "#include \"d.h\"\n#include \"engine.h\""},
                                   {"f.stage", "#version 460\n#include \"lost.glsl\""},
                                   {"notes.md", "#include \"d.h\"\n#include \"x.h\""}});
    EXPECT_EQ(edges_of(survey, "c.h"), Lines{"link d.h"});
    EXPECT_EQ(edges_of(survey, "e.newlang"), Lines{"link d.h"});
    EXPECT_EQ(edges_of(survey, "notes.md"), Lines{});
    EXPECT_EQ(warnings_in(survey), "f.stage: \"lost.glsl\" is missing\nlib: \"gone.glsl\" is missing\n");
}

TEST(Includes, OfAnEnginesOwnHeadersAreNoMistake) {
    const auto survey =
        survey_of({{"a.metal", "#include <metal_stdlib>\n#include <TargetConditionals.h>\n#import \"t.h\""},
                   {"a.shader", "#include \"UnityCG.cginc\"\n#include_with_pragmas \"t.h\""},
                   {"a.sc", "$input v\n#include <bgfx_shader.sh>\n#pragma include \"t.h\""},
                   {"a.mesh", "\0\x10\n#include \"x\""s},
                   {"game/fx/a.gdshader", "#include \"res://lib/b.gdshaderinc\""},
                   {"game/lib/b.gdshaderinc", ""},
                   {"t.h", ""}});
    for (const char* name : {"a.metal", "a.shader", "a.sc"}) EXPECT_EQ(edges_of(survey, name), Lines{"link t.h"});
    EXPECT_EQ(edges_of(survey, "game/fx/a.gdshader"), Lines{"link game/lib/b.gdshaderinc"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Spine, ASkeletonNeedsItsAtlasAndLinksItsSounds) {
    const char* skeleton =
        R"({"skeleton": {"spine": "4.2", "audio": "./sfx"}, "events": {"step": {"audio": "s.ogg"}}})";
    const auto survey = survey_of({{"a/boy-pro.json", skeleton},
                                   {"a/boy-ess.skel.bytes", "\7\0\1"s},
                                   {"a/boy.atlas.txt", ""},
                                   {"a/girl.atlas", ""},
                                   {"a/dog.skel", ""},
                                   {"a/sfx/s.ogg", ""},
                                   {"b/cat.json.txt", skeleton},
                                   {"b/all.atlas", ""}});
    EXPECT_EQ(edges_of(survey, "a/boy-pro.json"), (Lines{"need a/boy.atlas.txt", "link a/sfx/s.ogg"}));
    EXPECT_EQ(edges_of(survey, "a/boy-ess.skel.bytes"), Lines{"need a/boy.atlas.txt"});
    EXPECT_EQ(edges_of(survey, "a/dog.skel"), Lines{});
    EXPECT_EQ(edges_of(survey, "b/cat.json.txt"), Lines{"need b/all.atlas"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Cocos, ParticlesAnimationsAndSheetsNeedTheirFiles) {
    const auto plist = [](const std::string& body) { return "<plist><dict>" + body + "</dict></plist>"; };
    const auto survey = survey_of(
        {{"a.plist", plist("<key>textureFileName</key><string>old/p.png</string>")},
         {"b.plist",
          plist("<key>textureFileName</key><string>x.png</string><key>textureImageData</key><string>H4</string>")},
         {"c.plist", plist("<key>animations</key><dict/><key>properties</key><dict><key>spritesheets</"
                           "key><array><string>d.plist</string></array></dict>")},
         {"d.plist", plist("<key>frames</key><dict/>")},
         {"e.pex", "<particleEmitterConfig><texture name='p.png'/></particleEmitterConfig>"},
         {"p.png", ""}});
    for (const char* name : {"a.plist", "e.pex"}) EXPECT_EQ(edges_of(survey, name), Lines{"need p.png"});
    for (const char* name : {"b.plist", "d.plist"}) EXPECT_EQ(edges_of(survey, name), Lines{});
    EXPECT_EQ(edges_of(survey, "c.plist"), Lines{"need d.plist"});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Gdx, SkinsFontsAndParticlesLeadToTheirAtlas) {
    const auto survey = survey_of(
        {{"ui/ui.json",
          "{\ncom.badlogic.gdx.graphics.g2d.BitmapFont: {\n a: { file: sans.fnt }\n b: {\"file\": \"f/b.fnt\"}}}"},
         {"ui/ui.atlas", atlas_with_sans},
         {"ui/ui.png", ""},
         {"ui/sans.fnt", "page file=sans_0.png"},
         {"raw/sans_0.png", ""},
         {"f/b.fnt", "page file=sans.png"},
         {"fx/a.p", "one\n- Delay -\nactive: false\n- Image Paths -\nC:/art/dot.png\nspark.png\nparticle.png\n\ntwo\n"},
         {"fx/dot.png", ""},
         {"notes.txt", "ui/ui.png\nsize: 8,8\n"}});
    EXPECT_EQ(edges_of(survey, "ui/ui.json"), (Lines{"need ui/ui.atlas", "link ui/sans.fnt", "link f/b.fnt"}));
    for (const char* name : {"ui/sans.fnt", "f/b.fnt"}) EXPECT_EQ(edges_of(survey, name), Lines{"need ui/ui.atlas"});
    EXPECT_EQ(edges_of(survey, "fx/a.p"), (Lines{"need fx/dot.png", "need ui/ui.atlas"}));
    EXPECT_EQ(edges_of(survey, "notes.txt"), Lines{});
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Formats, AreRecognisedUnderAnExtensionThatSaysNothing) {
    const FileList files{{"font.txt", "info face=\"S\"\ncommon lineHeight=9\npage id=0 file=\"a.png\""},
                         {"sheet.tpsheet", R"({"frames": {}, "meta": {"image": "a.png"}})"},
                         {"sheet.sprites", "<TextureAtlas imagePath='a.png'/>"},
                         {"map.tmx.txt", "<map tilewidth='8'><image source='a.png'/></map>"}};
    for (const auto& file : files)
        EXPECT_EQ(edges_of(survey_of({file, {"a.png", ""}}), file.first), Lines{"need a.png"});
    EXPECT_EQ(warnings_in(survey_of({{"a.ini", "[map]\nkey = \"tilesets\""}, {"a.rml", "<p><font>"}})), "");
}

TEST(Ldtk, TheSimpleExportLeadsToAllItsFiles) {
    const auto survey =
        survey_of({{"w/simplified/L/data.json", R"({"uniqueIdentifer": "u", "bgColor": "#000", "layers": ["A.png"],
                                       "entities": {"Door": [{"customFields": {"sound": "sfx/a.ogg", "text": "No.way"}}]}})"},
                   {"w/simplified/L/A.png", ""},
                   {"w/simplified/L/Walls.csv", ""},
                   {"w/simplified/L/_composite.png", ""},
                   {"sfx/a.ogg", ""}});
    EXPECT_EQ(edges_of(survey, "w/simplified/L/data.json"),
              (Lines{"need w/simplified/L/A.png", "link w/simplified/L/Walls.csv", "link w/simplified/L/_composite.png",
                     "link sfx/a.ogg"}));
    EXPECT_EQ(warnings_in(survey), "");
}

TEST(Tiled, AClassMemberThatNamesAFileIsALinkAndAPropertyMayNameAFolder) {
    const auto survey = survey_of({{"m/a.tmj", R"({"properties": [
                                       {"type": "class", "value": {"in": {"sound": "a.ogg"}, "label": "v1.x"}},
                                       {"type": "list", "value": [{"type": "class", "value": {"sound": "b.ogg"}}]},
                                       {"type": "file", "value": "../m/"}, {"type": "file", "value": ".."},
                                       {"type": "file", "value": "gone"}]})"},
                                   {"m/a.ogg", ""},
                                   {"m/b.ogg", ""}});
    EXPECT_EQ(edges_of(survey, "m/a.tmj"), (Lines{"link ? gone", "link m/a.ogg", "link m/b.ogg"}));
}

TEST(Wavefront, LinesContinueAndBlanksAreEscaped) {
    const auto survey = survey_of({{"a.obj", "mtllib\\\r\nlong_\\\r\nname.mtl\\\r\nb\\ c.mtl\r\ncall part.obj 1\r\n"},
                                   {"long_name.mtl", "map_Kd -s 1 1 1\\\nt.png\nmap_Ks C:\\\nmap_Ka t\\ u.png"},
                                   {"b c.mtl", ""},
                                   {"part.obj", ""},
                                   {"t.png", ""},
                                   {"t u.png", ""}});
    EXPECT_EQ(edges_of(survey, "a.obj"), (Lines{"need long_name.mtl", "need b c.mtl", "link part.obj"}));
    EXPECT_EQ(edges_of(survey, "long_name.mtl"), (Lines{"need t.png", "need ? C:\\", "need t u.png"}));
}

}  // namespace
}  // namespace larder::test

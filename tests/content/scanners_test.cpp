#include "content/scanners/built_in.hpp"
#include "surveys.hpp"

namespace larder::test {
namespace {

using namespace std::string_literals;

/// "need path" and "link path" for each reference, then "failed: reason".
Lines scanned(std::string_view name, std::string_view contents, std::uint64_t claimed_size = 0) {
    const Bytes bytes = Bytes::copy_of(contents);
    const auto read = [&](ByteRange range) { return Result<Bytes>{bytes.slice(range.offset, range.size)}; };
    internal::Findings findings;
    EXPECT_TRUE(
        succeeded(internal::scan_built_in(name, std::max<std::uint64_t>(bytes.size(), claimed_size), read, findings)));
    findings.remove_repeats();
    Lines lines;
    for (const auto& found : findings.references)
        lines.push_back((found.kind == EdgeKind::need ? "need " : "link ") + found.written);
    for (const auto& failure : findings.failures) lines.push_back("failed: " + failure.reason);
    return lines;
}

/// Also as editors save the same text.
void expect_scan(std::string_view name, std::string_view text, const Lines& expected) {
    std::string crlf, cr, utf16 = "\xFF\xFE";
    for (const char letter : text) {
        crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
        cr += letter == '\n' ? '\r' : letter;
        utf16 += {letter, '\0'};
    }
    for (const std::string& form :
         {std::string{text}, "\xEF\xBB\xBF" + crlf, cr, utf16, utf16.substr(2), std::string(5000, '\n').append(text)}) {
        EXPECT_EQ(scanned(name, form), expected) << name << ": " << text;
    }
}

std::string glb_holding(std::string_view json) {
    return "glTF\2\0\0\0\0\0\0\0"s + static_cast<char>(json.size()) + "\0\0\0JSON"s + std::string{json};
}

TEST(Scanners, GltfImagesAreNeedsAndBuffersLinks) {
    const std::string text = R"({"asset": {"version": "2.0"}, "extras": {"uri": "no"},
        "buffers": [{"uri": "a%20b.bin"}, {"byteLength": 4}, {"uri": "data:;base64,)" +
                             std::string(9000, 'A') + R"("}],
        "images": [{"uri": "c.png"}, {"bufferView": 0}], "extensions": {"KHR_audio": {"audio": [{"uri": "d.mp3"}]}}})";
    for (const char* name : {"a.gltf", "A.GLTF", "a.json"})
        expect_scan(name, text, {"link a%20b.bin", "need c.png", "link d.mp3"});
    expect_scan("one.gltf", R"({"buffers": {"b": {"uri": "b.bin"}}, "shaders": {"s": {"uri": "s.glsl"}}})",
                {"link b.bin", "link s.glsl"});
}

TEST(Scanners, GlbIsReadUpToItsJsonAndEveryTruncationIsReported) {
    const std::string glb = glb_holding(R"({"images": [{"uri": "c.png"}]}  )");
    EXPECT_EQ(scanned("a.glb", glb, std::uint64_t{3} << 30U), Lines{"need c.png"});
    for (std::size_t size = 0; size < glb.size(); ++size)
        EXPECT_TRUE(holds(scanned("a.glb", glb.substr(0, size)).at(0), "failed"));
}

TEST(Scanners, TiledXml) {
    const char* map = R"(<?xml version="1.0"?>
        <map tilewidth="8"><editorsettings><export target="no.json"/></editorsettings>
        <properties><property name="a" type="file" value="next.tmx"/><property name="b" value="no.png"/>
          <property name="c" type="file" value=""/>
          <property type="class"><properties><property type="file" value="R&amp;B.ogg"/></properties></property>
          <property type="list"><item type="file" value="item.txt"/></property></properties>
        <tileset source="a.tsx"/><tileset source=":/automap-tiles.tsx"/><tileset><image source="b.png"/></tileset>
        <!-- <tileset source="old.tsx"/> -->
        <group><imagelayer><image source="sky.png"/></imagelayer><objectgroup><object template="t.tx"/></objectgroup></group></map>)";
    for (const char* name : {"a.tmx", "a.xml"}) {
        expect_scan(name, map,
                    {"link next.tmx", "link R&B.ogg", "link item.txt", "need a.tsx", "need b.png", "need sky.png",
                     "need t.tx"});
    }
    expect_scan("a.tsx", R"(<tileset><tile><image source="a.png"/></tile></tileset>)", {"need a.png"});
    expect_scan("a.tx", R"(<template><tileset source="a.tsx"/><object gid="1"/></template>)", {"need a.tsx"});
}

TEST(Scanners, TiledJson) {
    const char* map = R"({"layers": [{"layers": [{"image": "sky.png", "data": [1, 2]}, {"objects": [{"template": "t.tj",
        "properties": [{"type": "file", "value": "next.tmj"}, {"type": "string", "value": "no"},
                       {"type": "class", "value": {"image": "no.png"}}]}]}]}],
        "tilesets": [{"source": "a.tsj"}, {"tiles": [{"image": "b.png"}]}], "type": "map"})";
    for (const char* name : {"a.tmj", "a.json"})
        expect_scan(name, map, {"need a.tsj", "need b.png", "need sky.png", "need t.tj", "link next.tmj"});
    expect_scan("a.json", R"({"type": "template", "object": {"gid": 1}, "tileset": {"source": "a.tsj"}})",
                {"need a.tsj"});
    expect_scan("old.json", R"({"tilewidth": 8, "tileheight": 8, "tilecount": 1, "tiles": {"0": {"image": "a.png"}},
        "properties": {"p": "p.txt", "q": "no"}, "propertytypes": {"p": "file", "q": "string"},
        "tileproperties": {"0": {"r": "r.txt"}}, "tilepropertytypes": {"0": {"r": "file"}}})",
                {"link p.txt", "link r.txt", "need a.png"});
    expect_scan("a.world", R"({"maps": [{"fileName": "a.tmx", "x": 0}]})", {"link a.tmx"});
}

TEST(Scanners, Ldtk) {
    const char* project =
        R"({"__header__": {"app": "LDtk"}, "defs": {"tilesets": [{"relPath": "t.png"}, {"relPath": null}]},
        "levels": [{"externalRelPath": "p/one.ldtkl", "bgRelPath": "bg.png"}],
        "worlds": [{"levels": [{"fieldInstances": [{"__type": "FilePath", "__value": "a.ogg"}, {"__type": "String", "__value": "no"}],
          "layerInstances": [{"entityInstances": [{"fieldInstances": [{"__type": "Array<FilePath>", "__value": ["b.txt", null]}]}]}]}]}]})";
    for (const char* name : {"p.ldtk", "p.json"})
        expect_scan(name, project, {"need t.png", "link p/one.ldtkl", "need bg.png", "link a.ogg", "link b.txt"});
}

TEST(Scanners, ObjMaterialLibraries) {
    expect_scan(
        "a.obj",
        "# mtllib no.mtl\nmtllib a.mtl b c.MTL # two\n\tmtllib \\\n  \"d e.mtl\"\nusemtl x\nmtllib f#1.mtl\nv 0 0 0",
        {"need a.mtl", "need b c.MTL", "need d e.mtl", "need f#1.mtl"});
}

TEST(Scanners, MtlTextures) {
    const FileList cases{
        {"map_Kd a b.png", "a b.png"},
        {"\tMAP_KS\t-o 1 -s 1 -2.5 .3 -mm 0 1 -clamp on 2 b.png", "2 b.png"},
        {"bump -bm 0.5 -imfchan r 1.png # why", "1.png"},
        {"map_Bump a.png -bm 0.2", "a.png"},
        {"refl -type sphere \"a #1.png\" # why", "a #1.png"},
        {"map_d Material #25.png", "Material #25.png"},
        {"norm -dash - x.png", "-dash - x.png"},
        {"map_Ka C:\\art\\a.png", "C:\\art\\a.png"},
    };
    for (const auto& [line, path] : cases)
        expect_scan("a.mtl", "newmtl m\n" + std::string{line} + "\nNs 1", {"need " + std::string{path}});
    expect_scan("a.mtl", "map_aat on\nmap_Kd\nmap_Ks .\n#map_Kd no.png\nKd spectral a.rfl 1.0", {"link a.rfl"});
    EXPECT_EQ(scanned("a.mtl", "map_Kd caf\xE9\x80.png"), Lines{"need café€.png"});
}

TEST(Scanners, BmFontInEveryForm) {
    const Lines pages{"need a 0.png", "need a_1.png"};
    expect_scan("a.fnt", "info face=\"page file=no\"\npage id=0 file=\"a 0.png\"\npage file=a_1.png id=1\n", pages);
    expect_scan("a.json", R"({"pages": ["a 0.png", "a_1.png"], "common": {"lineHeight": 9}})", pages);
    for (const char* name : {"a.fnt", "a.xml"})
        expect_scan(name, R"(<font><pages><page file="a 0.png"/><page file="a_1.png"/></pages></font>)", pages);
    const std::string binary = "BMF\3\1\2\0\0\0xx\3\20\0\0\0a 0.png\0a_1.png\0"s;
    EXPECT_EQ(scanned("a.fnt", binary), pages);
    for (std::size_t size = 3; size < binary.size(); ++size)
        EXPECT_TRUE(holds(scanned("a.fnt", binary.substr(0, size)).at(0), "failed"));
}

TEST(Scanners, Atlases) {
    expect_scan("a.json",
                R"({"frames": {"no.png": {"x": 1}}, "meta": {"image": "a.png", "related_multi_packs": ["b.json"]}})",
                {"need a.png", "link b.json"});
    expect_scan("a.json", R"({"frames": [], "meta": {"image": "a.png"}})", {"need a.png"});
    expect_scan("a.json", R"({"textures": [{"image": "a.png", "frames": [{"filename": "no.png"}]}]})", {"need a.png"});
    expect_scan("a.xml", R"(<TextureAtlas imagePath="a.png"><SubTexture name="no.png"/></TextureAtlas>)",
                {"need a.png"});
    expect_scan("a.plist",
                "<plist><dict><key>frames</key><dict/><key>metadata</key><dict><key>textureFileName</"
                "key><string>a.png</string></dict></dict></plist>",
                {"need a.png"});
    expect_scan("gdx.atlas",
                "\na 1.png\nsize: 8,8\nformat: RGBA8888\nno.png\n  rotate: false\n\nno2.png\n  xy: 1, "
                "1\n\nb.png\nfilter: Linear,Linear\n",
                {"need a 1.png", "need b.png"});
    expect_scan("spine.atlas.txt", "a.png\nsize:8,8\nhead\nbounds:1,1,2,2\n\nb.png\nleg\nbounds:1,1,2,2",
                {"need a.png", "need b.png"});
}

TEST(Scanners, ShaderIncludesAreLinks) {
    const char* text =
        "#include \"a.glsl\" // why\n  #  include<lib/b.glsl>\n// #include \"no\"\n/*\n#include \"no\"\n*/ #include "
        "\\\n\"c//d.h\"\n"
        "#if 0\n#ifdef X\n#else\n#include \"no\"\n#endif\n#else\n#include \"e.h\"\n#endif\n#include MACRO\n";
    for (const char* name : {"a.frag", "a.hlsl"})
        expect_scan(name, text, {"link a.glsl", "link lib/b.glsl", "link c//d.h", "link e.h"});
    expect_scan("a.h", "#include <stdio.h>\n#include \"b.h\"", {"link b.h"});
}

TEST(Scanners, MarkersCountInAnyJson) {
    const char* text =
        R"([{"a": {"$link": "x"}, "b": [{"$need": "x"}, {"$link": "y"}], "c": "$need"}, /* why */ {"\u0024need": "z"}])";
    expect_scan("a.json", text, {"need x", "link y", "need z"});
    EXPECT_EQ(scanned("a.material", text), (Lines{"need x", "link y", "need z"}));
    expect_scan("a.gltf", R"({"extras": {"$need": "x"}})", {"need x"});
}

TEST(Scanners, JsonMayTakeTheUsualLiberties) {
    expect_scan("a.json", R"({"x": [NaN, -Infinity, /* , */], "$link": "a\",]NaN", "$need": "b", // why
        })",
                {"link a\",]NaN", "need b"});
}

TEST(Scanners, PrefabsAndScenes) {
    const char* text = R"(// why
        {"extends": "base.prefab", "preload": ["a.png"], "components": {"Gun": {"prefab": "no", "shot": {"$need": "shot.prefab"}}},
         "children": [{"prefab": "/child.prefab", "preload": ["no"], "components": {"extends": "no"}}]})";
    for (const char* name : {"a.prefab", "a.scene"})
        expect_scan(name, text, {"need base.prefab", "need /child.prefab", "need a.png", "need shot.prefab"});
    expect_scan("a.json", text, {"need shot.prefab"});
}

TEST(Scanners, OtherFormatsUnderTheSameExtensionsAreLeftAlone) {
    const FileList others{{"skin.json", "{a: {b: c}}"},
                          {"a.json", R"({"image": "a.png", "layers": [{"source": "b"}]})"},
                          {"a.xml", "<map><image source='a.png'/></map>"},
                          {"a.xml", "<a><b></a>"},
                          {"a.json", ""},

                          {"a.prefab", "%YAML 1.1"},
                          {"a.world", "<sdf/>"},
                          {"a.atlas", "images {\n  image: \"/a.png\"\n}"},
                          {"a.ini", "[section]"},
                          {"a.obj", "d\x86\1\2"}};
    for (const auto& [name, text] : others) EXPECT_EQ(scanned(name, text), Lines{}) << text;
}

TEST(Scanners, WhatCannotBeParsedIsReportedWithItsLine) {
    EXPECT_EQ(scanned("a.tmx", "<map>\n<tileset source='a.tsx'/>\n<layer></map>"),
              (Lines{"need a.tsx", "failed: line 3 is not valid XML: start-end tags mismatch"}));
    const Lines json = scanned("a.json", "{\"$need\": \"a\",\n:}");
    EXPECT_EQ(json.at(0), "need a");
    EXPECT_TRUE(holds(json.at(1), "line 2 is not valid JSON: unexpected ':'"));
    EXPECT_EQ(scanned("a.gltf", ""), Lines{"failed: it is empty"});
    EXPECT_EQ(scanned("a.fnt", ""), Lines{"failed: not a BMFont file"});
    EXPECT_TRUE(
        holds(scanned("a.json", R"(sheet = {"frames": [], "meta": {"image": "a.png"}})").at(0), "not valid JSON"));
    EXPECT_TRUE(holds(scanned("a.obj", "version https://git-lfs.github.com/spec/v1").at(0), "Git LFS pointer"));
}

TEST(Scanners, RefusePastTheirLimits) {
    const auto nested = [](std::size_t depth) {
        return std::string(depth - 1, '[') + R"({"$need": "a"})" + std::string(depth - 1, ']');
    };
    EXPECT_EQ(scanned("a.json", nested(512)), Lines{"need a"});
    EXPECT_EQ(scanned("a.json", nested(513)), Lines{"failed: JSON is nested more than 512 deep"});
    EXPECT_TRUE(holds(scanned("a.obj", "mtllib a.mtl", (std::uint64_t{1} << 30U) + 1).at(0), "over 1 GiB"));
    EXPECT_TRUE(holds(scanned("a.obj", "mtllib " + std::string(4097, 'a')).at(0), "longer than 4096"));
    std::string deep = "<map>";
    for (int depth = 0; depth < 100'000; ++depth) deep += "<group>";
    EXPECT_EQ(scanned("a.tmx", deep + "<image source='a.png'/>").at(0), "need a.png");
}

}  // namespace
}  // namespace larder::test

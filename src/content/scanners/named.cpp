#include "content/scanners/named.hpp"

#include "content/scanners/lines.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <unordered_map>

namespace larder::internal {
namespace {

std::unordered_map<std::string_view, Named> formats_by_extension() {
    std::unordered_map<std::string_view, Named> table;
    const auto add = [&table](Named named, std::string_view extensions) {
        while (!extensions.empty()) table.emplace(take_word(extensions), named);
    };
    add(Named::prose, ".txt .md .rst .html .htm .log .c .cc .cpp .cxx .hpp .m .mm .cs .java .js .ts .py .lua .rs");
    add(Named::media, ".png .jpg .jpeg .gif .bmp .tga .webp .qoi .dds .ktx .ktx2 .basis .hdr .exr .psd .ase .aseprite");
    add(Named::media, ".avif .tif .tiff .ico .icns .xcf .kra .astc .pvr .ccz .woff .woff2 .aac .m4a .mkv .mov");
    add(Named::media, ".ogg .wav .mp3 .flac .opus .mp4 .webm .ogv .ttf .otf .spv .zip");
    add(Named::binary, ".bin .fbx .blend");
    add(Named::json, ".json .jsonc");
    add(Named::xml, ".xml .plist .pex");
    add(Named::gltf, ".gltf");
    add(Named::glb, ".glb .vrm");
    add(Named::tiled, ".tmx .tsx .tx .tmj .tsj .tj");
    add(Named::tiled_world, ".world");
    add(Named::ldtk, ".ldtk .ldtkl");
    add(Named::prefab, ".prefab .scene");
    add(Named::font, ".fnt");
    add(Named::atlas, ".atlas");
    add(Named::spine, ".skel .spine-json .spjson .spskel");
    add(Named::obj, ".obj");
    add(Named::mtl, ".mtl");
    add(Named::glsl_or_hlsl, ".glsl .vert .frag .geom .comp .tesc .tese .task .rgen .rint .rahit .rchit .rmiss .rcall");
    add(Named::glsl_or_hlsl, ".vs .fs .gs .ps .vsh .fsh .gsh .psh .glslv .glslf .glsli .glslh .glslinc");
    add(Named::glsl_or_hlsl, ".hlsl .hlsli .fx .fxh .cginc .compute .shader");
    add(Named::other_shader, ".mesh .vp .fp .csh .cg .cgfx .metal .slang .slangh .wgsl .wesl .sc .osl .usf .ush");
    add(Named::other_shader, ".gdshader .gdshaderinc .hlslinc .raytrace .azsl .azsli");
    add(Named::shader_header, ".h .inc");
    return table;
}

Named named_by_extension(std::string_view address) {
    static const auto by_extension = formats_by_extension();
    const std::string name = ascii_lower(file_name_of(address));
    if (name.ends_with(".atlas.txt")) return Named::atlas;
    if (name.ends_with(".skel.bytes")) return Named::spine;
    const auto found = by_extension.find(extension_of(name));
    return found == by_extension.end() ? Named::unknown : found->second;
}

}  // namespace

Named named_as(std::string_view address, ScanAs scan_as) {
    switch (scan_as) {
        case ScanAs::atlas:
            return Named::atlas;
        case ScanAs::bmfont:
            return Named::font;
        case ScanAs::gltf:
            return Named::gltf;
        case ScanAs::json:
            return Named::json;
        case ScanAs::ldtk:
            return Named::ldtk;
        case ScanAs::mtl:
            return Named::mtl;
        case ScanAs::obj:
            return Named::obj;
        case ScanAs::shader:
            return Named::other_shader;
        case ScanAs::spine:
            return Named::spine;
        case ScanAs::tiled:
            return Named::tiled;
        case ScanAs::paths:
        case ScanAs::by_name:
            break;
    }
    return named_by_extension(address);
}

std::string_view stem_of(std::string_view address) {
    std::string_view name = file_name_of(address);
    const std::string last = ascii_lower(extension_of(name));
    name.remove_suffix(last.size());
    const std::string inner = ascii_lower(extension_of(name));
    if ((last == ".txt" || last == ".bytes") && (inner == ".atlas" || inner == ".skel" || inner == ".json"))
        name.remove_suffix(inner.size());
    return name;
}

bool may_hold_references(std::string_view address) {
    const Named named = named_as(address);
    return named != Named::media && named != Named::binary;
}

bool is_plain_media(std::string_view address) {
    return named_as(address) == Named::media;
}

bool is_named_as_known_format(std::string_view address) {
    return named_as(address) > Named::xml;
}

bool is_named_as_shader(std::string_view address, ScanAs scan_as) {
    const Named named = named_as(address, scan_as);
    return named == Named::glsl_or_hlsl || named == Named::other_shader || named == Named::shader_header;
}

bool is_named_as_atlas(std::string_view address, ScanAs scan_as) {
    return named_as(address, scan_as) == Named::atlas;
}

}  // namespace larder::internal

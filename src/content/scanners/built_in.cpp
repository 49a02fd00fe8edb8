#include "content/scanners/built_in.hpp"

#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

#include <unordered_map>

namespace larder::internal {
namespace {

/// Enough to tell what a file is.
constexpr std::uint64_t sniffed_size = 4096;

/// What a file's extension says of it.
enum class Named {
    unknown,
    opaque,
    json,
    xml,
    gltf,
    glb,
    tiled,
    tiled_world,
    ldtk,
    prefab,
    font,
    atlas,
    obj,
    mtl,
    shader,
    shader_header,
};

Named named_as(std::string_view address) {
    static const auto by_extension = [] {
        std::unordered_map<std::string_view, Named> table;
        const auto add = [&table](Named named, std::string_view extensions) {
            while (!extensions.empty()) table.emplace(take_word(extensions), named);
        };
        add(Named::opaque, ".png .jpg .jpeg .gif .bmp .tga .webp .qoi .dds .ktx .ktx2 .basis .hdr .exr .psd .ase");
        add(Named::opaque, ".aseprite .ogg .wav .mp3 .flac .opus .mp4 .webm .ogv .ttf .otf .bin .fbx .blend .spv .zip");
        add(Named::json, ".json .jsonc");
        add(Named::xml, ".xml .plist");
        add(Named::gltf, ".gltf");
        add(Named::glb, ".glb .vrm");
        add(Named::tiled, ".tmx .tsx .tx .tmj .tsj .tj");
        add(Named::tiled_world, ".world");
        add(Named::ldtk, ".ldtk .ldtkl");
        add(Named::prefab, ".prefab .scene");
        add(Named::font, ".fnt");
        add(Named::atlas, ".atlas");
        add(Named::obj, ".obj");
        add(Named::mtl, ".mtl");
        add(Named::shader, ".glsl .vert .frag .geom .comp .tesc .tese .task .rgen .rint .rahit .rchit .rmiss .rcall");
        add(Named::shader, ".vs .fs .gs .ps .vsh .fsh .gsh .psh .glslv .glslf .glsli .glslh .glslinc");
        add(Named::shader, ".hlsl .hlsli .fx .fxh .cginc .compute .shader");
        add(Named::shader_header, ".h .inc");
        return table;
    }();
    const std::string name = ascii_lower(file_name_of(address));
    if (name.ends_with(".atlas.txt")) return Named::atlas;
    const auto found = by_extension.find(extension_of(name));
    return found == by_extension.end() ? Named::unknown : found->second;
}

bool starts_like_json(std::string_view text) {
    text = trim_blanks(text);
    return text.starts_with('{') || text.starts_with('[') || text.starts_with("//") || text.starts_with("/*");
}

bool starts_like_xml(std::string_view text) {
    return trim_blanks(text).starts_with('<');
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool mentions_marker(std::string_view text) {
    return mentions(text, {"$need", "$link", "\\u0024"});
}

/// For text that could not be parsed. Games keep much relaxed JSON of their own, and it is worth a warning only if a
/// reference may have been lost.
bool may_hide_a_reference(std::string_view text) {
    return mentions_marker(text) ||
           mentions(text, {R"("tilesets")", R"("tilewidth")", R"("nextobjectid")", R"("fileName")", R"("bufferViews")",
                           R"("relPath")", R"("sourceSize")"}) ||
           (mentions(text, {R"("frames")"}) && mentions(text, {R"("meta")"}));
}

/// Whether the name says that the file must be in a format that has references.
bool promises_a_format(Named named) {
    return named == Named::gltf || named == Named::tiled || named == Named::ldtk;
}

void scan_json_text(std::string_view text, Named named, Findings& findings) {
    const JsonOutline outline = outline_json(text);
    const JsonNode& root = outline.root;
    const bool by_content = !promises_a_format(named);
    bool recognised = true;
    if (named == Named::prefab) {
        scan_prefab(root, findings);
    } else if (named == Named::gltf || (by_content && is_gltf(root))) {
        scan_gltf(root, findings);
    } else if (named == Named::ldtk || (by_content && is_ldtk(root))) {
        scan_ldtk(root, findings);
    } else if (named == Named::tiled || named == Named::tiled_world || is_tiled(root)) {
        scan_tiled(root, findings);
    } else if (is_atlas(root)) {
        scan_atlas(root, findings);
    } else if (is_bmfont(root)) {
        scan_bmfont(root, findings);
    } else {
        recognised = false;
    }
    scan_markers(root, findings);
    if (outline.failure &&
        (recognised || outline.failure->code == ErrorCode::limit_exceeded || may_hide_a_reference(text))) {
        findings.failures.push_back(*outline.failure);
    }
}

void scan_xml_text(std::string_view text, Named named, Findings& findings) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    const pugi::xml_node root = document.document_element();
    if (named == Named::tiled || is_tiled(root)) {
        scan_tiled(root, findings);
    } else if (is_atlas(root)) {
        scan_atlas(root, findings);
    } else if (named == Named::font || is_bmfont(root)) {
        scan_bmfont(root, findings);
    } else {
        return;
    }
    if (parsed) return;
    const auto line = std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n') + 1;
    findings.fail("line " + std::to_string(line) + " is not valid XML: " + ascii_lower(parsed.description()));
}

void scan_text(std::string_view text, Named named, Findings& findings) {
    if (named == Named::obj) return scan_obj(text, findings);
    if (named == Named::mtl) return scan_mtl(text, findings);
    if (named == Named::shader) return scan_shader(text, findings);
    if (named == Named::shader_header) return scan_shader_header(text, findings);
    if (starts_like_xml(text) && named != Named::gltf && named != Named::ldtk) {
        return scan_xml_text(text, named, findings);
    }
    if (named == Named::atlas && !trim_blanks(text).starts_with('{')) return scan_atlas_text(text, findings);
    if (named == Named::json || starts_like_json(text)) return scan_json_text(text, named, findings);
    if (named == Named::font) return scan_bmfont_text(text, findings);
    if (promises_a_format(named) || may_hide_a_reference(text)) {
        findings.fail(trim_blanks(text).empty() ? "it is empty" : "it is not in the format that its extension names",
                      ErrorCode::wrong_format);
    }
}

Result<void> scan_glb(std::string_view start, std::uint64_t size, const PartReader& read, Findings& findings) {
    const Result<ByteRange> range = find_glb_json(start, size);
    if (!range) {
        findings.fail(range.error().reason(), range.error().code());
    } else if (range->size > max_scanned_size) {
        refuse_as_too_large(findings);
    } else {
        const Result<Bytes> json = read(*range);
        if (!json) return json.error();
        std::string converted;
        scan_json_text(as_utf8(json->text(), converted), Named::gltf, findings);
    }
    return {};
}

}  // namespace

void refuse_as_too_large(Findings& findings) {
    findings.fail("a file over 1 GiB is not scanned; give its references in a [[rule]]", ErrorCode::limit_exceeded);
}

bool may_hold_references(std::string_view address) {
    return named_as(address) != Named::opaque;
}

Result<void> scan_built_in(std::string_view address, std::uint64_t size, const PartReader& read, Findings& findings) {
    const Named named = named_as(address);
    if (named == Named::opaque) return {};
    Result<Bytes> bytes = read({0, sniffed_size});
    if (!bytes) return bytes.error();
    const std::string_view raw_start = bytes->text();
    if (named != Named::unknown && raw_start.starts_with("version https://git-lfs")) {
        findings.fail("it is a Git LFS pointer, and not the file itself", ErrorCode::wrong_format);
        return {};
    }
    const bool is_glb = raw_start.starts_with("glTF") && named == Named::gltf;
    if (is_glb || (named == Named::glb && !starts_like_json(raw_start)))
        return scan_glb(raw_start, size, read, findings);

    const bool binary_font = named == Named::font && raw_start.starts_with("BMF");
    std::string converted;
    if (named == Named::unknown) {
        // JSON may go by any extension.
        const std::string_view start = as_utf8(raw_start.substr(0, 256), converted);
        if (!starts_like_json(start) || start.find('\0') != std::string_view::npos || size > max_scanned_size)
            return {};
    }
    if (size > max_scanned_size) {
        refuse_as_too_large(findings);
        return {};
    }
    if (size > sniffed_size) bytes = read({});
    if (!bytes) return bytes.error();
    if (binary_font) {
        scan_bmfont_binary(bytes->text(), findings);
    } else if (const std::string_view text = as_utf8(bytes->text(), converted);
               named != Named::unknown || mentions_marker(text)) {
        scan_text(text, named == Named::glb ? Named::gltf : named, findings);
    }
    return {};
}

}  // namespace larder::internal

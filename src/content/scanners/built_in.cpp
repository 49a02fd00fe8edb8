#include "content/scanners/built_in.hpp"

#include "content/scanners/formats.hpp"
#include "content/scanners/lines.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <pugixml.hpp>

namespace larder::internal {
namespace {

/// Enough to tell what a file is.
constexpr std::uint64_t sniffed_size = 4096;

/// A file in an unknown format is not read past this, unless it is JSON.
constexpr std::uint64_t max_unknown_text_size = 16U << 20U;

/// A file on its way to a scanner.
struct Subject {
    Named named;
    std::string_view stem;
};

bool is_lfs_pointer(std::string_view start, Named named) {
    start = without_bom(start);
    if (!start.starts_with("version https://git-lfs") && !start.starts_with("version https://hawser.github.com"))
        return false;
    // Under a name that promises no format, it might be a note about pointers.
    return named != Named::unknown ||
           (has_size_of_lfs_pointer(start.size()) && start.find("oid ") != std::string_view::npos);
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

bool may_mention_a_misspelt_marker(std::string_view text) {
    return mentions(text, {"\"$n", "\"$N", "\"$l", "\"$L"});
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

void scan_json_text(std::string_view text, Subject subject, Findings& findings) {
    const Named named = subject.named;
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
    } else if (named == Named::spine || is_spine(root)) {
        scan_spine(root, subject.stem, findings);
    } else {
        recognised = false;
        if (is_gdx_skin(text)) scan_gdx_skin(text, subject.stem, findings);
    }
    scan_markers(root, findings);
    findings.understood |= recognised || !findings.references.empty();
    if (outline.failure &&
        (recognised || outline.failure->code == ErrorCode::limit_exceeded || may_hide_a_reference(text))) {
        findings.failures.push_back(*outline.failure);
    }
}

void scan_xml_text(std::string_view text, Subject subject, Findings& findings) {
    const Named named = subject.named;
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    const pugi::xml_node root = document.document_element();
    if (named == Named::tiled || is_tiled(root)) {
        scan_tiled(root, findings);
    } else if (is_atlas(root)) {
        scan_atlas(root, findings);
    } else if (is_cocos(root)) {
        scan_cocos(root, subject.stem, findings);
    } else if (named == Named::font || is_bmfont(root)) {
        scan_bmfont(root, findings);
    } else {
        return;
    }
    findings.understood = true;
    if (parsed) return;
    const auto line = std::ranges::count(text.substr(0, static_cast<std::size_t>(parsed.offset)), '\n') + 1;
    findings.fail("line " + std::to_string(line) + " is not valid XML: " + ascii_lower(parsed.description()));
}

/// For text that has no marker, and whose name says nothing of its format.
void scan_by_content(std::string_view text, Subject subject, Findings& findings) {
    const std::string_view start = text.substr(0, 256);
    if (starts_like_json(start)) {
        const bool skeleton = mentions(text, {R"("skeleton")"}) && mentions(text, {R"("spine")"});
        if (skeleton || may_hide_a_reference(text) || may_mention_a_misspelt_marker(text) || is_gdx_skin(text)) {
            scan_json_text(text, subject, findings);
        }
    } else if (starts_like_xml(start)) {
        if (mentions(text.substr(0, sniffed_size), {"<TextureAtlas", "<font", "<plist", "tilewidth="})) {
            scan_xml_text(text, subject, findings);
        }
    } else if (is_atlas_text(text)) {
        scan_atlas_text(text, findings);
    } else if (is_bmfont_text(text)) {
        scan_bmfont_text(text, findings);
    } else if (is_gdx_particles(text)) {
        scan_gdx_particles(text, findings);
    }
    findings.mark_all(&FoundReference::inferred);
    // Nothing promised that it could be parsed.
    if (!findings.understood)
        std::erase_if(findings.failures, [](const ScanFailure& failure) { return failure.loses_references; });
}

void scan_unknown_text(std::string_view text, Subject subject, Findings& findings) {
    if (starts_like_json(text.substr(0, 256)) && mentions_marker(text)) return scan_json_text(text, subject, findings);
    scan_by_content(text, subject, findings);
    if (findings.understood || !may_hold_includes(text)) return;
    scan_shader(text, subject.named == Named::prose ? ShaderLikelihood::unlikely : ShaderLikelihood::unknown, findings);
}

void scan_text(std::string_view text, Subject subject, Findings& findings) {
    const Named named = subject.named;
    if (named == Named::unknown || named == Named::prose) return scan_unknown_text(text, subject, findings);
    if (named == Named::obj) return scan_obj(text, findings);
    if (named == Named::mtl) return scan_mtl(text, findings);
    if (named == Named::glsl_or_hlsl) return scan_shader(text, ShaderLikelihood::self_contained, findings);
    if (named == Named::other_shader) return scan_shader(text, ShaderLikelihood::shader, findings);
    if (named == Named::shader_header) return scan_shader(text, ShaderLikelihood::header, findings);
    if (starts_like_xml(text) && named != Named::gltf && named != Named::ldtk) {
        return scan_xml_text(text, subject, findings);
    }
    if (named == Named::atlas && !trim_blanks(text).starts_with('{')) return scan_atlas_text(text, findings);
    if (named == Named::json || starts_like_json(text)) return scan_json_text(text, subject, findings);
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
        findings.legacy_text = is_legacy_text(json->text());
        scan_json_text(as_utf8(json->text(), converted), {Named::gltf, {}}, findings);
    }
    return {};
}

/// Whether a file whose name says nothing of its format is worth reading whole.
bool may_be_known_text(std::string_view start, std::uint64_t size) {
    std::string converted;
    const std::string_view first = as_utf8(start.substr(0, 256), converted);
    if (starts_like_json(first) && first.find('\0') == std::string_view::npos) return size <= max_scanned_size;
    return size <= max_unknown_text_size && !is_binary(start);
}

/// Spares most text of unknown format from being converted and searched: long levels, translations, scripts.
bool shows_a_sign_of_a_format(std::string_view file) {
    const std::string_view start = without_bom(file.substr(0, sniffed_size));
    const bool utf16 = start.find('\0') != std::string_view::npos;
    return utf16 || trim_blanks(start).empty() || starts_like_json(start) || starts_like_xml(start) ||
           is_atlas_text(start) || is_bmfont_text(start) || is_gdx_particles(start) || may_hold_includes(file);
}

void scan_binary_plist(std::string_view bytes, std::string_view stem, Findings& findings) {
    pugi::xml_document document;
    const bool intact = outline_binary_plist(bytes, document);
    if (!is_cocos(document.document_element())) return;
    findings.understood = true;
    scan_cocos(document.document_element(), stem, findings);
    findings.mark_all(&FoundReference::inferred);
    if (!intact) findings.fail("the binary property list is damaged", ErrorCode::corrupt);
}

/// `bytes` are the file's start.
Result<void> scan_as_named(Subject subject, Result<Bytes> bytes, std::uint64_t size, const PartReader& read,
                           Findings& findings) {
    const Named named = subject.named;
    const std::string_view start = bytes->text();
    if (named == Named::media || named == Named::binary) return {};
    const bool is_glb = start.starts_with("glTF") && named == Named::gltf;
    if (is_glb || (named == Named::glb && !starts_like_json(start))) return scan_glb(start, size, read, findings);
    if (named == Named::spine && (is_binary(start) || !starts_like_json(start))) {
        scan_spine({}, subject.stem, findings);
        return {};
    }
    const bool unnamed = named == Named::unknown || named == Named::prose;
    if (unnamed && !may_be_known_text(start, size)) return {};
    // Some of these extensions belong to binary formats too.
    if (named == Named::other_shader && (is_binary(start) || size > max_scanned_size)) return {};
    if (size > max_scanned_size) {
        refuse_as_too_large(findings);
        return {};
    }
    const bool binary_font = named == Named::font && start.starts_with("BMF");
    if (size > sniffed_size) bytes = read({});
    if (!bytes) return bytes.error();
    if (named == Named::xml && bytes->text().starts_with("bplist00")) {
        scan_binary_plist(bytes->text(), subject.stem, findings);
        return {};
    }
    if (binary_font) {
        scan_bmfont_binary(bytes->text(), findings);
        return {};
    }
    if (unnamed && !shows_a_sign_of_a_format(bytes->text())) return {};
    std::string converted;
    const std::string_view text = as_utf8(bytes->text(), converted);
    scan_text(text, {named == Named::glb ? Named::gltf : named, subject.stem}, findings);
    findings.legacy_text = !converted.empty() && is_legacy_text(bytes->text());
    return {};
}

}  // namespace

void refuse_as_too_large(Findings& findings) {
    findings.fail("a file over 1 GiB is not scanned; give its references in a [[rule]]", ErrorCode::limit_exceeded);
}

Result<void> scan_built_in(std::string_view address, std::uint64_t size, const PartReader& read, Findings& findings,
                           ScanAs scan_as) {
    const Named named = named_as(address, scan_as);
    if (scan_as == ScanAs::by_name && !may_hold_references(address) && !has_size_of_lfs_pointer(size)) return {};
    const Result<Bytes> start = read({0, sniffed_size});
    if (!start) return start.error();
    if (is_lfs_pointer(start->text(), named == Named::prose ? Named::unknown : named)) {
        findings.remark(R"(it is a Git LFS pointer, and not the file itself; run "git lfs pull")",
                        ErrorCode::wrong_format);
        return {};
    }
    if (auto scanned = scan_as_named({named, stem_of(address)}, start, size, read, findings); !scanned) return scanned;
    if (scan_as != ScanAs::paths) return {};
    if (size > max_scanned_size) {
        if (findings.failures.empty()) refuse_as_too_large(findings);
        return {};
    }
    const Result<Bytes> bytes = size > sniffed_size ? read({}) : start;
    if (!bytes) return bytes.error();
    scan_paths(bytes->text(), findings);
    return {};
}

}  // namespace larder::internal

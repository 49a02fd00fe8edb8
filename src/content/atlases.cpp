#include "content/atlases.hpp"

#include "content/scan.hpp"
#include "content/scanners/built_in.hpp"
#include "content/scanners/formats.hpp"
#include "content/unicode.hpp"
#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <array>

namespace larder::internal {
namespace {

constexpr std::uint64_t max_atlas_size = 16U << 20U;

std::string key_in_folder_of(std::string_view sibling, std::string_view name) {
    return std::string{folder_of(sibling)}.append("/").append(name);
}

/// The packer drops a picture's extension, and makes "font_0" the first of the regions called "font".
std::array<std::string, 2> region_names_for(std::string_view picture) {
    std::string_view name = picture.substr(picture.find_last_of("/\\") + 1);
    name.remove_suffix(extension_of(name).size());
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool numbered = last != std::string_view::npos && last + 1 < name.size() && name[last] == '_';
    return {std::string{name}, std::string{numbered ? name.substr(0, last) : name}};
}

}  // namespace

AtlasFiles::AtlasFiles(const FileIndex& index) {
    for (std::uint32_t file = 0; file < index.size(); ++file) {
        const std::string& address = index[file].address;
        if (!is_named_as_atlas(address, index[file].scan_as)) continue;
        by_stem_.emplace(folded_name(key_in_folder_of(address, stem_of(address))), file);
        by_folder_[folder_of(address)].push_back(file);
    }
}

std::optional<std::uint32_t> AtlasFiles::atlas_of_skeleton(std::string_view skeleton, std::string_view stem) const {
    for (std::size_t end = stem.size(); end != std::string_view::npos && end > 0;
         end = stem.find_last_of("-_. ", end - 1)) {
        // Spine's own examples keep premultiplied alpha in a second atlas.
        for (const char* variant : {"", "-pma"}) {
            const auto found = by_stem_.find(folded_name(key_in_folder_of(skeleton, stem.substr(0, end))) + variant);
            if (found != by_stem_.end()) return found->second;
        }
    }
    const auto beside = by_folder_.find(folder_of(skeleton));
    if (beside == by_folder_.end() || beside->second.size() != 1) return {};
    return beside->second[0];
}

AtlasRegions::AtlasRegions(const FileIndex& index) {
    for (std::uint32_t file = 0; file < index.size(); ++file) {
        const ContentFile& atlas = index[file];
        const std::string extension = ascii_lower(extension_of(atlas.address));
        const bool named = is_named_as_atlas(atlas.address, atlas.scan_as);
        if ((!named && extension != ".pack" && extension != ".txt") || atlas.status.size > max_atlas_size) continue;
        const Result<Bytes> bytes = read_source(atlas);
        if (!bytes) continue;
        std::string converted;
        const std::string_view text = as_utf8(bytes->text(), converted);
        if (!named && !is_atlas_text(text)) continue;
        for (const std::string_view region : atlas_text_regions(text)) {
            FileNumbers& holders = by_region_[std::string{file_name_of(region)}];
            if (holders.empty() || holders.back() != file) holders.push_back(file);
            by_folder_and_region_.emplace(key_in_folder_of(atlas.address, file_name_of(region)), file);
        }
    }
}

std::optional<std::uint32_t> AtlasRegions::holding_beside(std::string_view from, std::string_view picture) const {
    for (const std::string& name : region_names_for(picture)) {
        const auto found = by_folder_and_region_.find(key_in_folder_of(from, name));
        if (found != by_folder_and_region_.end()) return found->second;
    }
    return {};
}

std::optional<std::uint32_t> AtlasRegions::only_one_holding(std::string_view picture) const {
    for (const std::string& name : region_names_for(picture)) {
        const auto found = by_region_.find(name);
        if (found != by_region_.end() && found->second.size() == 1) return found->second[0];
    }
    return {};
}

}  // namespace larder::internal

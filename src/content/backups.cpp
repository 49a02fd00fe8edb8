#include "content/backups.hpp"

#include "core/address_parts.hpp"

#include <algorithm>
#include <map>

namespace larder::internal {
namespace {

constexpr std::string_view ldtk_time_shape = "_0000-00-00_00-00-00";

/// Whether `name` ends as LDtk's backup folders do, in "_2026-01-02_10-00-00" and perhaps "_crash".
bool ends_in_ldtk_time(std::string_view name) {
    constexpr std::string_view shape = ldtk_time_shape;
    if (name.ends_with("_crash")) name.remove_suffix(std::string_view{"_crash"}.size());
    const auto fits = [](char wanted, char letter) {
        return wanted == '0' ? letter >= '0' && letter <= '9' : wanted == letter;
    };
    return name.size() >= shape.size() && std::ranges::equal(shape, name.substr(name.size() - shape.size()), fits);
}

/// The pattern for the folder of backups that this project file lies in; empty if it is no backup.
std::string pattern_for_ldtk_backup(std::string_view address) {
    const std::string_view folder = folder_of(address);
    if (!address.ends_with(".ldtk") || !ends_in_ldtk_time(folder)) return {};
    std::string above{folder_of(folder)};
    if (file_name_of(above) == "backups") return above;
    std::string any_time{ldtk_time_shape};
    std::ranges::replace(any_time, '0', '?');
    return above + "/*" + any_time + "*/";
}

/// Empty if the file is not known for a backup by its name.
std::string pattern_for_backup(const FileIndex& index, std::string_view address) {
    const std::string_view name = file_name_of(address);
    const std::string_view extension = extension_of(name);
    const std::string_view original = address.substr(0, address.size() - extension.size());
    if (name.size() > 1 && name.ends_with('~')) return "*~";
    if (name.size() > 2 && name.starts_with('#') && name.ends_with('#')) return "#*#";
    for (const std::string_view ending : {"-autosave.kra", ".backup.ldtk", ".crash.ldtk"}) {
        if (name.ends_with(ending)) return "*" + std::string{ending};
    }
    if (address.find("incrementalSave/") != std::string_view::npos && (extension == ".ma" || extension == ".mb")) {
        return "**/incrementalSave/";
    }
    constexpr std::string_view blend = ".blend";
    const bool older_blend = extension.starts_with(blend) && extension.size() > blend.size() &&
                             extension.find_first_not_of("0123456789", blend.size()) == std::string_view::npos;
    // A game may use these extensions for its own ends, so they count only where they are added to another or replace
    // one.
    const bool bak = extension == ".bak" || extension == ".BAK";
    const bool copy =
        (bak || extension == ".orig" || extension == ".old" || extension == ".backup") && index.find(original);
    const bool sure_bak =
        bak && (!extension_of(original).empty() || index.starting_with(std::string{original} + '.').size() > 1);
    return older_blend || copy || sure_bak ? "*" + std::string{extension} : "";
}

}  // namespace

std::unordered_map<std::uint32_t, std::string> find_backups(const FileIndex& index) {
    std::unordered_map<std::uint32_t, std::string> backups;
    std::map<std::string, FileNumbers> by_pattern;
    for (std::uint32_t file = 0; file < index.size(); ++file) {
        if (backups.contains(file) || index[file].only_in_base) continue;
        const std::string& address = index[file].address;
        if (const std::string for_folder = pattern_for_ldtk_backup(address); !for_folder.empty()) {
            for (const ContentFile& inside : index.starting_with(std::string{folder_of(address)} + '/')) {
                const std::uint32_t number = *index.find(inside.address);
                if (backups.try_emplace(number).second) by_pattern[for_folder].push_back(number);
            }
        } else if (const std::string for_name = pattern_for_backup(index, address); !for_name.empty()) {
            backups.try_emplace(file);
            by_pattern[for_name].push_back(file);
        }
    }
    for (const auto& [pattern, files] : by_pattern) {
        const std::string others =
            files.size() == 1 ? "" : ", with " + std::to_string(files.size() - 1) + " more like it";
        backups[files[0]]
            .append("an editor's backup")
            .append(others)
            .append("; add \"")
            .append(pattern)
            .append("\" to exclude in larder.toml");
    }
    return backups;
}

}  // namespace larder::internal

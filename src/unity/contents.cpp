#include "unity/contents.hpp"

#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "unity/classes.hpp"
#include "unity/field.hpp"

#include <charconv>
#include <set>

namespace larder::internal::unity {
namespace {

constexpr std::string_view shared_suffix = ".sharedassets";

const ObjectEntry* first_of_class(const SerializedFile& file, std::int32_t class_id) {
    const auto found =
        std::ranges::find(file.objects(), class_id, [](const auto& object) { return object.type->class_id; });
    return found == file.objects().end() ? nullptr : &*found;
}

FileName::Home home_of(std::string_view path, const std::string& key) {
    const bool in_a_bundle = path.starts_with("archive:") || key.starts_with("cab-") || key.starts_with("buildplayer-");
    return in_a_bundle ? FileName::Home::other_bundle : FileName::Home::player;
}

/// Unity does not mark the main object. These are classes that come as parts of another, the likeliest last: a model
/// has meshes and materials, a font has a material and a texture, and a texture has sprites.
void put_main_object_first(std::vector<Target>& objects, const std::vector<SerializedFile>& files) {
    constexpr std::int32_t parts[] = {class_ids::animation_clip, class_ids::mesh, class_ids::material,
                                      class_ids::texture, class_ids::sprite};
    const auto rank = [&](Target object) -> std::ptrdiff_t {
        const std::int32_t class_id = files[object.file].find(object.path_id)->type->class_id;
        if (class_id == class_ids::game_object) return -2;
        const auto* part = std::ranges::find(parts, class_id);
        return part == std::end(parts) ? -1 : part - parts;
    };
    const auto main = std::ranges::min_element(objects, {}, rank);
    if (main != objects.end()) std::rotate(objects.begin(), main, main + 1);
}

}  // namespace

std::string_view stem_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.substr(0, name.size() - extension_of(name).size());
}

std::optional<ObjectId> parse_object_id(std::string_view name) {
    if (!name.starts_with('@')) return std::nullopt;
    name.remove_prefix(1);
    ObjectId id{.file = folder_of(name)};
    const std::string_view digits = file_name_of(name);
    const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), id.path_id);
    if (problem != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
    return id;
}

Contents::Contents(const BlockStream& stream, const std::vector<SerializedFile>& own_files)
    : own_count(own_files.size()) {
    name_files(own_files);
    for (std::uint32_t file = 0; file < own_count; ++file) {
        if (const ObjectEntry* object = first_of_class(own_files[file], class_ids::asset_bundle)) {
            read_container(stream, own_files, file, *object);
            break;
        }
    }
    if (assets.empty()) list_scenes_by_file();
    read_scene_preloads(stream, own_files);
    name_assets();
}

void Contents::name_files(const std::vector<SerializedFile>& own_files) {
    const auto add = [&](std::string_view path, bool own) {
        std::string key = entry_key(path);
        const auto [place, added] = by_key_.emplace(key, static_cast<std::uint32_t>(files.size()));
        if (own && !added) fail_damaged("two of its entries have one name");
        if (added) {
            const FileName::Home home = own ? FileName::Home::here : home_of(path, key);
            std::string written{path.substr(path.size() - key.size())};
            files.push_back({std::move(key), std::move(written), home});
        }
        return place->second;
    };
    for (const SerializedFile& file : own_files) file_ids_.push_back({add(file.entry().path, true)});
    for (std::size_t file = 0; file < own_count; ++file) {
        for (const std::string_view path : own_files[file].externals()) file_ids_[file].push_back(add(path, false));
    }
}

void Contents::read_container(const BlockStream& stream, const std::vector<SerializedFile>& own_files,
                              std::uint32_t file, const ObjectEntry& object) {
    const ObjectData data{&own_files[file], &object, stream.read(object.extent)};
    const Field root{data};
    root["m_PreloadTable"].for_each(
        [&](const Field& item) { preload.push_back(target_of(file, item.reference()).value_or(Target{})); });
    if (const auto names = root.find("m_Dependencies")) {
        names->for_each([&](const Field& name) { named_dependencies.emplace_back(name.text()); });
    }
    std::map<std::string_view, std::string_view> scene_files;
    if (const auto hashes = root.find("m_SceneHashes")) {
        hashes->for_each([&](const Field& item) { scene_files.emplace(item["first"].text(), item["second"].text()); });
    }

    std::map<std::string_view, Asset> by_path;
    root["m_Container"].for_each([&](const Field& item) {
        Asset& asset = by_path[item["first"].text()];
        const Field info = item["second"];
        const auto start = static_cast<std::size_t>(info["preloadIndex"].integer());
        const auto count = static_cast<std::size_t>(info["preloadSize"].integer());
        if (count > 0 && fits(start, count, preload.size())) asset.preload.emplace_back(start, start + count);
        const std::optional<Target> target = target_of(file, info["asset"].reference());
        if (target && target->file < own_count && own_files[target->file].find(target->path_id) != nullptr) {
            asset.objects.push_back(*target);
        }
    });

    const std::string& home = files[file].key;
    for (auto& [path, asset] : by_path) {
        asset.path = path;
        asset.is_scene = asset.objects.empty() && home.ends_with(shared_suffix);
        if (asset.is_scene) {
            const auto hashed = scene_files.find(path);
            asset.scene_file = own_file(hashed != scene_files.end() ? entry_key(hashed->second)
                                                                    : "buildplayer-" + ascii_lower(stem_of(path)));
            if (!asset.scene_file && by_path.size() == 1) {
                asset.scene_file = own_file(home.substr(0, home.size() - shared_suffix.size()));
            }
        }
        put_main_object_first(asset.objects, own_files);
        std::ranges::sort(asset.preload);
        assets.push_back(std::move(asset));
    }
}

// The oldest scene bundles have no list, only files that are named after their scenes.
void Contents::list_scenes_by_file() {
    constexpr std::string_view prefix = "buildplayer-";
    for (const auto& [key, file] : by_key_) {
        if (file >= own_count || !key.starts_with(prefix) || key.ends_with(shared_suffix)) continue;
        Asset& scene = assets.emplace_back();
        scene.path = files[file].written.substr(prefix.size()) + ".unity";
        scene.is_scene = true;
        scene.scene_file = file;
    }
}

void Contents::read_scene_preloads(const BlockStream& stream, const std::vector<SerializedFile>& own_files) {
    std::set<std::uint32_t> seen;
    for (Asset& asset : assets) {
        if (!asset.scene_file || !seen.insert(*asset.scene_file).second) continue;
        const std::size_t start = preload.size();
        const std::optional<std::uint32_t> shared = own_file(files[*asset.scene_file].key + std::string{shared_suffix});
        if (const ObjectEntry* object =
                shared ? first_of_class(own_files[*shared], class_ids::preload_data) : nullptr) {
            const ObjectData data{&own_files[*shared], object, stream.read(object->extent)};
            Field{data}["m_Assets"].for_each(
                [&](const Field& item) { preload.push_back(target_of(*shared, item.reference()).value_or(Target{})); });
        }
        asset.preload.emplace_back(start, preload.size());
    }
}

// Addressables lets an asset be called anything, and an address cannot be.
void Contents::name_assets() {
    std::set<std::string> taken;
    const auto claim = [&](Asset& asset, const std::string& name) {
        if (!parse_object_id(name) && taken.insert(name).second) asset.name = name;
    };
    for (Asset& asset : assets) {
        if (is_normal_address(asset.path)) claim(asset, asset.path);
    }
    for (std::size_t index = 0; index < assets.size(); ++index) {
        Asset& asset = assets[index];
        for (const Target object : asset.objects) owners_.emplace_back(object, index);
        if (!asset.name.empty()) continue;
        if (const Result<std::string> normal = normalize_address(asset.path)) claim(asset, *normal);
        if (asset.name.empty() && !asset.objects.empty()) asset.name = id_of(asset.objects[0]);
        for (std::size_t number = index; asset.name.empty(); number += assets.size()) {
            claim(asset, "unnamed-" + std::to_string(number));
        }
    }
    std::ranges::sort(owners_);
}

std::optional<Target> Contents::target_of(std::uint32_t file, Reference reference) const {
    const auto id = static_cast<std::uint64_t>(reference.file_id);
    if (reference.path_id == 0 || id >= file_ids_[file].size()) return std::nullopt;
    return Target{file_ids_[file][static_cast<std::size_t>(id)], reference.path_id};
}

std::optional<std::uint32_t> Contents::own_file(const std::string& key) const {
    const auto found = by_key_.find(key);
    if (found == by_key_.end() || found->second >= own_count) return std::nullopt;
    return found->second;
}

const Asset* Contents::asset_of(Target object) const {
    const auto found = std::ranges::lower_bound(owners_, std::pair{object, std::size_t{0}});
    return found != owners_.end() && found->first == object ? &assets[found->second] : nullptr;
}

std::string Contents::name_of(Target object) const {
    const Asset* asset = asset_of(object);
    return asset != nullptr && asset->objects[0] == object ? asset->name : id_of(object);
}

std::string Contents::id_of(Target object) const {
    return '@' + (own_count > 1 ? files[object.file].written + '/' : "") + std::to_string(object.path_id);
}

std::vector<Target> Contents::preload_of(const Asset& asset) const {
    std::vector<Target> targets;
    std::size_t covered = 0;
    for (const auto& [start, end] : asset.preload) {
        for (covered = std::max(covered, start); covered < end; ++covered) {
            if (preload[covered].path_id != 0) targets.push_back(preload[covered]);
        }
    }
    std::ranges::sort(targets);
    targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
    return targets;
}

ObjectUsers::ObjectUsers(const Contents& contents) : contents_(contents) {
    for (const Asset& asset : contents.assets) {
        for (const Target object : contents.preload_of(asset)) {
            if (object.file < contents.own_count) preloaded_.emplace_back(object, &asset);
        }
    }
    std::ranges::sort(preloaded_);
}

std::vector<const Asset*> ObjectUsers::of(Target object) const {
    std::set<const Asset*> users;
    if (const Asset* own = contents_.asset_of(object)) users.insert(own);
    for (const auto& use : std::ranges::equal_range(preloaded_, object, {}, &std::pair<Target, const Asset*>::first)) {
        users.insert(use.second);
    }
    // A scene's preload list leaves out what lies in its own two files.
    const std::string& home = contents_.files[object.file].key;
    for (const Asset& asset : contents_.assets) {
        if (!asset.is_scene) break;
        if (!asset.scene_file) continue;
        const std::string& scene = contents_.files[*asset.scene_file].key;
        if (home == scene || home == scene + std::string{shared_suffix}) users.insert(&asset);
    }
    return {users.begin(), users.end()};
}

}  // namespace larder::internal::unity

#pragma once

#include <larder/core/bytes.hpp>

#include "unity/walker.hpp"

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

/// An object, by its file's place in `Contents::files`.
struct Target {
    std::uint32_t file = 0;
    std::int64_t path_id = 0;

    auto operator<=>(const Target&) const = default;
};

/// A serialized file that a bundle holds or refers to.
struct FileName {
    enum class Home : std::uint8_t { here, other_bundle, player };

    std::string key;      ///< By `entry_key`.
    std::string written;  ///< The same in its own letter case.
    Home home = Home::here;
};

/// A path that a bundle lists.
struct Asset {
    std::string path;
    std::string name;  ///< What follows the `#` in its address.

    /// The main object, then the sub-assets. None for a scene, or for what only the editor can load.
    std::vector<Target> objects;

    bool is_scene = false;
    std::optional<std::uint32_t> scene_file;

    /// Ranges of `Contents::preload`: the objects that Unity loads with it.
    std::vector<std::pair<std::size_t, std::size_t>> preload;
};

/// What a bundle lists and refers to. It stays valid after the bundle closes. Immutable.
struct Contents {
    Contents(const BlockStream& stream, const std::vector<SerializedFile>& own_files);

    /// Where a reference that is written in one of the bundle's own files leads. Empty if it is null or impossible.
    std::optional<Target> target_of(std::uint32_t file, Reference reference) const;

    /// One of the bundle's own files, by `entry_key`.
    std::optional<std::uint32_t> own_file(const std::string& key) const;

    /// The asset that an object is the main object or a sub-asset of, or null.
    const Asset* asset_of(Target object) const;

    /// What follows the `#` in an object's address.
    std::string name_of(Target object) const;

    /// What follows the `#` in the address that names an object by its path id.
    std::string id_of(Target object) const;

    /// The objects that Unity loads with an asset, sorted, each once.
    std::vector<Target> preload_of(const Asset& asset) const;

    std::vector<FileName> files;  ///< The bundle's own come first, in order.
    std::size_t own_count = 0;
    std::vector<Asset> assets;  ///< By path.
    std::vector<Target> preload;
    std::vector<std::string> named_dependencies;  ///< What the bundle itself calls them. Often incomplete.

private:
    void name_files(const std::vector<SerializedFile>& own_files);
    void read_container(const BlockStream& stream, const std::vector<SerializedFile>& own_files, std::uint32_t file,
                        const ObjectEntry& object);
    void list_scenes_by_file();
    void read_scene_preloads(const BlockStream& stream, const std::vector<SerializedFile>& own_files);
    void name_assets();

    std::map<std::string, std::uint32_t> by_key_;
    std::vector<std::vector<std::uint32_t>> file_ids_;    ///< For each own file, where each of its file ids leads.
    std::vector<std::pair<Target, std::size_t>> owners_;  ///< Sorted; each object with its place in `assets`.
};

/// Tells which assets bring an object into their bundle.
class ObjectUsers {
public:
    explicit ObjectUsers(const Contents& contents);

    std::vector<const Asset*> of(Target object) const;

private:
    const Contents& contents_;
    std::vector<std::pair<Target, const Asset*>> preloaded_;  ///< Sorted.
};

/// The parts of what `Contents::id_of` gives.
struct ObjectId {
    std::string_view file;  ///< Empty if none is named.
    std::int64_t path_id = 0;
};

/// Empty if `name` has another form.
std::optional<ObjectId> parse_object_id(std::string_view name);

/// "hero" for "art/hero.png".
std::string_view stem_of(std::string_view path);

}  // namespace larder::internal::unity

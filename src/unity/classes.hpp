#pragma once

#include <cstdint>
#include <string>

// What is known of Unity's classes without a type tree.
namespace larder::internal::unity {

namespace class_ids {
constexpr std::int32_t game_object = 1;
constexpr std::int32_t transform = 4;
constexpr std::int32_t material = 21;
constexpr std::int32_t texture = 28;
constexpr std::int32_t occlusion_settings = 29;
constexpr std::int32_t mesh = 43;
constexpr std::int32_t shader = 48;
constexpr std::int32_t text_asset = 49;
constexpr std::int32_t animation_clip = 74;
constexpr std::int32_t audio_clip = 83;
constexpr std::int32_t cubemap = 89;
constexpr std::int32_t render_settings = 104;
constexpr std::int32_t behaviour = 114;
constexpr std::int32_t script = 115;
constexpr std::int32_t texture_3d = 117;
constexpr std::int32_t font = 128;
constexpr std::int32_t asset_bundle = 142;
constexpr std::int32_t preload_data = 150;
constexpr std::int32_t lightmap_settings = 157;
constexpr std::int32_t texture_array = 187;
constexpr std::int32_t cubemap_array = 188;
constexpr std::int32_t navmesh_settings = 196;
constexpr std::int32_t sprite = 213;
constexpr std::int32_t rect_transform = 224;
constexpr std::int32_t light_probes = 258;
constexpr std::int32_t manifest = 290;
constexpr std::int32_t video_clip = 329;
}  // namespace class_ids

/// Such as "Texture2D", or "Class1234" for one that is not known.
std::string class_name_of(std::int32_t class_id);

/// Whether each scene has one object of the class, apart from its GameObjects.
constexpr bool is_scene_settings(std::int32_t class_id) {
    return class_id == class_ids::render_settings || class_id == class_ids::lightmap_settings ||
           class_id == class_ids::navmesh_settings || class_id == class_ids::occlusion_settings;
}

/// Whether it is known to be a kind of asset, whose first field is its name.
bool is_named_class(std::int32_t class_id);

}  // namespace larder::internal::unity

#include "unity/origin.hpp"

#include "unity/classes.hpp"
#include "unity/field.hpp"

namespace larder::internal::unity {
namespace {

// clang-format off
/// Before Unity 5.5 a shader has its file's name.
constexpr std::string_view built_in_shader_prefixes[] = {
    "Alpha-", "AlphaTest-", "Hidden/BlitCopy", "Hidden/CubeBl", "Hidden/CubeCopy", "Hidden/Internal", "Hidden/Nature/",
    "Hidden/TerrainEngine/", "Hidden/VideoDecode", "Illumin-", "Legacy Shaders/", "Mobile-", "Mobile/", "Nature/",
    "Normal-", "Particle ", "Particles/", "Reflect-", "Skybox-", "Skybox/", "UI/Unlit/", "UI/Lit/", "VR/Spatial"};

constexpr std::string_view built_in_shaders[] = {
    "Autodesk Interactive", "FX/Flare", "GUI/Text Shader", "Sprites-Default", "Sprites-Diffuse", "Sprites/Default",
    "Sprites/Diffuse", "Sprites/Mask", "Standard", "Standard (Roughness setup)", "Standard (Specular setup)",
    "StandardSpecular", "UI-Default", "UI/Default", "UI/Default Font", "UI/DefaultETC1", "Unlit-Alpha",
    "Unlit-AlphaTest", "Unlit-Color", "Unlit-Normal", "Unlit/Color", "Unlit/Texture", "Unlit/Transparent",
    "Unlit/Transparent Cutout"};

constexpr std::string_view built_in_materials[] = {
    "Default UI Material", "Default-Diffuse", "Default-Line", "Default-Material", "Default-Particle",
    "Default-ParticleSystem", "Default-Skybox", "Default-Terrain-Diffuse", "Default-Terrain-Specular",
    "Default-Terrain-Standard", "SpatialMappingOcclusion", "SpatialMappingWireframe", "Sprites-Default",
    "Sprites-Mask"};

constexpr std::string_view built_in_pictures[] = {
    "Background", "Checkmark", "Default-Checker", "Default-Checker-Gray", "Default-Particle", "Default-ParticleSystem",
    "DropdownArrow", "InputFieldBackground", "Knob", "UIMask", "UISprite"};
// clang-format on

/// A project may well have a "Background" of its own, but hardly one as small as Unity's.
bool is_tiny_picture(const ObjectData& data) {
    constexpr double widest = 64;
    if (data.entry->type->tree() == nullptr) return false;
    const Field root{data};
    if (const std::optional<Field> rectangle = root.find("m_Rect")) return (*rectangle)["width"].real() <= widest;
    const std::optional<Field> width = root.find("m_Width");
    return width && static_cast<double>(width->integer()) <= widest;
}

bool is_built_in(const ObjectData& data, std::string_view name) {
    const auto among = [&](const auto& names) { return std::ranges::count(names, name) > 0; };
    switch (data.entry->type->class_id) {
        case class_ids::shader:
            return among(built_in_shaders) ||
                   std::ranges::any_of(built_in_shader_prefixes, [&](auto prefix) { return name.starts_with(prefix); });
        case class_ids::material:
            return among(built_in_materials);
        case class_ids::texture:
        case class_ids::sprite:
            return among(built_in_pictures) && (name.starts_with("Default-") || is_tiny_picture(data));
        default:
            return false;
    }
}

bool is_baked(std::int32_t class_id, std::string_view name) {
    if (class_id == class_ids::light_probes) return true;
    if (class_id == class_ids::mesh) return name.starts_with("Combined Mesh (root:");
    if (class_id != class_ids::cubemap && class_id != class_ids::texture) return false;
    return name.empty() || name.starts_with("ReflectionProbe-") || name.starts_with("Lightmap-");
}

}  // namespace

Origin origin_of(const Bundle& bundle, Object object, const ObjectData& data, std::string_view name) {
    const Contents& contents = bundle.contents();
    if (contents.asset_of(object.target()) != nullptr) return Origin::project;
    if (is_built_in(data, name)) return Origin::built_in;
    if (contents.assets.empty() || !contents.assets[0].is_scene) return Origin::project;
    const bool in_the_scene_itself = !contents.files[object.file].key.ends_with(".sharedassets");
    return in_the_scene_itself || is_baked(object.class_id(), name) ? Origin::scene : Origin::project;
}

}  // namespace larder::internal::unity

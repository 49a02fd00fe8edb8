#include "unity/classes.hpp"

#include <algorithm>
#include <span>
#include <string_view>

namespace larder::internal::unity {
namespace {

struct KnownClass {
    std::int32_t id;
    std::string_view name;
};

// clang-format off
constexpr KnownClass named_classes[] = {
    {21, "Material"}, {28, "Texture2D"}, {43, "Mesh"}, {48, "Shader"}, {49, "TextAsset"}, {62, "PhysicsMaterial2D"},
    {72, "ComputeShader"}, {74, "AnimationClip"}, {83, "AudioClip"}, {84, "RenderTexture"}, {86, "CustomRenderTexture"},
    {89, "Cubemap"}, {90, "Avatar"}, {91, "AnimatorController"}, {115, "MonoScript"}, {117, "Texture3D"},
    {121, "Flare"}, {128, "Font"}, {134, "PhysicMaterial"}, {142, "AssetBundle"}, {150, "PreloadData"},
    {152, "MovieTexture"}, {156, "TerrainData"}, {171, "SparseTexture"}, {184, "SubstanceArchive"},
    {185, "ProceduralMaterial"}, {186, "ProceduralTexture"}, {187, "Texture2DArray"}, {188, "CubemapArray"},
    {200, "ShaderVariantCollection"}, {213, "Sprite"}, {221, "AnimatorOverrideController"}, {226, "BillboardAsset"},
    {228, "SpeedTreeWindAsset"}, {238, "NavMeshData"}, {240, "AudioMixer"}, {241, "AudioMixerController"},
    {243, "AudioMixerGroupController"}, {245, "AudioMixerSnapshotController"}, {258, "LightProbes"},
    {272, "AudioMixerSnapshot"}, {273, "AudioMixerGroup"}, {290, "AssetBundleManifest"}, {319, "AvatarMask"},
    {329, "VideoClip"}, {363, "OcclusionCullingData"}, {687078895, "SpriteAtlas"}, {850595691, "LightingSettings"},
    {1953259897, "TerrainLayer"}, {2058629509, "VisualEffectAsset"},
};

constexpr KnownClass other_classes[] = {
    {1, "GameObject"}, {4, "Transform"}, {20, "Camera"}, {23, "MeshRenderer"}, {29, "OcclusionCullingSettings"},
    {33, "MeshFilter"}, {41, "OcclusionPortal"}, {45, "Skybox"}, {50, "Rigidbody2D"}, {54, "Rigidbody"},
    {58, "CircleCollider2D"}, {59, "HingeJoint"}, {60, "PolygonCollider2D"}, {61, "BoxCollider2D"},
    {64, "MeshCollider"}, {65, "BoxCollider"}, {66, "CompositeCollider2D"}, {68, "EdgeCollider2D"},
    {70, "CapsuleCollider2D"}, {75, "ConstantForce"}, {81, "AudioListener"}, {82, "AudioSource"}, {92, "GUILayer"},
    {95, "Animator"}, {96, "TrailRenderer"}, {102, "TextMesh"}, {104, "RenderSettings"}, {108, "Light"},
    {111, "Animation"}, {114, "MonoBehaviour"}, {119, "Projector"}, {120, "LineRenderer"}, {122, "Halo"},
    {123, "LensFlare"}, {124, "FlareLayer"}, {131, "GUITexture"}, {132, "GUIText"}, {135, "SphereCollider"},
    {136, "CapsuleCollider"}, {137, "SkinnedMeshRenderer"}, {138, "FixedJoint"}, {143, "CharacterController"},
    {144, "CharacterJoint"}, {145, "SpringJoint"}, {146, "WheelCollider"}, {153, "ConfigurableJoint"},
    {154, "TerrainCollider"}, {157, "LightmapSettings"}, {164, "AudioReverbFilter"}, {165, "AudioHighPassFilter"},
    {166, "AudioChorusFilter"}, {167, "AudioReverbZone"}, {168, "AudioEchoFilter"}, {169, "AudioLowPassFilter"},
    {170, "AudioDistortionFilter"}, {182, "WindZone"}, {183, "Cloth"}, {191, "OffMeshLink"}, {192, "OcclusionArea"},
    {193, "Tree"}, {195, "NavMeshAgent"}, {196, "NavMeshSettings"}, {198, "ParticleSystem"},
    {199, "ParticleSystemRenderer"}, {205, "LODGroup"}, {208, "NavMeshObstacle"}, {210, "SortingGroup"},
    {212, "SpriteRenderer"}, {215, "ReflectionProbe"}, {218, "Terrain"}, {220, "LightProbeGroup"},
    {222, "CanvasRenderer"}, {223, "Canvas"}, {224, "RectTransform"}, {225, "CanvasGroup"}, {227, "BillboardRenderer"},
    {231, "SpringJoint2D"}, {232, "DistanceJoint2D"}, {233, "HingeJoint2D"}, {234, "SliderJoint2D"},
    {235, "WheelJoint2D"}, {247, "ConstantForce2D"}, {249, "AreaEffector2D"}, {250, "PointEffector2D"},
    {251, "PlatformEffector2D"}, {252, "SurfaceEffector2D"}, {253, "BuoyancyEffector2D"}, {254, "RelativeJoint2D"},
    {255, "FixedJoint2D"}, {256, "FrictionJoint2D"}, {257, "TargetJoint2D"}, {259, "LightProbeProxyVolume"},
    {320, "PlayableDirector"}, {328, "VideoPlayer"}, {330, "ParticleSystemForceField"}, {331, "SpriteMask"},
    {19719996, "TilemapCollider2D"}, {156049354, "Grid"}, {483693784, "TilemapRenderer"}, {1839735485, "Tilemap"},
    {2083052967, "VisualEffect"},
};
// clang-format on

const KnownClass* find_class(std::span<const KnownClass> sorted, std::int32_t class_id) {
    const auto found = std::ranges::lower_bound(sorted, class_id, {}, &KnownClass::id);
    return found != sorted.end() && found->id == class_id ? &*found : nullptr;
}

}  // namespace

std::string class_name_of(std::int32_t class_id) {
    const KnownClass* known = find_class(named_classes, class_id);
    if (known == nullptr) known = find_class(other_classes, class_id);
    return known != nullptr ? std::string{known->name} : "Class" + std::to_string(class_id);
}

bool is_named_class(std::int32_t class_id) {
    return find_class(named_classes, class_id) != nullptr;
}

}  // namespace larder::internal::unity

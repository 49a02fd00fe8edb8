#include "unity/type_tree.hpp"

#include <larder/core/type_id.hpp>

#include "unity/classes.hpp"

namespace larder::internal::unity {
namespace {

constexpr std::uint8_t array_flag = 1;
constexpr std::uint8_t registry_flag = 4;
constexpr std::uint32_t align_flag = 0x4000;
constexpr std::uint32_t common_name_flag = 0x80000000;
constexpr std::size_t longest_field_name = 1024;

/// The names that every editor knows by their offset here. A `|` stands for the terminator.
constexpr std::string_view common_names =
    "AABB|AnimationClip|AnimationCurve|AnimationState|Array|Base|BitField|bitset|bool|char|ColorRGBA|Component|data|"
    "deque|double|dynamic_array|FastPropertyName|first|float|Font|GameObject|Generic Mono|GradientNEW|GUID|GUIStyle|"
    "int|list|long long|map|Matrix4x4f|MdFour|MonoBehaviour|MonoScript|m_ByteSize|m_Curve|m_EditorClassIdentifier|"
    "m_EditorHideFlags|m_Enabled|m_ExtensionPtr|m_GameObject|m_Index|m_IsArray|m_IsStatic|m_MetaFlag|m_Name|"
    "m_ObjectHideFlags|m_PrefabInternal|m_PrefabParentObject|m_Script|m_StaticEditorFlags|m_Type|m_Version|Object|"
    "pair|PPtr<Component>|PPtr<GameObject>|PPtr<Material>|PPtr<MonoBehaviour>|PPtr<MonoScript>|PPtr<Object>|"
    "PPtr<Prefab>|PPtr<Sprite>|PPtr<TextAsset>|PPtr<Texture>|PPtr<Texture2D>|PPtr<Transform>|Prefab|Quaternionf|"
    "Rectf|RectInt|RectOffset|second|set|short|size|SInt16|SInt32|SInt64|SInt8|staticvector|string|TextAsset|"
    "TextMesh|Texture|Texture2D|Transform|TypelessData|UInt16|UInt32|UInt64|UInt8|unsigned int|unsigned long long|"
    "unsigned short|vector|Vector2f|Vector3f|Vector4f|m_ScriptingClassIdentifier|Gradient|Type*|int2_storage|"
    "int3_storage|BoundsInt|m_CorrespondingSourceObject|m_PrefabInstance|m_PrefabAsset|FileSize|Hash128|"
    "RenderingLayerMask|fixed_array|EntityId|LoadableObjectId|LoadableSceneId|";
static_assert(common_names.find("m_Name") == 427 && common_names.find("EntityId") == 1200);

// An outline is pairs of a type and a name, with a node's children between `{` and `}`.
constexpr std::string_view text_asset_outline = "TextAsset Base { string m_Name string m_Script string m_PathName }";
constexpr std::string_view preload_data_outline =
    "PreloadData Base { string m_Name vector m_Assets { PPtr<Object> data } }";
constexpr std::string_view asset_bundle_outline =
    "AssetBundle Base { string m_Name vector m_PreloadTable { PPtr<Object> data } "
    "vector m_Container { pair data { string first "
    "AssetInfo second { int preloadIndex int preloadSize PPtr<Object> asset } } } "
    "AssetInfo m_MainAsset { int preloadIndex int preloadSize PPtr<Object> asset } "
    "int m_RuntimeCompatibility string m_AssetBundleName vector m_Dependencies { string data } "
    "bool m_IsStreamedSceneAssetBundle int m_ExplicitDataLayout int m_PathFlags "
    "vector m_SceneHashes { pair data { string first string second } } }";
constexpr std::string_view manifest_outline =
    "AssetBundleManifest Base { string m_Name vector AssetBundleNames { pair data { int first string second } } "
    "vector AssetBundlesWithVariant { int data } vector AssetBundleInfos { pair data { int first "
    "AssetBundleInfo second { Hash128 AssetBundleHash vector AssetBundleDependencies { int data } } } } }";

NodeKind primitive_kind(std::string_view type, std::int32_t size) {
    if (size != 1 && size != 2 && size != 4 && size != 8) return NodeKind::opaque;
    if (size >= 4 && (type == "float" || type == "double")) return NodeKind::real;
    if (type == "bool") return NodeKind::boolean;
    const bool is_unsigned = type.starts_with("UInt") || type.starts_with("unsigned") || type == "char" ||
                             type == "FileSize" || type == "Type*";
    return is_unsigned ? NodeKind::unsigned_integer : NodeKind::signed_integer;
}

/// What a node's children are, as far as its kind depends on it.
struct Children {
    explicit Children(const Node& parent) {
        for (const Node& child : parent) {
            ++count;
            integers += child.is_integer() ? 1 : 0;
            texts += child.kind == NodeKind::text ? 1 : 0;
            flat_size += child.aligned ? Node::not_flat : child.flat_size;
            before_last = std::exchange(last, &child);
        }
    }

    std::size_t count = 0;
    std::size_t integers = 0;
    std::size_t texts = 0;
    std::uint64_t flat_size = 0;
    const Node* last = nullptr;
    const Node* before_last = nullptr;
};

bool is_managed_object(const Node& node, const Children& children) {
    if (node.type != "ReferencedObject" || children.count < 2 || children.last->span != 1) return false;
    const Children type_name{*children.before_last};
    return type_name.count == 3 && type_name.texts == 3;
}

NodeKind parent_kind(const Node& node, std::uint8_t flags, const Children& children) {
    if ((flags & array_flag) != 0) {
        if (children.count != 2) fail_damaged("a type tree has an array with no element type");
        const Node& element = node.second();
        const bool of_bytes = element.kind == NodeKind::unsigned_integer && element.flat_size == 1 && !element.aligned;
        return of_bytes ? NodeKind::bytes : NodeKind::array;
    }
    const Node& first = node.first();
    if (children.count == 1 && first.type == "Array" &&
        (first.kind == NodeKind::bytes || first.kind == NodeKind::array)) {
        return node.type == "string" && first.kind == NodeKind::bytes ? NodeKind::text : NodeKind::wrapper;
    }
    if (children.count == 2 && children.integers == 2 && node.type.starts_with("PPtr<")) return NodeKind::reference;
    if (children.count == 3 && children.integers == 2 && children.texts == 1 &&
        (node.type == "StreamingInfo" || node.type == "StreamedResource")) {
        return NodeKind::stream;
    }
    if ((flags & registry_flag) != 0 || node.type == "ManagedReferencesRegistry") return NodeKind::registry;
    return is_managed_object(node, children) ? NodeKind::managed_object : NodeKind::structure;
}

}  // namespace

const Node* Node::child(std::string_view child_name) const {
    for (const Node& candidate : *this) {
        if (candidate.name == child_name) return &candidate;
    }
    return nullptr;
}

TypeTree::TypeTree(Cursor& cursor, std::uint32_t file_version) {
    const std::size_t row_size = file_version >= 19 ? 32 : 24;
    const std::size_t count = cursor.count(row_size);
    const std::size_t names_size = cursor.count(1);
    Cursor table = cursor;
    cursor.take(count * row_size);
    const std::string_view own_names = as_text(cursor.take(names_size));

    nodes_.resize(count);
    std::vector<Row> rows(count);
    for (std::size_t index = 0; index < count; ++index) {
        table.take(2);
        rows[index].depth = table.read<std::uint8_t>();
        rows[index].flags = table.read<std::uint8_t>();
        nodes_[index].type = name_at(table.read<std::uint32_t>(), own_names);
        nodes_[index].name = name_at(table.read<std::uint32_t>(), own_names);
        rows[index].byte_size = table.read<std::int32_t>();
        table.take(4);
        nodes_[index].aligned = (table.read<std::uint32_t>() & align_flag) != 0;
        table.take(row_size - 24);
    }
    link(rows);
}

TypeTree::TypeTree(std::string_view outline) : open_ended_(true) {
    std::vector<Row> rows;
    const auto add = [&](int depth, std::string_view type, std::string_view name, std::int32_t size) {
        const bool array = type == "Array";
        nodes_.push_back({.type = type, .name = name, .aligned = array || type == "bool"});
        rows.push_back({static_cast<std::uint8_t>(depth), array ? array_flag : std::uint8_t{0}, size});
    };
    const auto next_word = [&] {
        const std::string_view word = outline.substr(0, outline.find(' '));
        outline.remove_prefix(std::min(outline.size(), word.size() + 1));
        return word;
    };
    std::vector<int> depths{0};
    while (!outline.empty()) {
        const std::string_view type = next_word();
        if (type == "{") {
            depths.push_back(depths.back() + (nodes_.back().name == "size" ? 2 : 1));
        } else if (type == "}") {
            depths.pop_back();
        } else {
            const int depth = depths.back();
            add(depth, type, next_word(), type == "bool" ? 1 : type == "Hash128" ? 16 : 4);
            if (type == "string" || type == "vector") {
                add(depth + 1, "Array", "Array", -1);
                add(depth + 2, "int", "size", 4);
            }
            if (type == "string") add(depth + 2, "char", "data", 1);
            if (type == "PPtr<Object>") {
                add(depth + 1, "int", "m_FileID", 4);
                add(depth + 1, "SInt64", "m_PathID", 8);
            }
        }
    }
    link(rows);
}

const TypeTree* TypeTree::built_in(std::int32_t class_id) {
    static const std::array<std::pair<std::int32_t, TypeTree>, 4> trees{{
        {class_ids::text_asset, TypeTree{text_asset_outline}},
        {class_ids::preload_data, TypeTree{preload_data_outline}},
        {class_ids::asset_bundle, TypeTree{asset_bundle_outline}},
        {class_ids::manifest, TypeTree{manifest_outline}},
    }};
    for (const auto& [id, tree] : trees) {
        if (id == class_id) return &tree;
    }
    return nullptr;
}

std::string_view TypeTree::name_at(std::uint32_t offset, std::string_view own_names) {
    if ((offset & common_name_flag) != 0) {
        offset &= ~common_name_flag;
        // Newer editors append to the table. The layout does not depend on the name.
        if (offset >= common_names.size()) return made_up_names_.emplace_front("unknown_" + std::to_string(offset));
        return common_names.substr(offset, common_names.find('|', offset) - offset);
    }
    const std::string_view rest = own_names.substr(std::min<std::size_t>(offset, own_names.size()), longest_field_name);
    const std::size_t length = rest.find('\0');
    if (length == std::string_view::npos) fail_damaged("a type tree has a field with no name");
    return rest.substr(0, length);
}

void TypeTree::link(const std::vector<Row>& rows) {
    for (std::size_t index = rows.size(); index-- > 0;) {
        const Row& row = rows[index];
        if (index == 0 ? row.depth != 0 : row.depth == 0 || row.depth > rows[index - 1].depth + 1) {
            fail_damaged("the fields of a type tree do not nest");
        }
        Node& node = nodes_[index];
        while (index + node.span < rows.size() && rows[index + node.span].depth > row.depth) {
            node.span += node.next()->span;
        }
        if (node.span == 1) {
            node.flat_size = static_cast<std::uint32_t>(std::max(row.byte_size, 0));
            if (index > 0 && node.flat_size > 0) node.kind = primitive_kind(node.type, row.byte_size);
            continue;
        }
        const Children children{node};
        if (index > 0) node.kind = parent_kind(node, row.flags, children);
        if (node.kind == NodeKind::structure && children.flat_size < Node::not_flat) {
            node.flat_size = static_cast<std::uint32_t>(children.flat_size);
        }
    }
}

std::uint64_t TypeTree::shape_hash() const {
    std::uint64_t hash = 0;
    for (const Node& node : nodes_) hash = (hash + node.span) * 0x9e3779b97f4a7c15U ^ detail::hash_name(node.name);
    return hash;
}

}  // namespace larder::internal::unity

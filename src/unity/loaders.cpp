#include <larder/assets.hpp>
#include <larder/scene/scene.hpp>
#include <larder/unity/loaders.hpp>

#include "unity/field.hpp"
#include "unity/hierarchy.hpp"
#include "unity/json.hpp"
#include "unity/source.hpp"

namespace larder {
namespace internal::unity {
namespace {

std::int32_t integer_or(const Field& object, std::string_view name, std::int32_t otherwise) {
    const std::optional<Field> field = object.find(name);
    return field ? static_cast<std::int32_t>(field->integer()) : otherwise;
}

/// An object up to its inline payload, which the context already holds and need not be decompressed again.
ObjectData fields_before_payload(const Found& found) {
    const Payload payload = found.payload();
    const Extent whole = found.object->entry->extent;
    const bool inline_payload = payload.path.empty() && payload.extent.offset > whole.offset;
    const Extent start = inline_payload ? whole.part(0, payload.extent.offset - whole.offset) : whole;
    return {&found.bundle->files()[found.object->file], found.object->entry, found.bundle->stream().read(start)};
}

/// The build's own spelling of the address, which a wrapper may have changed.
std::string_view address_in_build(const DecodeContext& context) {
    return context.info().origin_address.empty() ? context.address() : context.info().origin_address;
}

/// What a wrapper puts before the build's addresses, and so what references need before theirs.
std::string_view prefix_of_mount(const DecodeContext& context) {
    const std::string_view mounted = context.address();
    const std::string_view own = address_in_build(context);
    return mounted.ends_with(own) ? mounted.substr(0, mounted.size() - own.size()) : std::string_view{};
}

UnityObject decode_object(Build& build, const Found& found, DecodeContext& context) {
    if (!found.object)
        fail(ErrorCode::wrong_type, found.asset->is_scene ? "it is a scene, not one object" : "it has no object");
    JsonReader reader{build, found.index, *found.bundle, prefix_of_mount(context)};
    UnityObject object{.class_name = found.object->entry->type->class_name(),
                       .name = found.bundle->name_of(*found.object),
                       .fields = reader.read(*found.object, found.bundle->read(*found.object))};
    context.set_cost(reader.cost());
    return object;
}

UnityTexture decode_texture(Build& /*build*/, const Found& found, DecodeContext& context) {
    const ObjectData data = fields_before_payload(found);
    const Field root{data};
    UnityTexture texture{.name = std::string{root["m_Name"].text()},
                         .format = integer_or(root, "m_TextureFormat", 0),
                         .width = integer_or(root, "m_Width", 0),
                         .height = integer_or(root, "m_Height", 0),
                         .mip_count = integer_or(root, "m_MipCount", 1),
                         .pixels = context.bytes()};
    if (texture.width < 0 || texture.height < 0) fail_damaged("the texture has a negative size");
    // Before Unity 5.2 a texture has either every level or one.
    if (integer_or(root, "m_MipMap", 0) != 0) {
        const auto longer_side = static_cast<std::uint32_t>(std::max(texture.width, texture.height));
        texture.mip_count = 32 - std::countl_zero(longer_side | 1U);
    }
    return texture;
}

UnityAudioClip decode_audio_clip(Build& /*build*/, const Found& found, DecodeContext& context) {
    const ObjectData data = found.bundle->read(*found.object);
    const Field root{data};
    const std::optional<Field> length = root.find("m_Length");
    return {.name = std::string{root["m_Name"].text()},
            .format = integer_or(root, "m_CompressionFormat", 0),
            .channels = integer_or(root, "m_Channels", 0),
            .frequency = integer_or(root, "m_Frequency", 0),
            .seconds = length ? static_cast<float>(length->real()) : 0,
            .payload = context.bytes()};
}

template <class Made, Document (*WriteDocument)(Build&, const Found&, std::string_view)>
Made decode_document(Build& build, const Found& found, DecodeContext& context) {
    Document document = WriteDocument(build, found, prefix_of_mount(context));
    context.set_cost(document.cost);
    return value_of(Made::from_json(std::move(document.json), &context));
}

/// Lets `decode` run on what the context's address names.
template <class Decoded>
auto from_build(Decoded (*decode)(Build&, const Found&, DecodeContext&)) {
    return [decode](DecodeContext& context) {
        return attempt([&] {
            BuildSource* origin = BuildSource::behind(context.source(), context.address());
            if (origin == nullptr) {
                fail(ErrorCode::invalid_argument,
                     "the source \"" + context.source().name() +
                         "\" has the type of a Unity source and is not one; a wrapper must pass on the origin and "
                         "origin_address that the wrapped source's find gives");
            }
            Build& build = origin->build();
            return decode(build, look_up(build, address_in_build(context), type_id<Decoded>()), context);
        });
    };
}

}  // namespace
}  // namespace internal::unity

void add_unity_loaders(Assets& assets) {
    using namespace internal::unity;
    const LoaderOptions unity_only{.source = type_id<UnitySource>()};
    assets.add_loader<UnityObject>("**", from_build(decode_object), unity_only);
    assets.add_loader<UnityTexture>("**", from_build(decode_texture), unity_only);
    assets.add_loader<UnityAudioClip>("**", from_build(decode_audio_clip), unity_only);
    assets.add_loader<Prefab>("**", from_build(decode_document<Prefab, prefab_document>), unity_only);
    assets.add_loader<Scene>("**", from_build(decode_document<Scene, scene_document>), unity_only);
}

}  // namespace larder

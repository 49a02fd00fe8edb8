#include "unity/bundle.hpp"

#include "core/address_parts.hpp"
#include "unity/classes.hpp"
#include "unity/field.hpp"
#include "unity/letter_case.hpp"

namespace larder::internal::unity {
namespace {

/// The fields in which a class keeps its payload: inline, and streamed.
struct PayloadFields {
    std::int32_t class_id;
    std::string_view inline_field;
    std::string_view streamed_field;
};

constexpr PayloadFields payload_fields[] = {
    {class_ids::text_asset, "m_Script", ""},
    {class_ids::texture, "image data", "m_StreamData"},
    {class_ids::cubemap, "image data", "m_StreamData"},
    {class_ids::texture_3d, "image data", "m_StreamData"},
    {class_ids::texture_array, "image data", "m_StreamData"},
    {class_ids::cubemap_array, "image data", "m_StreamData"},
    {class_ids::audio_clip, "m_AudioData", "m_Resource"},
    {class_ids::video_clip, "", "m_ExternalResources"},
    {class_ids::font, "m_FontData", ""},
};

Payload locate_payload(const ObjectData& data, const PayloadFields& fields) {
    const Field root{data};
    const std::optional<Field> inline_field = root.find(fields.inline_field);
    if (inline_field && inline_field->extent().size > 0) return {inline_field->extent(), {}};
    const std::optional<Field> streamed_field = root.find(fields.streamed_field);
    if (!streamed_field) return {inline_field ? Extent{} : data.entry->extent, {}};
    const StreamedData streamed = streamed_field->streamed();
    return streamed.size == 0 || streamed.path.empty() ? Payload{} : as_payload(streamed);
}

std::string name_without_tree(const ObjectData& data) {
    constexpr std::size_t fields_before_a_behaviours_name = 28;
    const bool is_behaviour = data.entry->type->class_id == class_ids::behaviour;
    return std::string{data.cursor_at(is_behaviour ? fields_before_a_behaviours_name : 0).counted_text()};
}

std::string name_through_tree(const ObjectData& data) {
    const Field root{data};
    std::string_view name = root["m_Name"].text();
    if (name.empty() && data.entry->type->class_id == class_ids::shader) {
        if (const std::optional<Field> parsed = root.find("m_ParsedForm")) name = (*parsed)["m_Name"].text();
    }
    return std::string{name};
}

}  // namespace

Bundle::Bundle(std::string name, const Bytes& file, const Memory& memory)
    : name_(std::move(name)), archive_(file, memory) {
    for (const Entry& entry : archive_.entries()) {
        if (entry.serialized) files_.emplace_back(archive_, entry);
    }
    contents_ = std::make_shared<Contents>(stream(), files_);
}

std::optional<Object> Bundle::find(Target target) const {
    const ObjectEntry* entry = target.file < files_.size() ? files_[target.file].find(target.path_id) : nullptr;
    if (entry == nullptr) return std::nullopt;
    return Object{target.file, entry};
}

std::vector<Object> Bundle::objects() const {
    std::vector<Object> all;
    for (std::uint32_t file = 0; file < files_.size(); ++file) {
        for (const ObjectEntry& entry : files_[file].objects()) all.push_back({file, &entry});
    }
    std::ranges::sort(all, {}, [](Object object) { return std::pair{object.entry->extent.offset, object.target()}; });
    return all;
}

std::vector<Object> Bundle::objects_of(const Asset& asset) const {
    std::vector<Object> members(asset.objects.size());
    std::ranges::transform(asset.objects, members.begin(), [&](Target target) { return *find(target); });
    return members;
}

ObjectData Bundle::read(Object object) const {
    return {&files_[object.file], object.entry, stream().read(object.entry->extent)};
}

/// Lets `look` try the start of a large object first, since what it is after usually comes before the bulk.
template <class Look>
auto Bundle::peek(Object object, const Look& look) const {
    constexpr std::uint64_t start_size = 4096;
    constexpr std::uint64_t large = 128U << 10U;
    if (object.entry->extent.size > large) {
        const ObjectData start{&files_[object.file], object.entry,
                               stream().read(object.entry->extent.part(0, start_size))};
        if (auto seen = attempt([&] { return look(start); })) return *std::move(seen);
    }
    return look(read(object));
}

std::string Bundle::name_of(Object object) const {
    if (const TypeTree* tree = object.entry->type->tree()) {
        const Node* name = tree->root().child("m_Name");
        return name != nullptr && name->kind == NodeKind::text ? peek(object, name_through_tree) : std::string{};
    }
    const bool named = is_named_class(object.class_id()) || object.class_id() == class_ids::behaviour;
    return named ? peek(object, name_without_tree) : std::string{};
}

Payload Bundle::payload_of(Object object) const {
    const auto* fields = std::ranges::find(payload_fields, object.class_id(), &PayloadFields::class_id);
    if (fields == std::end(payload_fields) || object.entry->type->tree() == nullptr) return {object.entry->extent, {}};
    std::unique_lock lock{mutex_};
    if (const auto known = payloads_.find(object.entry); known != payloads_.end()) return known->second;
    lock.unlock();
    Payload payload = peek(object, [&](const ObjectData& data) { return locate_payload(data, *fields); });
    lock.lock();
    return payloads_[object.entry] = std::move(payload);
}

std::vector<const Asset*> Bundle::assets_called(std::string_view name,
                                                const std::function<bool(const Asset&)>& accepts) const {
    std::call_once(spellings_made_, [&] {
        for (const Asset& asset : contents().assets) {
            const std::string lower = fold_case(asset.name);
            spellings_[0].emplace_back(lower, &asset);
            spellings_[1].emplace_back(file_name_of(lower), &asset);
            spellings_[2].emplace_back(stem_of(lower), &asset);
        }
        for (auto& sorted : spellings_) std::ranges::sort(sorted);
    });
    const std::string lower = fold_case(name);
    std::vector<const Asset*> found;
    for (const auto& sorted : spellings_) {
        for (const auto& [spelling, asset] :
             std::ranges::equal_range(sorted, lower, {}, &std::pair<std::string, const Asset*>::first)) {
            if (!accepts(*asset)) continue;
            if (asset->name == name) return {asset};
            found.push_back(asset);
        }
        if (!found.empty()) break;
    }
    return found;
}

std::optional<GuessedStream> guess_stream(const ObjectData& object) {
    const std::size_t path_at = object.bytes.text().rfind("archive:/");
    const std::size_t numbers_size = object.file->version() >= 22 ? 12 : 8;
    if (path_at == std::string_view::npos || path_at % 4 != 0 || path_at < 4 + numbers_size) return std::nullopt;
    const Result<GuessedStream> guess = attempt([&] {
        GuessedStream found{.data = {}, .start = path_at - 4};
        Cursor cursor = object.cursor_at(found.start);
        found.data.path = cursor.counted_text();
        cursor.align(4);
        if (found.data.path.ends_with(".resource")) {
            found.data = {found.data.path, cursor.read<std::uint64_t>(), cursor.read<std::uint64_t>()};
        } else {
            found.start -= numbers_size;
            Cursor numbers = object.cursor_at(found.start);
            found.data.offset = numbers_size == 12 ? numbers.read<std::uint64_t>() : numbers.read<std::uint32_t>();
            found.data.size = numbers.read<std::uint32_t>();
        }
        found.end = cursor.position();
        return found;
    });
    const bool plausible = guess && (guess->data.path.ends_with(".resS") || guess->data.path.ends_with(".resource"));
    return plausible ? std::optional{*guess} : std::nullopt;
}

}  // namespace larder::internal::unity

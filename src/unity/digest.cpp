#include "unity/digest.hpp"

#include "unity/classes.hpp"
#include "unity/field.hpp"
#include "unity/origin.hpp"

#include <xxhash.h>

#include <unordered_map>

namespace larder::internal::unity {
namespace {

std::uint64_t hash_bytes(ByteSpan bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

/// What every bundle or scene has of its own, and what only exists as part of a GameObject, is not worth reporting.
bool can_be_reported(const ObjectData& data) {
    constexpr std::int32_t never[] = {class_ids::game_object, class_ids::script, class_ids::asset_bundle,
                                      class_ids::manifest, class_ids::preload_data};
    const SerializedType& type = *data.entry->type;
    if (std::ranges::count(never, type.class_id) > 0 || is_scene_settings(type.class_id)) return false;
    if (type.tree() != nullptr) {
        const std::optional<Field> owner = Field{data}.find("m_GameObject");
        return !owner || owner->node().kind != NodeKind::reference || owner->reference().path_id == 0;
    }
    if (type.class_id != class_ids::behaviour) return is_named_class(type.class_id);
    return data.cursor_at(4).read<std::int64_t>() == 0;
}

class Digester : public FieldVisitor {
public:
    Digester(Build& build, std::size_t index) : build_(build), index_(index), bundle_(build.open(index)) {
        digest_.contents = bundle_->shared_contents();
    }

    Digest run() && {
        for (const Object object : bundle_->objects()) add(object);
        std::ranges::sort(digest_.items, {}, &Digest::Item::id);
        digest_.references.shrink_to_fit();
        return std::move(digest_);
    }

    void undecoded(ByteSpan numbers) { hash_ = hash_bytes(numbers, hash_); }
    void begin_array(std::size_t count) { hash_ = combine_hash(hash_, count); }
    void text(std::string_view value) { undecoded(std::as_bytes(std::span{value})); }
    void bytes(ByteSpan value) { undecoded(value); }

    void reference(Reference value) {
        const std::optional<Target> target = bundle_->contents().target_of(file_, value);
        if (target) digest_.references.push_back(*target);
        hash_ = combine_hash(hash_, target ? UINT64_MAX : static_cast<std::uint64_t>(value.path_id));
    }

    void streamed(const StreamedData& value) {
        if (value.size == 0 || value.path.empty()) return;
        const auto payload = attempt([&] { return build_.locate(index_, bundle_, as_payload(value)); });
        if (!payload) {
            // With no bytes to go by, only the same place is the same payload.
            if (payload.error().code() != ErrorCode::missing_bundle) fail(payload.error());
            text(value.path);
            hash_ = combine_hash(combine_hash(hash_, value.offset), value.size);
            return;
        }
        const BlockStream& stream = payload->bundle->stream();
        stream.read_pieces(payload->extent, [&](const Bytes& piece) { undecoded(piece); });
        size_ += value.size;
        stored_size_ += stream.stored_size(payload->extent);
    }

private:
    void add(Object object) {
        const ObjectData data = bundle_->read(object);
        const std::size_t first_reference = digest_.references.size();
        file_ = object.file;
        hash_ = static_cast<std::uint64_t>(object.class_id());
        size_ = data.bytes.size();
        stored_size_ = bundle_->stream().stored_size(object.entry->extent);

        const Result<void> decoded = attempt([&] {
            if (object.class_id() == class_ids::asset_bundle || object.class_id() == class_ids::preload_data) return;
            object.entry->type->tree() != nullptr ? hash_through_tree(data) : hash_without_tree(data);
            if (!can_be_reported(data)) return;
            std::string name = bundle_->name_of(object);
            const Origin origin = origin_of(*bundle_, object, data, name);
            digest_.candidates.push_back(
                {object.target(), object.entry->type->class_name(), std::move(name), size_, stored_size_, origin});
        });
        if (!decoded) {
            undecoded(data.bytes);
            const std::string address = build_.address(index_, bundle_->contents().name_of(object.target()));
            if (!digest_.damage) digest_.damage = decoded.error().within(address);
        }
        digest_.items.push_back(
            {object.target(), hash_, first_reference, digest_.references.size() - first_reference, size_});
    }

    void hash_through_tree(const ObjectData& data) {
        const auto [shape, fresh] = shapes_.try_emplace(&data.tree());
        if (fresh) shape->second = data.tree().shape_hash();
        hash_ = combine_hash(hash_, shape->second);
        undecoded(data.bytes.slice(walk_object(data, *this)));
    }

    /// Outside scenes, path ids are hashes. Twelve bytes that spell one that the bundle knows of are a reference.
    void hash_without_tree(const ObjectData& data) {
        digest_.lacks_type_trees = true;
        const Contents& contents = bundle_->contents();
        if (known_targets_.empty()) {
            known_targets_ = contents.preload;
            for (const Object object : bundle_->objects()) known_targets_.push_back(object.target());
            std::ranges::sort(known_targets_);
        }
        constexpr std::size_t reference_size = 12;
        const std::optional<GuessedStream> stream = guess_stream(data);
        const std::size_t end = stream ? stream->start : data.bytes.size();
        std::size_t hashed = 0;
        for (std::size_t at = 0; at + reference_size <= end; at += 4) {
            Cursor cursor = data.cursor_at(at);
            const Reference value{cursor.read<std::int32_t>(), cursor.read<std::int64_t>()};
            const std::optional<Target> target = contents.target_of(file_, value);
            if (at < hashed || !target || !std::ranges::binary_search(known_targets_, *target)) continue;
            // Small numbers are everywhere, so such a match is followed and also compared as it is written.
            const bool certain = value.path_id > INT32_MAX || value.path_id < INT32_MIN;
            undecoded(data.bytes.slice(hashed, at - hashed + (certain ? 0 : reference_size)));
            if (certain || value.file_id != 0) reference(value);
            hashed = at + reference_size;
        }
        undecoded(data.bytes.slice(hashed, end - hashed));
        if (!stream) return;
        streamed(stream->data);
        undecoded(data.bytes.slice(stream->end));
    }

    Build& build_;
    std::size_t index_;
    std::shared_ptr<const Bundle> bundle_;
    Digest digest_;
    std::unordered_map<const TypeTree*, std::uint64_t> shapes_;
    std::vector<Target> known_targets_;

    // Of the object in hand.
    std::uint32_t file_ = 0;
    std::uint64_t hash_ = 0;
    std::uint64_t size_ = 0;
    double stored_size_ = 0;
};

}  // namespace

std::uint64_t combine_hash(std::uint64_t hash, std::uint64_t value) {
    const std::array both{hash, value};
    return XXH3_64bits(both.data(), sizeof both);
}

std::uint64_t hash_identity(const FileName& file, std::int64_t path_id) {
    return combine_hash(XXH3_64bits(file.key.data(), file.key.size()), static_cast<std::uint64_t>(path_id));
}

std::optional<std::size_t> Digest::find(Target id) const {
    const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
    if (found == items.end() || found->id != id) return std::nullopt;
    return static_cast<std::size_t>(found - items.begin());
}

Digest digest_bundle(Build& build, std::size_t index) {
    return Digester{build, index}.run();
}

std::uint64_t fingerprint_asset(const Digest& digest, const Asset& asset) {
    // Objects are numbered as they are met, so that the hash does not depend on their path ids.
    std::vector<std::size_t> met;
    std::unordered_map<std::size_t, std::size_t> numbers;
    const auto number_of = [&](std::size_t item) {
        const auto [place, fresh] = numbers.try_emplace(item, met.size());
        if (fresh) met.push_back(item);
        return place->second;
    };
    for (const Target object : asset.objects) number_of(*digest.find(object));
    for (std::size_t item = 0; asset.scene_file && item < digest.items.size(); ++item) {
        if (digest.items[item].id.file == *asset.scene_file) number_of(item);
    }
    std::uint64_t hash = 0;
    for (std::size_t done = 0; done < met.size();) {
        const Digest::Item& item = digest.items[met[done++]];
        hash = combine_hash(hash, item.hash);
        for (const Target target : digest.references_of(item)) {
            const Asset* owner = digest.contents->asset_of(target);
            const std::optional<std::size_t> next =
                owner == nullptr || owner == &asset ? digest.find(target) : std::nullopt;
            hash = combine_hash(
                hash, next ? number_of(*next) : hash_identity(digest.contents->files[target.file], target.path_id));
        }
    }
    return hash;
}

}  // namespace larder::internal::unity

#include "unity/lookup.hpp"

#include "core/address_parts.hpp"
#include "core/suggest.hpp"
#include "unity/classes.hpp"
#include "unity/letter_case.hpp"

namespace larder {
class Prefab;
class Scene;
struct UnityAudioClip;
struct UnityTexture;
}  // namespace larder

namespace larder::internal::unity {
namespace {

/// What a requested type can be made from.
struct Wanted {
    explicit Wanted(TypeId type) : scene(type == type_id<Scene>()) {
        if (type == type_id<Prefab>()) class_id = class_ids::game_object;
        if (type == type_id<UnityTexture>()) class_id = class_ids::texture;
        if (type == type_id<UnityAudioClip>()) class_id = class_ids::audio_clip;
        if (type == type_id<std::string>()) class_id = class_ids::text_asset;
    }

    bool accepts(Object object) const { return !scene && (!class_id || object.class_id() == *class_id); }

    bool accepts(const Bundle& bundle, const Asset& asset) const {
        if (!class_id) return !scene || asset.is_scene;
        return std::ranges::any_of(asset.objects, [&](Target object) { return accepts(*bundle.find(object)); });
    }

    [[noreturn]] void refuse(const Found& found) const {
        const std::string actual = found.object            ? found.object->entry->type->class_name()
                                   : found.asset->is_scene ? "scene"
                                                           : "empty";
        fail(ErrorCode::wrong_type, "its type is " + actual + ", not " + (scene ? "scene" : class_name_of(*class_id)));
    }

    bool scene;
    std::optional<std::int32_t> class_id;
};

[[noreturn]] void fail_not_found(const std::string& reason, std::string_view written,
                                 const std::vector<std::string_view>& known) {
    const std::string_view near = closest_word(written, known);
    fail(ErrorCode::not_found, near.empty() ? reason : reason + "; did you mean \"" + std::string{near} + "\"?");
}

[[noreturn]] void fail_no_bundle(const Build& build, std::string_view name) {
    std::vector<std::string_view> known;
    for (const BundleFile& bundle : build.folder().bundles()) known.emplace_back(bundle.name);
    fail_not_found("there is no bundle \"" + std::string{name} + '"', name, known);
}

[[noreturn]] void fail_no_asset(const Bundle& bundle, std::string_view name) {
    std::vector<std::string_view> known;
    for (const Asset& asset : bundle.contents().assets) {
        known.insert(known.end(), {asset.name, file_name_of(asset.name), stem_of(asset.name)});
    }
    fail_not_found("the bundle has no asset \"" + std::string{name} + '"', name, known);
}

/// Looks up the part after the `#` in an open bundle.
class AssetLookup {
public:
    AssetLookup(Build& build, std::size_t index, TypeId type)
        : build_(build), index_(index), bundle_(build.open(index)), contents_(bundle_->contents()), wanted_(type) {}

    Found find(std::string_view name) const {
        if (const std::optional<ObjectId> id = parse_object_id(name)) return by_id(name, *id);
        if (const Asset* asset = asset_called(name)) return within(*asset);
        if (const std::size_t bracket = name.find('['); bracket != std::string_view::npos && name.ends_with(']')) {
            const Asset* asset = asset_called(name.substr(0, bracket));
            if (asset != nullptr) return sub_asset(*asset, name.substr(bracket + 1, name.size() - bracket - 2));
        }
        fail_no_asset(*bundle_, name);
    }

    Found find(const UnityAddressable& listed, std::optional<std::string_view> sub_asset_name) const {
        const Asset& asset = asset_in_catalog(*bundle_, listed);
        if (sub_asset_name) return sub_asset(asset, *sub_asset_name);
        if (!wanted_.accepts(*bundle_, asset)) wanted_.refuse(whole_asset(index_, bundle_, asset));
        return within(asset);
    }

private:
    Found of(Object object) const { return {index_, bundle_, contents_.asset_of(object.target()), object}; }

    const Asset* asset_called(std::string_view name) const {
        auto assets =
            bundle_->assets_called(name, [&](const Asset& asset) { return wanted_.accepts(*bundle_, asset); });
        if (assets.empty()) {
            assets = bundle_->assets_called(name, [](const Asset&) { return true; });
            if (assets.empty()) return nullptr;
            wanted_.refuse(whole_asset(index_, bundle_, *assets[0]));
        }
        if (assets.size() == 1) return assets[0];
        std::vector<std::string> choices;
        choices.reserve(assets.size());
        for (const Asset* asset : assets) choices.push_back(build_.address(index_, asset->name));
        fail_ambiguous(name, choices);
    }

    /// The one of `candidates` that has the wanted type. There is at least one candidate.
    Found only_one(std::string_view name, std::vector<Object> candidates) const {
        const Found first = of(candidates[0]);
        std::erase_if(candidates, [&](Object object) { return !wanted_.accepts(object); });
        if (candidates.empty()) wanted_.refuse(first);
        if (candidates.size() == 1) return of(candidates[0]);
        std::vector<std::string> choices;
        choices.reserve(candidates.size());
        for (const Object object : candidates)
            choices.push_back(build_.address(index_, contents_.id_of(object.target())));
        fail_ambiguous(name, choices);
    }

    Found by_id(std::string_view name, const ObjectId& id) const {
        const std::string key = entry_key(id.file);
        std::vector<Object> candidates;
        for (std::uint32_t file = 0; file < contents_.own_count; ++file) {
            if (!key.empty() && contents_.files[file].key != key) continue;
            if (const auto object = bundle_->find({file, id.path_id})) candidates.push_back(*object);
        }
        if (candidates.empty()) fail(ErrorCode::not_found, "the bundle has no object " + std::string{name});
        return only_one(name, std::move(candidates));
    }

    Found within(const Asset& asset) const {
        Found whole = whole_asset(index_, bundle_, asset);
        if (!whole.object || wanted_.accepts(*whole.object)) return whole;
        return only_one(asset.name, bundle_->objects_of(asset));
    }

    /// A sprite often has its texture's name, and is then what the brackets mean.
    Found sub_asset(const Asset& asset, std::string_view name) const {
        const std::vector<Object> objects = bundle_->objects_of(asset);
        std::vector<std::string> names(objects.size());
        std::ranges::transform(objects, names.begin(), [&](Object object) { return bundle_->name_of(object); });
        const bool exact = std::ranges::count(names, name) > 0;
        std::vector<Object> candidates;
        for (std::size_t at = 0; at < names.size(); ++at) {
            if (exact ? names[at] == name : fold_case(names[at]) == fold_case(name)) {
                candidates.push_back(objects[at]);
            }
        }
        if (candidates.empty()) {
            fail_not_found("it has no sub-asset \"" + std::string{name} + '"', name, {names.begin(), names.end()});
        }
        const auto accepted = [&](Object object) { return wanted_.accepts(object); };
        if (candidates[0].target() == asset.objects[0] &&
            std::any_of(candidates.begin() + 1, candidates.end(), accepted)) {
            candidates.erase(candidates.begin());
        }
        return only_one(name, std::move(candidates));
    }

    const Build& build_;
    std::size_t index_;
    std::shared_ptr<const Bundle> bundle_;
    const Contents& contents_;
    Wanted wanted_;
};

/// The assets of the catalog that a name means, which is a key with or without `[sub-asset]`.
struct KeyMatch {
    /// With a `bundle`, only that one's assets count.
    KeyMatch(const Build& build, std::string_view name, std::optional<std::size_t> bundle = {}) : key(name) {
        const auto match = [&] {
            assets = build.folder().addressables().with_key(key);
            std::erase_if(assets, [&](const auto* asset) { return bundle && asset->bundle != build.name(*bundle); });
        };
        match();
        const std::size_t bracket = name.find('[');
        if (!assets.empty() || bracket == std::string_view::npos || !name.ends_with(']')) return;
        key = name.substr(0, bracket);
        sub_asset = name.substr(bracket + 1, name.size() - bracket - 2);
        match();
    }

    std::string_view key;
    std::optional<std::string_view> sub_asset;
    std::vector<const UnityAddressable*> assets;
};

/// Addressables lets assets share an address, and loads the first that has the wanted type.
Found look_up_key(Build& build, KeyMatch match, TypeId type) {
    if (match.assets.empty()) fail(build.folder().addressables().no_such_key(match.key));
    std::erase_if(match.assets, [](const UnityAddressable* asset) { return asset->bundle.empty(); });
    if (match.assets.empty()) {
        fail(ErrorCode::not_found, "it is in the player's Resources or built-in scenes, not in a bundle");
    }
    const UnityAddressable& first = *match.assets[0];
    const auto is_rival = [&](const UnityAddressable* other) {
        const bool same_key = other->key == first.key || (!first.guid.empty() && other->guid == first.guid);
        return other->catalog != first.catalog || !same_key;
    };
    if (std::ranges::any_of(match.assets, is_rival)) {
        std::vector<std::string> choices(match.assets.size());
        std::ranges::transform(match.assets, choices.begin(),
                               [](const UnityAddressable* asset) { return asset->bundle + '#' + asset->key; });
        fail_ambiguous(match.key, choices);
    }
    std::optional<Error> refusal;
    for (const UnityAddressable* asset : match.assets) {
        Result<Found> found = attempt([&] {
            return AssetLookup{build, look_up_bundle(build, asset->bundle), type}.find(*asset, match.sub_asset);
        });
        if (found || found.error().code() != ErrorCode::wrong_type) return value_of(std::move(found));
        if (!refusal) refusal = found.error();
    }
    fail(*refusal);
}

/// A bundle's own names for its assets come before the catalog's.
Found look_up_in_bundle(Build& build, std::string_view address, TypeId type) {
    // Either part may have a `#` of its own.
    const std::size_t first = address.find('#');
    for (std::size_t split = first; split != std::string_view::npos; split = address.find('#', split + 1)) {
        const auto index = build.folder().find_loosely(address.substr(0, split));
        if (!index) continue;
        const std::string_view name = address.substr(split + 1);
        Result<Found> found = attempt([&] { return AssetLookup{build, *index, type}.find(name); });
        if (found) return *std::move(found);
        KeyMatch match{build, name, index};
        if (match.assets.empty()) fail(found.error());
        return look_up_key(build, std::move(match), type);
    }
    fail_no_bundle(build, address.substr(0, first));
}

}  // namespace

bool Found::is_whole_asset() const {
    return asset != nullptr && (!object || asset->objects[0] == object->target());
}

std::string Found::name() const {
    return is_whole_asset() ? asset->name : bundle->contents().id_of(object->target());
}

Payload Found::payload() const {
    if (object) return bundle->payload_of(*object);
    return {asset->scene_file ? bundle->files()[*asset->scene_file].entry().extent : Extent{}, {}};
}

Found whole_asset(std::size_t index, std::shared_ptr<const Bundle> bundle, const Asset& asset) {
    const std::optional<Object> main = asset.objects.empty() ? std::nullopt : bundle->find(asset.objects[0]);
    return {index, std::move(bundle), &asset, main};
}

std::size_t look_up_bundle(const Build& build, std::string_view name) {
    const std::optional<std::size_t> index = build.folder().find_loosely(name);
    if (!index) fail_no_bundle(build, name);
    return *index;
}

const Asset& asset_in_catalog(const Bundle& bundle, const UnityAddressable& listed) {
    const std::vector<Asset>& assets = bundle.contents().assets;
    const auto exact = std::ranges::lower_bound(assets, listed.asset, {}, &Asset::path);
    if (exact != assets.end() && exact->path == listed.asset) return *exact;
    const std::vector<const Asset*> alike = bundle.assets_called(listed.asset, [](const Asset&) { return true; });
    if (alike.size() == 1) return *alike[0];
    fail({ErrorCode::corrupt,
          listed.catalog + " says that it holds \"" + listed.asset +
              "\", and it does not, so the two may be from different builds",
          bundle.name()});
}

Found look_up(Build& build, std::string_view address, TypeId type) {
    if (address.find('#') == std::string_view::npos) return look_up_key(build, {build, address}, type);
    Result<Found> found = attempt([&] { return look_up_in_bundle(build, address, type); });
    if (found) return *std::move(found);
    KeyMatch match{build, address};
    if (match.assets.empty()) fail(found.error());
    return look_up_key(build, std::move(match), type);
}

}  // namespace larder::internal::unity

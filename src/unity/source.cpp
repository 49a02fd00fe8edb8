#include "unity/source.hpp"

#include "core/parallel.hpp"
#include "unity/recognition.hpp"

#include <numeric>
#include <set>

namespace larder {
namespace internal::unity {
namespace {

/// A view of a block starts wherever Unity put it, and sources promise more for a whole asset.
Bytes aligned(Bytes bytes, const Memory& memory) {
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % ByteBuffer::alignment == 0) return bytes;
    ByteBuffer copy = memory.allocate(bytes.size());
    std::memcpy(copy.data(), bytes.data(), bytes.size());
    return std::move(copy).freeze();
}

Error not_a_unity_address() {
    static const Error error{ErrorCode::not_found,
                             "there is no such asset; in a Unity build an address is bundle#asset"};
    return error;
}

}  // namespace

std::vector<Error> for_each_bundle(Build& build, const UnityProgress& progress,
                                   const std::function<void(std::size_t bundle)>& work) {
    std::mutex mutex;
    std::size_t done = 0;
    std::map<std::size_t, Error> failures;
    for_each_in_parallel(build.size(), {build.options().threads, build.options().executor}, [&](std::size_t index) {
        const Result<void> outcome = attempt(build.name(index), [&] {
            if (build.folder().bundles()[index].present) work(index);
        });
        const std::lock_guard lock{mutex};
        if (!outcome) failures.emplace(index, outcome.error());
        if (progress) progress(++done, build.size());
    });
    std::vector<Error> errors;
    errors.reserve(failures.size());
    for (const auto& [index, error] : failures) errors.push_back(error);
    return errors;
}

BuildSource::Scanned BuildSource::scan_bundle(std::size_t index) {
    const auto bundle = build_.open(index);
    build_.keep_contents(index, *bundle);
    const std::vector<Asset>& assets = bundle->contents().assets;
    std::vector<std::uint64_t> sizes(assets.size());
    Scanned found;
    found.places.resize(assets.size());
    std::iota(found.places.begin(), found.places.end(), std::size_t{0});

    // In stored order, so that no block is decompressed twice. An asset's damage is reported when it is read.
    std::ranges::sort(found.places, {}, [&](std::size_t place) {
        return assets[place].objects.empty() ? 0 : bundle->find(assets[place].objects[0])->entry->extent.offset;
    });
    for (const std::size_t place : found.places) {
        const auto payload = attempt([&] { return whole_asset(index, bundle, assets[place]).payload(); });
        sizes[place] = payload ? payload->extent.size : 0;
    }

    const auto name_at = [&](std::size_t place) -> const std::string& { return assets[place].name; };
    std::ranges::sort(found.places, {}, name_at);
    found.places.erase(std::ranges::unique(found.places, {}, name_at).begin(), found.places.end());
    for (const std::size_t place : found.places) {
        found.assets.push_back({build_.address(index, name_at(place)), sizes[place], build_.name(index)});
        const Found whole = whole_asset(index, bundle, assets[place]);
        found.details.push_back({whole.object             ? whole.object->entry->type->class_name()
                                 : assets[place].is_scene ? "Scene"
                                                          : ""});
    }
    add_keys_and_labels(*bundle, found);
    return found;
}

void BuildSource::add_keys_and_labels(const Bundle& bundle, Scanned& found) {
    for (const UnityAddressable* listed : build_.folder().addressables().in_bundle(bundle.name())) {
        // Loading it, or `verify`, tells of one that the bundle lacks.
        const auto name = attempt([&] { return asset_in_catalog(bundle, *listed).name; });
        if (!name) continue;
        const std::size_t at = *found.find(bundle.name() + '#' + *name);
        found.assets[at].labels.insert(found.assets[at].labels.end(), listed->labels.begin(), listed->labels.end());
        std::vector<std::string>& keys = found.details[at].keys;
        keys.insert(keys.begin(), listed->key);
        if (!listed->guid.empty() && keys.back() != listed->guid) keys.push_back(listed->guid);
    }
}

std::optional<std::size_t> BuildSource::Scanned::find(std::string_view address) const {
    const auto listed = std::ranges::lower_bound(assets, address, std::less<>{}, &AssetInfo::address);
    if (listed == assets.end() || listed->address != address) return std::nullopt;
    return static_cast<std::size_t>(listed - assets.begin());
}

BuildSource::Details BuildSource::details_of(const AssetInfo& asset) {
    const auto all = scanned();
    const std::optional<std::size_t> index = all ? build_.folder().find(asset.bundle) : std::nullopt;
    const std::optional<std::size_t> at = index ? (*all)[*index].find(asset.address) : std::nullopt;
    return at ? (*all)[*index].details[*at] : Details{};
}

std::vector<Error> BuildSource::scan(const UnityProgress& progress) {
    auto all = std::make_shared<std::vector<Scanned>>(build_.size());
    std::vector<Error> errors =
        for_each_bundle(build_, progress, [&](std::size_t index) { (*all)[index] = scan_bundle(index); });
    for (std::size_t index = 0; index < build_.size(); ++index) {
        if (!build_.folder().bundles()[index].present) {
            // It may have been downloaded since the folder was listed.
            auto late = attempt([&] { return scan_bundle(index); });
            late ? static_cast<void>((*all)[index] = *std::move(late)) : errors.push_back(late.error());
        }
        if (const auto needs = attempt([&] { return build_.dependencies(index); })) {
            errors.insert(errors.end(), (*needs)->missing.begin(), (*needs)->missing.end());
        }
    }
    errors.insert(errors.begin(), build_.folder().errors().begin(), build_.folder().errors().end());
    const std::lock_guard lock{mutex_};
    scanned_ = std::move(all);
    return errors;
}

std::shared_ptr<const std::vector<BuildSource::Scanned>> BuildSource::scanned() {
    const std::lock_guard lock{mutex_};
    return scanned_;
}

void BuildSource::list(const std::function<void(const AssetInfo&)>& visit) {
    if (!scanned()) scan({});
    const auto all = scanned();
    for (const Scanned& bundle : *all) std::ranges::for_each(bundle.assets, std::cref(visit));
}

bool BuildSource::may_have(std::string_view address) const {
    return address.find('#') != std::string_view::npos || !build_.folder().addressables().catalogs().empty();
}

// The game's sources may be compiled without RTTI, which rules out `dynamic_cast`. So a `BuildSource` answers a request
// for its own type with its place in memory, which no wrapper shares.
BuildSource* BuildSource::behind(Source& source, std::string_view address) {
    const Result<AssetInfo> answer = source.find(address, type_id<BuildSource>());
    const bool is_one = answer && answer->version == reinterpret_cast<std::uintptr_t>(&source);
    return is_one ? static_cast<BuildSource*>(&source) : nullptr;
}

Result<AssetInfo> BuildSource::find(std::string_view address, TypeId type) {
    if (type == type_id<BuildSource>()) {
        return AssetInfo{.version = reinterpret_cast<std::uintptr_t>(static_cast<Source*>(this))};
    }
    if (!may_have(address)) return not_a_unity_address();
    return attempt(address, [&] {
        const Found found = look_up(build_, address, type);
        const std::string spelling = build_.address(found.index, found.name());
        return AssetInfo{.address = spelling,
                         .size = found.payload().extent.size,
                         .bundle = build_.name(found.index),
                         .storage = storage_for(found),
                         .origin = this,
                         .origin_address = spelling};
    });
}

void BuildSource::read(const ReadRequest& request, ReadDone done) {
    if (!may_have(request.address)) return done(not_a_unity_address());
    if (request.stop.stop_requested()) return done(Error{ErrorCode::cancelled});
    done(attempt(request.address, [&] {
        const Found found = look_up(build_, request.address, {});
        Storage storage = build_.hold(found.index);
        const auto [holder, whole] = build_.locate(found.index, found.bundle, found.payload());
        const Extent part = whole.part(request.range.offset, request.range.size);
        build_.memory().check(part.size);
        const Bytes bytes = holder->stream().read(part);
        return ReadData{part.size == whole.size ? aligned(bytes, build_.memory()) : bytes, std::move(storage)};
    }));
}

std::vector<Edge> BuildSource::edges_of(std::size_t index, const Contents& contents, const Asset& asset) {
    std::vector<Edge> found;
    std::set<std::string> seen{build_.address(index, asset.name)};
    for (const Target target : contents.preload_of(asset)) {
        const FileName& file = contents.files[target.file];
        const bool elsewhere = file.home == FileName::Home::other_bundle;
        if (!elsewhere && contents.asset_of(target) == nullptr) continue;
        const std::string address = build_.address_of(index, contents, target, true);
        const std::string& reference = address.empty() ? file.written : address;
        if (seen.insert(reference).second) found.push_back({EdgeKind::link, reference, address});
    }
    return found;
}

Result<std::vector<Edge>> BuildSource::edges(std::string_view address) {
    if (!may_have(address)) return not_a_unity_address();
    return attempt(address, [&] {
        const auto all = scanned();
        const auto index = all ? build_.folder().find(address.substr(0, address.find('#'))) : std::nullopt;
        if (index) {
            const Scanned& bundle = (*all)[*index];
            const std::optional<std::size_t> listed = bundle.find(address);
            const auto contents = listed ? build_.contents(*index) : nullptr;
            const std::size_t place = listed ? bundle.places[*listed] : 0;
            if (contents && place < contents->assets.size())
                return edges_of(*index, *contents, contents->assets[place]);
        }
        const Found found = look_up(build_, address, {});
        if (!found.is_whole_asset()) return std::vector<Edge>{};
        const auto keep_open = attempt([&] { return build_.hold(found.index); });
        return edges_of(found.index, found.bundle->contents(), *found.asset);
    });
}

std::vector<BundleInfo> BuildSource::bundles() {
    std::vector<BundleInfo> infos;
    for (std::size_t index = 0; index < build_.size(); ++index) {
        if (std::optional<BundleInfo> info = build_.summary(index)) infos.push_back(*std::move(info));
    }
    return infos;
}

Result<UnityBundleInfo> BuildSource::describe(std::string_view bundle) {
    return attempt(bundle, [&] {
        const std::size_t index = look_up_bundle(build_, bundle);
        UnityBundleInfo info{
            .name = build_.name(index), .hash = build_.hash(index), .dependencies = build_.dependency_names(index)};
        if (const auto text = build_.text_manifest(index)) info.crc = text->crc;
        if (const auto& listing = build_.folder().bundles()[index].listing; listing && listing->crc != 0)
            info.crc = listing->crc;
        std::set<std::string> all{info.name};
        for (std::vector<std::string> pending = info.dependencies; !pending.empty();) {
            const auto [name, added] = all.insert(pending.back());
            pending.pop_back();
            const std::optional<std::size_t> next = added ? build_.folder().find(*name) : std::nullopt;
            if (next) std::ranges::move(build_.dependency_names(*next), std::back_inserter(pending));
        }
        all.erase(info.name);
        info.all_dependencies.assign(all.begin(), all.end());
        return info;
    });
}

Result<std::vector<UnityObjectInfo>> BuildSource::objects(std::string_view bundle) {
    return attempt(bundle, [&] {
        const std::size_t index = look_up_bundle(build_, bundle);
        const auto opened = build_.open(index);
        std::vector<UnityObjectInfo> infos;
        for (const Object object : opened->objects()) {
            const Asset* asset = opened->contents().asset_of(object.target());
            infos.push_back({.address = build_.address(index, opened->contents().name_of(object.target())),
                             .asset = asset != nullptr ? asset->path : std::string{},
                             .class_name = object.entry->type->class_name(),
                             .name = opened->name_of(object),
                             .path_id = object.entry->path_id,
                             .size = object.entry->extent.size});
        }
        return infos;
    });
}

Result<Storage> BuildSource::hold(std::string_view bundle) {
    return attempt(bundle, [&] { return build_.hold(look_up_bundle(build_, bundle)); });
}

}  // namespace internal::unity

Result<std::shared_ptr<UnitySource>> open_unity(const Path& path, const UnityOptions& options) {
    using internal::unity::BuildSource;
    return internal::unity::attempt(path.utf8(), [&] { return std::make_shared<BuildSource>(path.utf8(), options); });
}

bool is_unity_build(const Path& path) {
    return internal::unity::looks_like_build(path.utf8());
}

}  // namespace larder

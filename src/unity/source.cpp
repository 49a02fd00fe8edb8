#include "unity/source.hpp"

#include "core/parallel.hpp"
#include "unity/disk.hpp"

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

/// Most addresses that reach a Unity mount without a `#` are on their way to another mount.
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
    }
    return found;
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

AssetInfo BuildSource::info_of(const Found& found) const {
    return {.address = build_.address(found.index, found.name()),
            .size = found.payload().extent.size,
            .bundle = build_.name(found.index),
            .storage = found.bundle};
}

Result<AssetInfo> BuildSource::find(std::string_view address, TypeId type) {
    if (address.find('#') == std::string_view::npos) return not_a_unity_address();
    return attempt(address, [&] {
        const Found found = look_up(build_, address, type);
        AssetInfo info = info_of(found);
        info.storage = build_.hold(found.index);
        return info;
    });
}

void BuildSource::read(const ReadRequest& request, ReadDone done) {
    if (request.address.find('#') == std::string_view::npos) return done(not_a_unity_address());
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
    if (address.find('#') == std::string_view::npos) return not_a_unity_address();
    return attempt(address, [&] {
        const auto all = scanned();
        const auto index = all ? build_.folder().find(address.substr(0, address.find('#'))) : std::nullopt;
        if (index) {
            const Scanned& bundle = (*all)[*index];
            const auto listed = std::ranges::lower_bound(bundle.assets, address, std::less<>{}, &AssetInfo::address);
            const auto contents =
                listed != bundle.assets.end() && listed->address == address ? build_.contents(*index) : nullptr;
            const std::size_t place = contents ? bundle.places[listed - bundle.assets.begin()] : 0;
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
        const BundleFile& file = build_.folder().bundles()[index];
        if (!file.present && !build_.is_open(index)) continue;
        BundleInfo& info = infos.emplace_back(BundleInfo{.name = file.name, .file = file.name, .size = file.size});
        if (auto names = attempt([&] { return build_.dependency_names(index); })) info.dependencies = *std::move(names);
        if (auto hash = attempt([&] { return build_.hash(index); })) info.version = *std::move(hash);
        info.open = build_.is_open(index);
    }
    return infos;
}

Result<UnityBundleInfo> BuildSource::describe(std::string_view bundle) {
    return attempt(bundle, [&] {
        const std::size_t index = look_up_bundle(build_, bundle);
        UnityBundleInfo info{
            .name = build_.name(index), .hash = build_.hash(index), .dependencies = build_.dependency_names(index)};
        if (const auto text = build_.text_manifest(index)) info.crc = text->crc;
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
    using namespace internal::unity;
    constexpr std::size_t most_files = 1000;
    const auto is_bundle = [](const std::string& file) {
        if (!file.ends_with(text_manifest_suffix)) return has_bundle_signature(start_of_file(file, signature_size));
        return text_manifest_kind(start_of_file(file, 1024)) != TextManifestKind::none;
    };
    const Result<internal::FileStatus> status = internal::file_status(path.utf8());
    if (status && status->kind == internal::FileKind::regular) {
        const std::string text = path.utf8() + std::string{text_manifest_suffix};
        return has_bundle_signature(start_of_file(path.utf8(), signature_size)) || is_bundle(text);
    }
    const auto files = attempt([&] { return files_under(path.utf8(), most_files); });
    return files && std::ranges::any_of(*files, [&](const auto& file) {
               return is_bundle(internal::join_path(path.utf8(), file.first));
           });
}

}  // namespace larder

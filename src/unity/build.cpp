#include "unity/build.hpp"

#include "core/address_parts.hpp"
#include "core/parallel.hpp"
#include "unity/disk.hpp"

namespace larder::internal::unity {
namespace {

std::shared_ptr<const std::vector<std::string>> entry_keys(const Archive& archive) {
    auto keys = std::make_shared<std::vector<std::string>>();
    for (const Entry& entry : archive.entries()) keys->push_back(entry_key(entry.path));
    std::ranges::sort(*keys);
    return keys;
}

}  // namespace

Build::Build(const std::string& path, const UnityOptions& options)
    : options_(options),
      memory_{options.memory, options.max_read_size},
      folder_(path, options.variants, memory_),
      states_(folder_.bundles().size()),
      holdings_(states_.size()) {
    read_what_is_not_listed();
}

// Read now, so that `summary` has it. Damage is reported when a bundle is asked for.
void Build::read_what_is_not_listed() {
    std::vector<std::size_t> unknown;
    for (std::size_t bundle = 0; bundle < size(); ++bundle) {
        const BundleFile& file = folder_.bundles()[bundle];
        const bool text_tells_more = !file.text_manifest.empty() && (!file.listing || file.listing->hash.empty());
        if (text_tells_more || !folder_.has_manifest()) unknown.push_back(bundle);
    }
    for_each_in_parallel(unknown.size(), {options_.threads, options_.executor}, [&](std::size_t at) {
        static_cast<void>(attempt([&] { text_manifest(unknown[at]); }));
        // Only the bundles themselves can tell which of them holds what.
        if (!folder_.has_manifest()) static_cast<void>(attempt([&] { open(unknown[at]); }));
    });
    for (const std::size_t bundle : unknown) {
        if (states_[bundle].outline) static_cast<void>(attempt([&] { dependencies(bundle); }));
    }
}

std::string Build::address(std::size_t bundle, std::string_view asset) const {
    return (name(bundle) + '#').append(asset);
}

Bytes Build::map_bundle(std::size_t bundle) const {
    // A manifest may list any text as a name.
    const bool may_exist = folder_.bundles()[bundle].present || is_normal_address(name(bundle));
    const Result<Bytes> file = may_exist
                                   ? attempt([&] { return map_file(join_path(folder_.root(), name(bundle)), memory_); })
                                   : Error{ErrorCode::not_found};
    if (file) return *file;
    if (file.error().code() != ErrorCode::not_found) fail(file.error().code(), file.error().reason());
    const BundleFile& absent = folder_.bundles()[bundle];
    fail(ErrorCode::missing_bundle,
         "this bundle is part of the build, but is not in the folder" +
             (absent.is_in_catalog() ? "; " + absent.listing->listed_in + " has it at " + absent.listing->place : ""));
}

std::shared_ptr<const Bundle> Build::open(std::size_t bundle) {
    State& state = states_[bundle];
    const std::lock_guard one_at_a_time{state.opening};
    if (auto shared = locked(state.bundle).lock()) return shared;
    return value_of(attempt(name(bundle), [&] {
        auto opened = std::make_shared<const Bundle>(name(bundle), map_bundle(bundle), memory_);
        if (options_.check_crc) check_crc(bundle, *opened);
        remember(state, opened);
        return opened;
    }));
}

void Build::remember(State& state, const std::shared_ptr<const Bundle>& opened) {
    auto outline = std::make_shared<Outline>();
    for (const FileName& file : opened->contents().files) {
        if (file.home == FileName::Home::other_bundle) outline->externals.push_back(file);
    }
    outline->named_dependencies = opened->contents().named_dependencies;
    outline->bytes_after_end = opened->archive().bytes_after();
    auto keys = entry_keys(opened->archive());
    const std::lock_guard lock{mutex_};
    if (state.outline &&
        !std::ranges::equal(state.outline->externals, outline->externals, {}, &FileName::key, &FileName::key)) {
        state.dependencies.reset();
    }
    state.bundle = opened;
    state.outline = std::move(outline);
    state.entries = std::move(keys);
}

std::optional<BundleInfo> Build::summary(std::size_t bundle) {
    const BundleFile& file = folder_.bundles()[bundle];
    const bool is_open = !locked(states_[bundle].bundle).expired();
    if (!file.present && !is_open) return std::nullopt;
    const auto text = locked(states_[bundle].text_manifest);
    BundleInfo info{.name = file.name, .file = file.name, .size = file.size, .open = is_open};
    if (file.listing) info.version = file.listing->hash;
    if (text && info.version.empty()) info.version = text->hash;
    if (auto listed = dependencies_listed_by(bundle, text.get())) {
        info.dependencies = *std::move(listed);
    } else if (const auto needs = locked(states_[bundle].dependencies)) {
        for (const std::size_t dependency : needs->bundles) info.dependencies.push_back(name(dependency));
    }
    return info;
}

std::vector<Error> Build::warnings() {
    std::vector<Error> all = folder_.warnings();
    for (std::size_t bundle = 0; bundle < size(); ++bundle) {
        const auto outline = locked(states_[bundle].outline);
        if (!outline || outline->bytes_after_end == 0) continue;
        all.emplace_back(ErrorCode::corrupt,
                         "the file goes on for " + format_size(outline->bytes_after_end) +
                             " after the bundle's end, and that is not read",
                         name(bundle));
    }
    return all;
}

Storage Build::hold(std::size_t bundle) {
    const bool lenient = options_.allow_missing_dependencies || folder_.is_single_bundle();
    const auto take = [&](std::size_t next) -> Holdings::Opened {
        auto opened = attempt([&] { return open(next); });
        if (!opened && lenient && next != bundle && opened.error().code() == ErrorCode::missing_bundle) return {};
        if (!opened) fail(opened.error());
        auto needs = dependencies(next);
        // What was absent may have been downloaded since.
        if (!needs->missing.empty()) needs = find_dependencies(next);
        if (!needs->missing.empty() && !lenient) fail(needs->missing[0]);
        return {*std::move(opened), needs->bundles};
    };
    return holdings_.hold(bundle, std::cref(take), [this](std::size_t step) { return name(step); });
}

std::shared_ptr<const Contents> Build::contents(std::size_t bundle) {
    if (auto kept = locked(states_[bundle].contents)) return kept;
    return open(bundle)->shared_contents();
}

void Build::keep_contents(std::size_t bundle, const Bundle& opened) {
    const std::lock_guard lock{mutex_};
    states_[bundle].contents = opened.shared_contents();
}

std::shared_ptr<const std::vector<std::string>> Build::entries(std::size_t bundle) {
    if (auto known = locked(states_[bundle].entries)) return known;
    const auto read = attempt([&] { return entry_keys(Archive{map_bundle(bundle), memory_}); });
    if (!read) return nullptr;
    const std::lock_guard lock{mutex_};
    return states_[bundle].entries = *read;
}

std::shared_ptr<const TextManifest> Build::text_manifest(std::size_t bundle) {
    const std::string& file = folder_.bundles()[bundle].text_manifest;
    if (auto known = locked(states_[bundle].text_manifest); known || file.empty()) return known;
    auto read = std::make_shared<TextManifest>(value_of(
        attempt(file, [&] { return parse_text_manifest(map_file(join_path(folder_.root(), file), memory_).text()); })));
    read->listings.reset();
    const std::lock_guard lock{mutex_};
    return states_[bundle].text_manifest = std::move(read);
}

std::string Build::hash(std::size_t bundle) {
    const std::optional<Listing>& listing = folder_.bundles()[bundle].listing;
    if (listing && !listing->hash.empty()) return listing->hash;
    const auto text = text_manifest(bundle);
    return text ? text->hash : std::string{};
}

bool Build::check_crc(std::size_t bundle, const Bundle& opened) {
    const BundleFile& file = folder_.bundles()[bundle];
    const Archive& archive = opened.archive();
    const auto compare = [](const std::string& what, std::uint64_t actual, const std::string& record,
                            std::uint64_t recorded) {
        if (actual == recorded) return;
        fail_damaged("its " + what + " is " + std::to_string(actual) + ", and " + record + " says " +
                     std::to_string(recorded));
    };
    // A tool that puts bytes before a bundle may do so before or after the catalog is written.
    if (file.listing && file.listing->size != 0 && file.listing->size != archive.size()) {
        compare("size", archive.bytes_before() + archive.size() + archive.bytes_after(), file.listing->listed_in,
                file.listing->size);
    }
    // As in Unity, zero stands for none.
    if (file.listing && file.listing->crc != 0) {
        compare("CRC", archive.crc(), file.listing->listed_in, file.listing->crc);
        return true;
    }
    const auto text = text_manifest(bundle);
    if (!text || text->crc.value_or(0) == 0) return false;
    compare("CRC", archive.crc(), file.text_manifest, *text->crc);
    return true;
}

std::optional<Home> Build::home_of(std::size_t bundle, const Contents& own, Target target) {
    const FileName& file = own.files[target.file];
    if (file.home == FileName::Home::here) return Home{bundle, target, nullptr};
    const auto needs = dependencies(bundle);
    const auto provider = needs->providers.find(file.key);
    if (provider == needs->providers.end()) return std::nullopt;
    const auto other = attempt([&] { return contents(provider->second); });
    const std::optional<std::uint32_t> place = other ? (*other)->own_file(file.key) : std::nullopt;
    if (!place) return std::nullopt;
    return Home{provider->second, {*place, target.path_id}, *other};
}

std::string Build::address_of(std::size_t bundle, const Contents& own, Target target, bool whole_asset) {
    const std::optional<Home> home = home_of(bundle, own, target);
    if (!home) return {};
    const Contents& listed = home->contents ? *home->contents : own;
    const Asset* asset = whole_asset ? listed.asset_of(home->object) : nullptr;
    return address(home->bundle, asset != nullptr ? asset->name : listed.name_of(home->object));
}

Located Build::locate(std::size_t bundle, std::shared_ptr<const Bundle> opened, const Payload& payload) {
    if (payload.path.empty()) return {std::move(opened), payload.extent};
    const std::string key = entry_key(payload.path);
    if (opened->archive().find(key) == nullptr) {
        if (const auto provider = provider_in_whole_build(bundle, key)) opened = open(*provider);
    }
    const Entry* entry = opened->archive().find(key);
    if (entry == nullptr)
        fail(ErrorCode::missing_bundle, "its data is in \"" + payload.path + "\", which no bundle holds");
    if (!fits(payload.extent.offset, payload.extent.size, entry->extent.size)) {
        fail_damaged("its data runs past the end of " + entry->path);
    }
    const Extent extent = entry->extent.part(payload.extent.offset, payload.extent.size);
    return {std::move(opened), extent};
}

}  // namespace larder::internal::unity

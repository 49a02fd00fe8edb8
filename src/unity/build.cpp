#include "unity/build.hpp"

#include "core/address_parts.hpp"
#include "core/parallel.hpp"
#include "unity/disk.hpp"

#include <unordered_map>

namespace larder::internal::unity {
namespace {

std::shared_ptr<const std::vector<std::string>> entry_keys(const Archive& archive) {
    auto keys = std::make_shared<std::vector<std::string>>();
    for (const Entry& entry : archive.entries()) keys->push_back(entry_key(entry.path));
    std::ranges::sort(*keys);
    return keys;
}

}  // namespace

/// Open bundles, and earlier holdings that cover the rest. It only ever points back in time, so a cycle of bundles
/// makes no cycle of owners.
struct Build::Holding {
    Holding() = default;
    Holding(const Holding&) = delete;
    Holding& operator=(const Holding&) = delete;

    // A chain of holdings can be deeper than the stack, so the outermost destructor lets go for all the others.
    ~Holding() {
        thread_local Holding* outermost = nullptr;
        if (outermost != nullptr) {
            std::ranges::move(held, std::back_inserter(outermost->held));
            return;
        }
        outermost = this;
        while (!held.empty()) {
            const std::shared_ptr<const void> last = std::move(held.back());
            held.pop_back();
        }
        outermost = nullptr;
    }

    std::vector<std::shared_ptr<const void>> held;
};

Build::Build(const std::string& path, const UnityOptions& options)
    : options_(options),
      memory_{options.memory, options.max_read_size},
      folder_(path, options.variants, memory_),
      states_(folder_.bundles().size()) {
    if (folder_.has_manifest()) return;
    // Only the bundles themselves can tell which of them holds what. Damage is reported when one is asked for.
    for_each_in_parallel(size(), {options_.threads, options_.executor},
                         [&](std::size_t bundle) { static_cast<void>(attempt([&] { open(bundle); })); });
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
    fail(ErrorCode::missing_bundle, "this bundle is part of the build, but is not in the folder");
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

bool Build::is_open(std::size_t bundle) {
    return !locked(states_[bundle].bundle).expired();
}

Storage Build::hold(std::size_t bundle) {
    if (auto shared = locked(states_[bundle].holding).lock()) return shared;
    const bool lenient = options_.allow_missing_dependencies || folder_.is_single_bundle();
    auto holding = std::make_shared<Holding>();
    std::unordered_map<std::size_t, std::size_t> dependant_of{{bundle, bundle}};
    std::vector<std::size_t> queue{bundle};

    const auto take = [&](std::size_t next) {
        if (auto earlier = locked(states_[next].holding).lock()) {
            holding->held.push_back(std::move(earlier));
            return;
        }
        holding->held.push_back(open(next));
        auto needs = dependencies(next);
        // What was absent may have been downloaded since.
        if (!needs->missing.empty()) needs = find_dependencies(next);
        if (!needs->missing.empty() && !lenient) fail(needs->missing[0]);
        for (const std::size_t dependency : needs->bundles) {
            if (dependant_of.emplace(dependency, next).second) queue.push_back(dependency);
        }
    };
    for (std::size_t at = 0; at < queue.size(); ++at) {
        const Result<void> taken = attempt([&] { take(queue[at]); });
        if (taken || (lenient && at > 0 && taken.error().code() == ErrorCode::missing_bundle)) continue;
        Error error = taken.error();
        for (std::size_t step = queue[at]; step != bundle;) error = error.within(name(step = dependant_of[step]));
        fail(error);
    }
    const std::lock_guard lock{mutex_};
    states_[bundle].holding = holding;
    return holding;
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
    const auto text = text_manifest(bundle);
    // As in Unity, zero stands for none.
    if (!text || text->crc.value_or(0) == 0) return false;
    if (const std::uint32_t actual = opened.archive().crc(); actual != *text->crc) {
        fail_damaged("its CRC is " + std::to_string(actual) + ", and " + folder_.bundles()[bundle].text_manifest +
                     " says " + std::to_string(*text->crc));
    }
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

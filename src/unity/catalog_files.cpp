#include "unity/catalog_files.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"
#include "unity/bundle.hpp"
#include "unity/classes.hpp"
#include "unity/letter_case.hpp"

#include <charconv>

namespace larder::internal::unity {
namespace {

/// The one in the player has no version in its name.
bool is_local_catalog(std::string_view name) {
    return ascii_lower(stem_of(name)) == "catalog";
}

/// {1, 10} for "catalog_1.10.json", and the same for a time. Empty for any other kind of name.
std::vector<std::uint64_t> version_in(std::string_view name) {
    std::string_view rest = stem_of(name);
    rest.remove_prefix(std::min(rest.size(), rest.find('_')));
    std::vector<std::uint64_t> numbers;
    while (!(rest = rest.substr(std::min(rest.size(), rest.find_first_not_of("_.-v")))).empty()) {
        const auto [end, problem] = std::from_chars(rest.data(), rest.data() + rest.size(), numbers.emplace_back());
        if (problem != std::errc{}) return {};
        rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
    }
    return numbers;
}

/// Empty unless the bundle lists one TextAsset and nothing else. Damage is reported when it is opened as a bundle.
Bytes only_text_of(const std::string& path, const Memory& memory) {
    const Result<Bytes> text = attempt([&] {
        const Bundle bundle{path, map_file(path, memory), memory};
        const std::vector<Asset>& assets = bundle.contents().assets;
        if (assets.size() != 1 || assets[0].objects.size() != 1) return Bytes{};
        const Object object = *bundle.find(assets[0].objects[0]);
        if (object.class_id() != class_ids::text_asset) return Bytes{};
        return bundle.stream().read(bundle.payload_of(object).extent);
    });
    return text ? *text : Bytes{};
}

std::string with_slashes(std::string_view path) {
    std::string plain{path};
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// Without a leading variable, a URL's query or doubled slashes.
std::string path_in(std::string_view id) {
    if (id.starts_with('{')) id.remove_prefix(id.find('}') + 1);
    if (id.find("://") != std::string_view::npos) id = id.substr(0, id.find('?'));
    std::string path = with_slashes(id.substr(id.size() - std::min(id.size(), max_address_size)));
    path.erase(std::unique(path.begin(), path.end(), [](char left, char right) { return left == '/' && right == '/'; }),
               path.end());
    return path.substr(path.starts_with('/') ? 1 : 0);
}

/// The end of `path` that is the bundle's own name, which has folders if its key has them too.
std::string_view own_name_in(std::string_view path, std::string_view key) {
    std::string_view above = folder_of(path);
    for (key = folder_of(key); !key.empty() && file_name_of(key) == file_name_of(above); key = folder_of(key)) {
        above = folder_of(above);
    }
    return path.substr(above.empty() ? 0 : above.size() + 1);
}

/// The end of `path` that is `own_name` and a few folders above it, which is enough to tell namesakes apart.
std::string_view longest_tail(std::string_view path, std::string_view own_name) {
    constexpr int most_folders = 8;
    std::string_view above = folder_of(path.substr(0, path.size() - own_name.size()));
    for (int folder = 0; folder < most_folders; ++folder) above = folder_of(above);
    return path.substr(above.empty() ? 0 : above.size() + 1);
}

/// `path` without its first folder; empty if it has none.
std::string_view below_first_folder(std::string_view path) {
    const std::size_t slash = path.find('/');
    return slash == std::string_view::npos ? std::string_view{} : path.substr(slash + 1);
}

}  // namespace

std::vector<std::string> possible_catalogs(const FileMap& files) {
    // As in a game, a remote catalog replaces the player's. Copying a folder loses the times, so names come first.
    std::vector<std::tuple<bool, std::vector<std::uint64_t>, std::int64_t, std::string>> ranked;
    for (const auto& [name, status] : files) {
        const std::string lower = ascii_lower(file_name_of(name));
        if (lower.starts_with('.')) continue;
        if (lower.ends_with(".json") || lower.ends_with(".bin") || lower.starts_with("catalog")) {
            ranked.emplace_back(!is_local_catalog(name), version_in(name), status.modified_ns, name);
        }
    }
    std::ranges::sort(ranked, std::greater<>{});
    std::vector<std::string> names(ranked.size());
    std::ranges::transform(ranked, names.begin(), [](const auto& rank) { return std::get<std::string>(rank); });
    return names;
}

std::optional<Catalog> read_catalog_file(const std::string& path, const Memory& memory) {
    const std::string start = start_of_file(path, bundle_start_size);
    if (starts_like_catalog(start)) return read_catalog(map_file(path, memory));
    const std::string name = ascii_lower(file_name_of(path));
    if (!name.starts_with("catalog")) return std::nullopt;
    if (name.ends_with(".json") && !start.empty()) {
        // A tool may have saved it with its members in any order.
        const Bytes file = map_file(path, memory);
        if (decode_text(file.text()).find("\"m_EntryDataString\"") != std::string::npos) return read_catalog(file);
    }
    if (!find_bundle_start(start, 0)) return std::nullopt;
    const Bytes text = only_text_of(path, memory);
    return starts_like_catalog(text.text()) ? std::optional{read_catalog(text)} : std::nullopt;
}

BundlePlaces::BundlePlaces(const FileMap& files) {
    for (const auto& file : files) {
        const std::string lower = fold_case(file.first);
        for (std::string_view tail = lower; !tail.empty(); tail = below_first_folder(tail))
            by_tail_.emplace(tail, &file);
    }
}

std::string BundlePlaces::file_for(const Catalog::Location& bundle, std::string_view catalog) const {
    const std::string home{catalog.substr(0, catalog.size() - file_name_of(catalog).size())};
    const std::string path = path_in(bundle.id);
    const std::string_view own_name = own_name_in(path, with_slashes(bundle.key));
    const bool under_home =
        is_local_catalog(catalog) && bundle.id.starts_with("{UnityEngine.AddressableAssets.Addressables.RuntimePath}");

    // Best is a file that the tail leads to from the catalog's folder, then the longest tail, then the nearest file.
    std::tuple<bool, std::size_t, std::size_t, bool> best_fit;
    const std::string* best = nullptr;
    for (std::string_view tail = longest_tail(path, own_name); !tail.empty() && tail.size() >= own_name.size();
         tail = below_first_folder(tail)) {
        const auto [first, last] = by_tail_.equal_range(fold_case(tail));
        for (auto next = first; next != last; ++next) {
            const auto& [name, status] = *next->second;
            const bool in_place = name.starts_with(home) && fold_case(name.substr(home.size())) == next->first;
            // Elsewhere, a name alone could be another platform's or another build's.
            const bool confirmed = tail.size() > own_name.size() || (bundle.facts && bundle.facts->size == status.size);
            if (!in_place && (!confirmed || (under_home && !name.starts_with(home)))) continue;
            const std::tuple fit{in_place, tail.size(), folders_in_common(name, catalog), name.ends_with(tail)};
            if (best != nullptr && fit <= best_fit) continue;
            best_fit = fit;
            best = &name;
        }
    }
    return best != nullptr ? *best : home + std::string{under_home ? std::string_view{path} : own_name};
}

}  // namespace larder::internal::unity

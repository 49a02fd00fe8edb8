#include "unity/object_graph.hpp"

#include "unity/source.hpp"

namespace larder::internal::unity {

ObjectGraph::ObjectGraph(Build& build, const UnityProgress& progress) : digests_(build.size()) {
    errors_ =
        for_each_bundle(build, progress, [&](std::size_t index) { digests_[index] = digest_bundle(build, index); });
    std::size_t total = 0;
    for (const Digest& digest : digests_) {
        if (digest.damage) errors_.push_back(*digest.damage);
        first_nodes_.push_back(total);
        total += digest.items.size();
    }
    if (total > INT32_MAX) fail(ErrorCode::limit_exceeded, "the build has over 2,147,483,647 objects");
    find_homes(build);
    label();
}

// References lead where loading would follow them, which matters where several bundles hold a file of one name.
void ObjectGraph::find_homes(Build& build) {
    homes_.resize(digests_.size());
    for (std::size_t bundle = 0; bundle < digests_.size(); ++bundle) {
        const Contents* contents = digests_[bundle].contents.get();
        if (contents == nullptr) continue;
        const auto needs = attempt([&] { return build.dependencies(bundle); });
        homes_[bundle].resize(contents->files.size());
        for (std::uint32_t file = 0; file < contents->files.size(); ++file) {
            if (file < contents->own_count) homes_[bundle][file] = {bundle, file};
            if (file < contents->own_count || !needs) continue;
            const auto provider = (*needs)->providers.find(contents->files[file].key);
            if (provider == (*needs)->providers.end() || !digests_[provider->second].contents) continue;
            if (const auto own = digests_[provider->second].contents->own_file(provider->first)) {
                homes_[bundle][file] = {provider->second, *own};
            }
        }
    }
}

std::optional<std::uint32_t> ObjectGraph::node_of(std::size_t bundle, Target target) const {
    const std::optional<FileHome> home = homes_[bundle][target.file];
    const std::optional<std::size_t> item =
        home ? digests_[home->bundle].find({home->file, target.path_id}) : std::nullopt;
    if (!item) return std::nullopt;
    return static_cast<std::uint32_t>(first_nodes_[home->bundle] + *item);
}

void ObjectGraph::label() {
    for (std::size_t bundle = 0; bundle < digests_.size(); ++bundle) {
        const Digest& digest = digests_[bundle];
        for (const Digest::Item& item : digest.items) {
            std::uint64_t label = item.hash;
            for (const Target target : digest.references_of(item)) {
                const std::optional<std::uint32_t> node = node_of(bundle, target);
                if (node) labelled_.edges.push_back(*node);
                label =
                    combine_hash(label, node ? 0 : hash_identity(digest.contents->files[target.file], target.path_id));
            }
            labelled_.labels.push_back(label);
            labelled_.edge_starts.push_back(labelled_.edges.size());
        }
    }
}

std::vector<std::uint32_t> ObjectGraph::roots_of(std::size_t bundle, const Asset& asset) const {
    const Digest& digest = digests_[bundle];
    std::vector<Target> targets = digest.contents->preload_of(asset);
    targets.insert(targets.end(), asset.objects.begin(), asset.objects.end());
    if (asset.scene_file) {
        const auto file_of = [](const Digest::Item& item) { return item.id.file; };
        for (const Digest::Item& item : std::ranges::equal_range(digest.items, *asset.scene_file, {}, file_of)) {
            targets.push_back(item.id);
        }
    }
    std::vector<std::uint32_t> roots;
    for (const Target target : targets) {
        if (const std::optional<std::uint32_t> node = node_of(bundle, target)) roots.push_back(*node);
    }
    return roots;
}

std::unordered_map<std::string, std::uint64_t> ObjectGraph::loaded_sizes(const Build& build) const {
    std::vector<std::uint64_t> sizes;
    for (const Digest& digest : digests_) {
        for (const Digest::Item& item : digest.items) sizes.push_back(item.size);
    }
    std::vector<const Asset*> counted_for(sizes.size());
    std::unordered_map<std::string, std::uint64_t> totals;
    for (std::size_t bundle = 0; bundle < digests_.size(); ++bundle) {
        if (!digests_[bundle].contents) continue;
        for (const Asset& asset : digests_[bundle].contents->assets) {
            std::uint64_t total = 0;
            for (std::vector<std::uint32_t> pending = roots_of(bundle, asset); !pending.empty();) {
                const std::uint32_t node = pending.back();
                pending.pop_back();
                if (std::exchange(counted_for[node], &asset) == &asset) continue;
                total += sizes[node];
                for (std::size_t edge = labelled_.edge_starts[node]; edge < labelled_.edge_starts[node + 1]; ++edge) {
                    pending.push_back(labelled_.edges[edge]);
                }
            }
            totals.emplace(build.address(bundle, asset.name), total);
        }
    }
    return totals;
}

}  // namespace larder::internal::unity

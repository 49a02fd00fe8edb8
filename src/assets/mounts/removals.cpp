#include "assets/mounts/removals.hpp"

#include <map>

namespace larder::internal::assets {

Removals::Removals(std::span<const Layer> layers) {
    std::map<std::string_view, std::pair<std::vector<Glob>, std::vector<std::size_t>>> by_prefix;
    for (const Layer& layer : layers) {
        auto& [globs, heights] = by_prefix[layer.prefix];
        globs.insert(globs.end(), layer.globs.begin(), layer.globs.end());
        heights.resize(globs.size(), layer.height);
    }
    for (auto& [prefix, group] : by_prefix) {
        groups_.push_back({std::string{prefix}, GlobSet{group.first}, std::move(group.second)});
    }
}

std::optional<std::size_t> Removals::highest(std::string_view address) const {
    std::optional<std::size_t> highest;
    for (const SamePrefix& group : groups_) {
        if (!address.starts_with(group.prefix)) continue;
        const auto consider = [&](std::string_view file) {
            for (const std::uint32_t glob : group.globs.matching(file)) {
                highest = std::max(highest.value_or(0), group.heights[glob]);
            }
        };
        const std::string_view relative = address.substr(group.prefix.size());
        consider(relative);
        if (const std::size_t mark = relative.rfind('#'); mark != std::string_view::npos) {
            consider(relative.substr(0, mark));
        }
    }
    return highest;
}

std::shared_ptr<const RemovalList> RemovalList::read(Source& source, const std::string& prefix,
                                                     std::vector<Error>& warnings) {
    const std::string address = std::string{prefix}.append(removals_file_name);
    const Result<AssetInfo> info = source.find(address, {});
    if (!info && info.error().code() == ErrorCode::not_found) return nullptr;
    Result<ReadData> data = info ? source.read_now(address, {.size = max_removal_list_size + 1}) : info.error();
    if (data && data->bytes.size() > max_removal_list_size)
        data = Error{ErrorCode::limit_exceeded, "it is larger than 1 MiB"};
    const std::string file = (source.name() + '/').append(removals_file_name);
    if (!data) {
        warnings.emplace_back(data.error().code(), "removes nothing, because " + data.error().reason(), file);
        return nullptr;
    }
    auto list = std::make_shared<RemovalList>();
    list->globs = parse_removal_list(data->bytes.text(), file, warnings).globs;
    const Removals::Layer only{.prefix = prefix, .globs = list->globs};
    list->removals = Removals{{&only, 1}};
    return list;
}

}  // namespace larder::internal::assets

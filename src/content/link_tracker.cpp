#include "content/link_tracker.hpp"

#include <algorithm>

namespace larder::internal {

void LinkTracker::add(std::string_view path) {
    const auto [link, fresh] = links_.try_emplace(std::string{path});
    if (!fresh) return;
    link->second = target_of(path);
    if (!link->second.real_folder.empty()) real_folders_.emplace(path, link->second.real_folder);
}

void LinkTracker::remove(const PathSet& paths) {
    const auto covered = [&](const auto& link) { return paths.covers(link.first); };
    std::erase_if(links_, covered);
    std::erase_if(real_folders_, covered);
}

void LinkTracker::add_aliases(std::string_view real_path, PathSet& changed) const {
    for (const auto& [link, target] : real_folders_) {
        if (is_at_or_under(target, real_path)) {
            changed.add(link);
        } else if (is_at_or_under(real_path, target)) {
            changed.add(join_path(link, path_from(target, real_path)));
        }
    }
}

void LinkTracker::check(std::size_t count, PathSet& changed) {
    auto link = links_.upper_bound(last_checked_);
    for (count = std::min(count, links_.size()); count > 0; --count, ++link) {
        if (link == links_.end()) link = links_.begin();
        if (target_of(link->first) != link->second) changed.add(link->first);
        last_checked_ = link->first;
    }
}

LinkTracker::Target LinkTracker::target_of(std::string_view path) const {
    const std::string link = join_path(folder_, path);
    const Result<FileStatus> status = file_status(link);
    if (!status) return {};
    if (status->kind != FileKind::folder) return {*status, {}};
    return {FileStatus{.kind = FileKind::folder, .identity = status->identity}, real_path_of(link)};
}

}  // namespace larder::internal

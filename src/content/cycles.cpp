#include "content/cycles.hpp"

#include <algorithm>

namespace larder::internal {

std::optional<Error> find_need_cycle(std::span<const ContentFile> files, std::span<const Connections> graph,
                                     const FileNumbers& starts) {
    enum class Mark : std::uint8_t { unseen, on_path, done };
    struct Step {
        std::uint32_t file;
        std::size_t next_arc;
    };
    std::vector<Mark> marks(files.size(), Mark::unseen);
    std::vector<Step> path;
    const auto enter = [&](std::uint32_t file) {
        if (marks[file] != Mark::unseen) return;
        marks[file] = Mark::on_path;
        path.push_back({file, 0});
    };
    for (const std::uint32_t start : starts) {
        for (enter(start); !path.empty();) {
            Step& step = path.back();
            if (step.next_arc == graph[step.file].arcs.size()) {
                marks[step.file] = Mark::done;
                path.pop_back();
                continue;
            }
            const Arc arc = graph[step.file].arcs[step.next_arc++];
            if (arc.kind != EdgeKind::need) continue;
            if (marks[arc.target] == Mark::on_path) {
                std::string reason = "needs form a cycle: ";
                for (auto at = std::ranges::find(path, arc.target, &Step::file); at != path.end(); ++at) {
                    reason.append(files[at->file].address).append(" -> ");
                }
                return Error{ErrorCode::cycle, reason + files[arc.target].address + "; make one of them a link"};
            }
            enter(arc.target);
        }
    }
    return {};
}

}  // namespace larder::internal

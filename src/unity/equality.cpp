#include "unity/equality.hpp"

#include "unity/digest.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace larder::internal::unity {
namespace {

/// Starts with all nodes in one class and splits until nothing changes. Only the nodes with an edge to one that
/// changed class are looked at again, so a long chain costs no more than its length.
class Refinement {
public:
    explicit Refinement(const LabelledGraph& graph)
        : graph_(graph),
          classes_(graph.labels.size()),
          sizes_{graph.labels.size()},
          referrer_starts_(classes_.size() + 1) {
        for (const std::uint32_t target : graph.edges) ++referrer_starts_[target];
        std::partial_sum(referrer_starts_.begin(), referrer_starts_.end(), referrer_starts_.begin());
        referrers_.resize(graph.edges.size());
        for (std::uint32_t node = 0; node < classes_.size(); ++node) {
            for (const std::uint32_t target : edges_of(node)) referrers_[--referrer_starts_[target]] = node;
        }
    }

    std::vector<std::uint32_t> run() && {
        std::vector<std::uint32_t> stale(classes_.size());
        std::iota(stale.begin(), stale.end(), 0U);
        while (!stale.empty()) {
            std::vector<Signed> round = sign(stale);
            stale.clear();
            for (std::span<const Signed> rest = round; !rest.empty();) split(take_run(rest, &Signed::old_class), stale);
            std::ranges::sort(stale);
            stale.erase(std::unique(stale.begin(), stale.end()), stale.end());
        }
        return std::move(classes_);
    }

private:
    struct Signed {
        std::uint64_t signature;
        std::uint32_t old_class;
        std::uint32_t node;
    };

    template <class Key>
    static std::span<const Signed> take_run(std::span<const Signed>& rest, Key Signed::* key) {
        std::size_t length = 1;
        while (length < rest.size() && rest[length].*key == rest[0].*key) ++length;
        return std::exchange(rest, rest.subspan(length)).first(length);
    }

    std::span<const std::uint32_t> edges_of(std::uint32_t node) const {
        return std::span{graph_.edges}.subspan(graph_.edge_starts[node],
                                               graph_.edge_starts[node + 1] - graph_.edge_starts[node]);
    }

    std::vector<Signed> sign(const std::vector<std::uint32_t>& nodes) const {
        std::vector<Signed> round;
        for (const std::uint32_t node : nodes) {
            if (sizes_[classes_[node]] == 1) continue;
            std::uint64_t signature = graph_.labels[node];
            for (const std::uint32_t target : edges_of(node)) signature = combine_hash(signature, classes_[target]);
            round.push_back({signature, classes_[node], node});
        }
        std::ranges::sort(round, {}, [](const Signed& item) { return std::pair{item.old_class, item.signature}; });
        return round;
    }

    /// The members that were not looked at keep the class's number. If there are none, its largest part does.
    void split(std::span<const Signed> members, std::vector<std::uint32_t>& stale) {
        std::vector<std::span<const Signed>> parts;
        for (std::span<const Signed> rest = members; !rest.empty();)
            parts.push_back(take_run(rest, &Signed::signature));
        if (members.size() == sizes_[members[0].old_class]) {
            parts.erase(std::ranges::max_element(parts, {}, [](const auto& part) { return part.size(); }));
        }
        for (const std::span<const Signed> part : parts) {
            sizes_[part[0].old_class] -= part.size();
            for (const Signed& member : part) {
                classes_[member.node] = static_cast<std::uint32_t>(sizes_.size());
                stale.insert(stale.end(), referrers_.data() + referrer_starts_[member.node],
                             referrers_.data() + referrer_starts_[member.node + 1]);
            }
            sizes_.push_back(part.size());
        }
    }

    const LabelledGraph& graph_;
    std::vector<std::uint32_t> classes_;
    std::vector<std::size_t> sizes_;
    std::vector<std::size_t> referrer_starts_;
    std::vector<std::uint32_t> referrers_;
};

}  // namespace

std::vector<std::uint32_t> equality_classes(const LabelledGraph& graph) {
    return Refinement{graph}.run();
}

}  // namespace larder::internal::unity

#pragma once

#include <larder/assets/handle.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace larder {

/// A group's members are all that `addresses`, `glob`, `bundle` and `label` name. A glob, bundle or label that names
/// nothing fails.
struct GroupOptions {
    std::vector<std::string> addresses{};
    std::string glob{};
    std::string bundle{};  ///< All that its table includes, also what is stored elsewhere because it is shared.
    int priority = 0;
    /// Members that fail are logged and the rest stay. Otherwise the first failure fails the group and lets all go.
    bool allow_failures = false;
    std::string label{};  ///< One of `AssetInfo::labels`.
};

/// File bytes of the members and all that their edges need. Neither number ever falls.
struct Progress {
    std::uint64_t done = 0;
    std::uint64_t total = 0;  ///< Zero until a worker has added it up, then fixed.
    float fraction = 0;       ///< From 0 to 1, never backwards, and 1 only when ready.
};

/// One request for many assets. It holds them all, and is ready when they are.
class Group : public AnyHandle {
public:
    Group() noexcept = default;

    /// Constant time. Owner thread.
    Progress progress() const noexcept;

    /// A handle for each member, in order: the list, then the rest by address. Empty unless ready. Owner thread.
    std::vector<AnyHandle> members() const;

    /// As `AnyHandle::on_done`, with a `const Group&`.
    template <class Callback>
    Subscription on_done(Callback callback) const& {
        return listen<Group>(std::move(callback), {});
    }
    template <class Callback>
    Subscription on_done(Callback callback) && {
        return listen<Group>(std::move(callback), *this);
    }

private:
    friend class Assets;
    explicit Group(AnyHandle untyped) noexcept : AnyHandle(std::move(untyped)) {}
};

}  // namespace larder

#pragma once

#include "assets/mounts/library.hpp"
#include "assets/mounts/recent_storage.hpp"

#include <larder/assets/subscription.hpp>

#include <deque>
#include <set>

namespace larder::internal::assets {

/// Files that a source says have changed, by its own addresses.
struct SourceChanges {
    /// One of the places where the source is mounted.
    struct Place {
        MountOrder order;
        Mapping mapping;
    };

    std::vector<std::string> addresses;
    std::vector<Place> places;
    bool remounted = false;  ///< The files are as they were, but other mounts serve them.
};

/// The owner's view of the mounts: which are still opening, and what each says has changed. Owner thread.
class MountTable {
public:
    /// A background mount whose `open` has run.
    struct Opened {
        Result<MountId> outcome;
        std::shared_ptr<detail::Listener> done;
    };

    struct Polled {
        std::vector<SourceChanges> changes;
        std::vector<Error> warnings;
    };

    explicit MountTable(Library& library) noexcept : library_(library) {}

    Result<MountId> add(Mount::Opened source, const MountOptions& options);

    /// Gives the mount, for a worker to open.
    std::shared_ptr<Mount> add_unopened(std::function<Mount::Opened()> open, const MountOptions& options,
                                        std::shared_ptr<detail::Listener> done);

    Result<void> remove(MountId id);

    bool any_opening() const noexcept { return !opening_.empty(); }

    /// One that failed is unmounted.
    std::optional<Opened> take_opened();

    /// Drops the callbacks of those that are opening.
    void forget_unopened() noexcept { opening_.clear(); }

    /// Asks the mounts what has changed. If there are very many, each call asks some, and the next goes on from there.
    Polled poll();

    bool any_watches_files() const noexcept { return !watching_.empty(); }

    /// Any thread.
    RecentStorage& recent_storage() noexcept { return recent_storage_; }

private:
    struct Opening {
        std::shared_ptr<Mount> mount;
        std::shared_ptr<detail::Listener> done;
    };

    void note_opened(Mount& mount);
    std::vector<SourceChanges::Place> note_changes_in(const Source& source);

    Library& library_;
    std::deque<Opening> opening_;
    std::set<MountId> watching_;
    std::size_t next_to_poll_ = 0;
    RecentStorage recent_storage_;
};

}  // namespace larder::internal::assets

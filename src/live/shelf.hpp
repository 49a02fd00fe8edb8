#pragma once

#include "live/release.hpp"
#include "live/routine.hpp"

#include <mutex>

namespace larder::internal::live {

/// The releases in memory: the *active* one that the source serves, the *staged* one that waits for `activate`, and
/// any that a job or a read still holds. Its lock is never held across anything slow.
class Shelf {
public:
    using Releases = std::vector<std::shared_ptr<Release>>;

    // Any thread.

    std::shared_ptr<Release> active() const;
    std::shared_ptr<Release> staged() const;
    bool activate();
    std::vector<std::string> take_changes();

    /// Rises whenever a release is added, staged or activated.
    std::uint64_t changes() const noexcept { return changes_; }

    // For steps.

    /// Once, before it is shared.
    void start_with(const std::shared_ptr<Release>& release);

    /// The shelf is its last holder, so that the game's threads never pay for freeing it.
    void add(const std::shared_ptr<Release>& release);

    /// Works out what differs from the active release, and stages `release` unless it is that one. Whatever was staged
    /// is withdrawn first. One at a time.
    Routine<> stage(std::shared_ptr<Release> release);

    /// Frees the releases that nobody holds, and gives the rest. The shipped one counts only while active or staged.
    Releases in_use();

private:
    mutable std::mutex mutex_;
    std::shared_ptr<Release> active_;
    std::shared_ptr<Release> staged_;
    std::vector<std::string> staged_addresses_;
    std::vector<std::string> changed_addresses_;
    std::atomic<std::uint64_t> changes_{0};
    Releases downloaded_;
};

}  // namespace larder::internal::live

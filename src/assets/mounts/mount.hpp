#pragma once

#include "assets/mounts/mapped_source.hpp"
#include "assets/mounts/removals.hpp"
#include "assets/mounts/sorted_addresses.hpp"
#include "assets/support/remembered.hpp"

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>

namespace larder::internal::assets {

/// A mount hides those whose order is less.
struct MountOrder {
    int priority = 0;
    MountId id{};

    friend auto operator<=>(const MountOrder&, const MountOrder&) = default;
};

/// A source that may still have to be opened, and where it appears. Any thread.
class Mount {
public:
    using Opened = Result<std::shared_ptr<Source>>;

    /// With bad options it fails to open.
    Mount(MountId id, const MountOptions& options, std::function<Opened()> open);

    MountId id() const noexcept { return order_.id; }
    MountOrder order() const noexcept { return order_; }
    const Mapping& mapping() const noexcept { return mapping_; }

    /// Whether `open` has run, so that `open` and `source` do not block.
    bool settled() const noexcept { return settled_.load(std::memory_order_acquire); }

    /// Opens it, or waits for the thread that is doing so. Gives the game's source as it is.
    const Opened& open();

    /// The source with its addresses as mounted; null if it failed to open. Code that is opening a mount sees only
    /// the earlier ones.
    const std::shared_ptr<Source>& source();

    /// What `source` gives, if that is not the game's source itself.
    const MappedSource* mapped() const noexcept;

    // These block, and are for a mount that has a source.

    /// Null if it removes nothing.
    std::shared_ptr<const RemovalList> removal_list();

    /// At least the addresses that begin with `start`.
    std::shared_ptr<const SortedAddresses> addresses(std::string_view start);

    // These never block.

    void forget_removal_list() noexcept { removal_list_.forget(); }
    void forget_addresses() noexcept { addresses_.forget(); }

    /// Adds the mistakes that were found in its removal list since the last call.
    void take_warnings(std::vector<Error>& into);

private:
    MountOrder order_;
    Mapping mapping_;
    std::function<Opened()> open_;
    std::mutex mutex_;  ///< Held while opening, and afterwards only to reach the warnings.
    std::optional<Opened> opened_;
    std::shared_ptr<Source> source_;
    std::atomic<bool> settled_{false};
    std::atomic<bool> has_warnings_{false};
    std::vector<Error> warnings_;
    Remembered<RemovalList> removal_list_;
    Remembered<SortedAddresses> addresses_;
};

}  // namespace larder::internal::assets

#pragma once

#include <larder/assets/subscription.hpp>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace larder::internal::assets {

/// The callbacks that wait for one request to end. The request owns it, and `Notices` fills and empties it.
class Listeners {
public:
    bool empty() const noexcept { return entries_.empty(); }

    /// Destroys each callback uncalled.
    void cancel() {
        for (const Entry& entry : std::exchange(entries_, {})) {
            if (const auto listener = entry.listener.lock()) listener->self.reset();
        }
    }

private:
    friend class Notices;

    struct Entry {
        std::weak_ptr<detail::Listener> listener;
        std::uint64_t first_update = 0;  ///< The number of the first update that may call it.
    };

    std::vector<Entry> entries_;
};

}  // namespace larder::internal::assets

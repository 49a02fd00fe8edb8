#pragma once

#include <deque>

namespace larder::internal::assets {

/// `pop_front` for a queue that is in use all the time. One that runs empty starts over in the block that it has:
/// libc++'s would creep through that and keep a second one.
template <class Item>
void drop_front(std::deque<Item>& queue) noexcept {
    queue.pop_front();
    if (queue.empty()) queue.clear();
}

}  // namespace larder::internal::assets

#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <future>
#include <thread>
#include <vector>

namespace larder::internal {

/// Calls `work(index)` for each index below `count`, and returns when all have. The calling thread is one of the
/// `threads`, and gets any exception. Zero threads is one for each core.
template <class Work>
void for_each_in_parallel(std::size_t count, unsigned threads, const Work& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    if (threads == 0) threads = std::thread::hardware_concurrency();
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, count)) {
        helpers.push_back(std::async(std::launch::async, drain));
    }
    drain();
    for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace larder::internal

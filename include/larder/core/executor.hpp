#pragma once

#include <functional>

namespace larder {

/// The game's own job system, in place of Larder's threads. It is called from any thread with a short task to run
/// once, at any time and on any thread, the caller's included. It must not throw. A task that runs after its work is
/// over does nothing.
using Executor = std::function<void(std::function<void()>)>;

}  // namespace larder

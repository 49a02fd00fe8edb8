#pragma once

#include <atomic>
#include <csignal>

namespace larder::internal::cli {

/// While it lives, the first Ctrl-C is only noted, and a second ends the process.
class InterruptWatch {
public:
    InterruptWatch() {
        flag() = false;
        previous_ = std::signal(SIGINT, note);
        // A shell has a background job ignore it.
        if (previous_ == SIG_IGN) std::signal(SIGINT, SIG_IGN);
    }
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch() {
        if (previous_ != SIG_ERR) std::signal(SIGINT, previous_);
    }

    bool interrupted() const noexcept { return flag(); }

private:
    static std::atomic<bool>& flag() noexcept {
        static constinit std::atomic<bool> noted = false;
        return noted;
    }
    static void note(int /*signal*/) {
        flag() = true;
        std::signal(SIGINT, SIG_DFL);
    }

    void (*previous_)(int) = SIG_DFL;
};

}  // namespace larder::internal::cli

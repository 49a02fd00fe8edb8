#pragma once

#include "live/pump.hpp"

#include <vector>

namespace larder::internal::live {

struct RetryPolicy {
    std::size_t hosts = 1;
    unsigned attempts = 1;
    Time first_delay{};
};

struct Setback {
    std::size_t host = 0;
    bool lasting = false;  ///< Asking this host again will not help.
    Time retry_after{};    ///< The host's own wish.
};

/// Where and when to ask for one file next. A failure moves on to the next host at once, and each return to a host
/// waits twice as long as the last.
class Retries {
public:
    explicit Retries(std::size_t host) : host_(host) {}

    std::size_t host() const noexcept { return host_; }
    Time not_before() const noexcept { return not_before_; }

    /// Changes with each failure. Requests that were sent in one round and fail together count as one failure.
    unsigned round() const noexcept { return round_; }
    bool failing() const noexcept { return !failures_.empty(); }

    void note_progress() noexcept { failures_.clear(); }

    /// False once every host has had its attempts.
    bool note_failure(const Setback& setback, const RetryPolicy& policy, Time now) {
        constexpr Time longest_delay = std::chrono::minutes{1};
        ++round_;
        failures_.resize(policy.hosts);
        failures_[setback.host] = setback.lasting ? policy.attempts : failures_[setback.host] + 1;
        for (std::size_t turn = 1; turn <= policy.hosts; ++turn) {
            host_ = (setback.host + turn) % policy.hosts;
            if (failures_[host_] >= policy.attempts) continue;
            Time delay = failures_[host_] == 0 ? Time{} : std::min(policy.first_delay, longest_delay);
            for (unsigned failure = 1; failure < failures_[host_] && delay < longest_delay; ++failure) delay *= 2;
            if (host_ == setback.host) delay = std::max(delay, setback.retry_after);
            not_before_ = now + std::min(delay, longest_delay);
            return true;
        }
        failures_.clear();
        return false;
    }

private:
    std::size_t host_;
    Time not_before_ = Time::min();
    unsigned round_ = 0;
    std::vector<unsigned> failures_;  ///< At each host, since the last progress.
};

}  // namespace larder::internal::live

#pragma once

#include <larder/core/result.hpp>

#include "assets/support/time.hpp"

#include <deque>
#include <string>
#include <string_view>
#include <thread>

namespace larder::internal::assets {

/// Spans of work, for the Trace Event format that Perfetto reads. Owner thread.
class Trace {
public:
    static constexpr std::size_t max_spans = 1'000'000;

    void start();

    /// With no `thread`, the span belongs to none, and may overlap others.
    void add(const char* activity, std::string_view address, Time start, Time end,
             std::thread::id thread = std::this_thread::get_id()) {
        if (recording_ && spans_.size() < max_spans) {
            spans_.push_back({activity, std::string{address}, start, end, thread});
        }
    }

    bool recording() const noexcept { return recording_; }

    /// Keeps the spans if it fails.
    Result<void> stop(const std::string& file);

private:
    struct Span {
        const char* activity;
        std::string address;
        Time start;
        Time end;
        std::thread::id thread;
    };

    bool recording_ = false;
    std::deque<Span> spans_;
};

}  // namespace larder::internal::assets

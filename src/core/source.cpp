#include <larder/core/source.hpp>

#include "core/late_answer.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace larder {

Result<ReadData> Source::read_now(std::string_view address, ByteRange range) {
    if (!internal::may_wait_for(*this)) {
        const auto answer = std::make_shared<internal::LateAnswer>();
        read({.address = address, .range = range},
             [answer](Result<ReadData> result) { answer->give(std::move(result)); });
        if (std::optional<Result<ReadData>> result = answer->take({})) return *std::move(result);
        return internal::would_block(address);
    }

    // Most sources answer before `read` returns, and that path takes no lock.
    struct Rendezvous {
        std::optional<Result<ReadData>> result;
        std::thread::id caller = std::this_thread::get_id();
        bool answered_inline = false;
        std::mutex mutex;
        std::condition_variable answered;
    } meeting;

    read({.address = address, .range = range}, [&meeting](Result<ReadData> result) {
        if (std::this_thread::get_id() == meeting.caller) {
            meeting.result.emplace(std::move(result));
            meeting.answered_inline = true;
            return;
        }
        const std::lock_guard lock{meeting.mutex};
        meeting.result.emplace(std::move(result));
        meeting.answered.notify_one();
    });
    if (!meeting.answered_inline) {
        std::unique_lock lock{meeting.mutex};
        meeting.answered.wait(lock, [&] { return meeting.result.has_value(); });
    }
    return std::move(*meeting.result);
}

}  // namespace larder

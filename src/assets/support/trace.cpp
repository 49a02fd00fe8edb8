#include "assets/support/trace.hpp"

#include "core/text.hpp"
#include "core/whole_file.hpp"

#include <algorithm>

namespace larder::internal::assets {
namespace {

/// Written by hand, since the locale decides how a `double` prints.
std::string microseconds(Time time) {
    const auto nanoseconds = std::max(time, Time{}).count();
    return std::to_string(nanoseconds / 1000) + '.' + std::to_string(1000 + nanoseconds % 1000).substr(1);
}

}  // namespace

void Trace::start() {
    spans_.clear();
    recording_ = true;
}

Result<void> Trace::stop(const std::string& file) {
    recording_ = false;
    // The name may be a slip for that of an asset, or of a pack's file.
    const std::string earlier = first_bytes_of(file, 64);
    if (!earlier.empty() && earlier.find("\"traceEvents\"") == std::string::npos) {
        return Error{ErrorCode::already_exists, "this file is not a trace, so it is not replaced", file};
    }
    Time origin = Time::max();
    for (const Span& span : spans_) origin = std::min(origin, span.start);

    std::string json = R"({"traceEvents":[{"ph":"M","pid":1,"name":"process_name","args":{"name":"Larder"}})";
    const auto add_event = [&](const std::string& fields) { json.append(",\n{\"pid\":1,").append(fields) += '}'; };
    std::vector<std::thread::id> threads{std::this_thread::get_id()};
    std::size_t late_reads = 0;
    for (const Span& span : spans_) {
        const std::string name = span.activity + (span.address.empty() ? "" : ' ' + span.address);
        const std::string label = R"("cat":")" + std::string{span.activity} + R"(","name":)" + json_string(name);
        const auto at = [&](Time time) { return label + R"(,"ts":)" + microseconds(time - origin); };
        if (span.thread == std::thread::id{}) {
            const std::string id = R"(,"tid":1,"id":)" + std::to_string(++late_reads);
            add_event(at(span.start) + R"(,"ph":"b")" + id);
            add_event(at(span.end) + R"(,"ph":"e")" + id);
            continue;
        }
        const auto index = static_cast<std::size_t>(std::ranges::find(threads, span.thread) - threads.begin());
        if (index == threads.size()) threads.push_back(span.thread);
        add_event(at(span.start) + R"(,"ph":"X","dur":)" + microseconds(span.end - span.start) + R"(,"tid":)" +
                  std::to_string(index + 1));
    }
    for (std::size_t index = 0; index < threads.size(); ++index) {
        add_event(R"("ph":"M","name":"thread_name","tid":)" + std::to_string(index + 1) + R"(,"args":{"name":")" +
                  (index == 0 ? "owner" : "worker") + "\"}");
    }
    json += "]}\n";

    Result<void> written = save_file(file, std::as_bytes(std::span{json}));
    if (written) spans_ = {};
    return written;
}

}  // namespace larder::internal::assets

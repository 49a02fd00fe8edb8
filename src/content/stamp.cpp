#include "content/stamp.hpp"

#include "content/digest.hpp"

#include <algorithm>
#include <array>

namespace larder::internal {

Stamp stamp_of(const FileStatus& status) {
    const std::array<std::uint64_t, 4> fields{status.size, static_cast<std::uint64_t>(status.modified_ns),
                                              static_cast<std::uint64_t>(status.changed_ns), status.identity};
    return Stamp{digest_of({reinterpret_cast<const char*>(fields.data()), sizeof fields}) | 1};
}

bool has_settled(std::int64_t written_ns, std::int64_t now_ns) {
    // The clocks of Linux and Windows tick at least every 16 ms. A round time hints at FAT, which ticks every 2 s.
    constexpr std::int64_t millisecond = 1'000'000;
    const bool round = written_ns % (10 * millisecond) == 0;
    return written_ns < now_ns - (round ? 2'050 : 50) * millisecond;
}

bool has_settled(const FileStatus& status, std::int64_t now_ns) {
    return has_settled(std::max(status.modified_ns, status.changed_ns), now_ns);
}

}  // namespace larder::internal

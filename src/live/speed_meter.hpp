#pragma once

#include "live/pump.hpp"

#include <array>
#include <cstdint>

namespace larder::internal::live {

/// Bytes a second, over the last two seconds.
class SpeedMeter {
public:
    void add(std::uint64_t bytes, Time now) {
        if (sum(now) == 0) began_ = now;
        Bucket& bucket = buckets_[static_cast<std::uint64_t>(now / width) % buckets_.size()];
        if (bucket.number != now / width) bucket = {now / width, 0};
        bucket.bytes += bytes;
    }

    std::uint64_t read(Time now) const {
        const Time covered = width * (count - 1) + now % width;
        const std::chrono::duration<double> length = std::max(std::min(now - began_, covered), width);
        return static_cast<std::uint64_t>(static_cast<double>(sum(now)) / length.count());
    }

private:
    static constexpr Time width = std::chrono::milliseconds{250};
    static constexpr int count = 8;

    struct Bucket {
        std::int64_t number = 0;
        std::uint64_t bytes = 0;
    };

    std::uint64_t sum(Time now) const {
        std::uint64_t bytes = 0;
        for (const Bucket& bucket : buckets_) bytes += now / width - bucket.number < count ? bucket.bytes : 0;
        return bytes;
    }

    std::array<Bucket, count> buckets_{};
    Time began_{};
};

}  // namespace larder::internal::live

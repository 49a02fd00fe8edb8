#pragma once

#include <chrono>
#include <cstdint>
#include <type_traits>

namespace larder {

/// A length of time, made from any `std::chrono` duration and rounded to a nanosecond. From 146 years up it is
/// `forever()`, so `seconds::max()` does not overflow. A negative one, or a NaN, is not `valid()`: a pool refuses it,
/// and to `Assets` and `AnyWorld::update` it is no time at all.
class Duration {
public:
    constexpr Duration() noexcept = default;

    template <class Rep, class Period>
    constexpr Duration(std::chrono::duration<Rep, Period> length) noexcept {
        using Scale = std::ratio_divide<Period, std::nano>;
        const double rough = static_cast<double>(length.count()) * Scale::num / Scale::den;
        if (rough >= static_cast<double>(longest)) {
            ticks_ = longest;
        } else if (!(rough >= 0)) {
            ticks_ = -1;
        } else if constexpr (std::is_integral_v<Rep> && Scale::den == 1) {
            const std::int64_t exact = static_cast<std::int64_t>(length.count()) * Scale::num;
            ticks_ = exact < longest ? exact : longest;
        } else {
            ticks_ = static_cast<std::int64_t>(rough);
            if (rough - static_cast<double>(ticks_) >= 0.5) ++ticks_;
        }
    }

    static constexpr Duration forever() noexcept { return std::chrono::nanoseconds{longest}; }

    constexpr bool valid() const noexcept { return ticks_ >= 0; }
    constexpr std::chrono::nanoseconds nanoseconds() const noexcept { return std::chrono::nanoseconds{ticks_}; }

    friend constexpr bool operator==(Duration, Duration) noexcept = default;

private:
    // Two of these can be added without overflow.
    static constexpr std::int64_t longest = (std::int64_t{1} << 62) - 1;

    std::int64_t ticks_ = 0;
};

}  // namespace larder

#pragma once

#include <larder/core/result.hpp>

#include <initializer_list>
#include <string>
#include <string_view>

namespace larder::internal::assets {

/// A set of a state machine's states, for its table of allowed moves.
template <class State>
class StateSet {
public:
    constexpr StateSet(std::initializer_list<State> states) noexcept {
        for (const State state : states) bits_ |= 1U << static_cast<unsigned>(state);
    }

    constexpr bool contains(State state) const noexcept { return (bits_ >> static_cast<unsigned>(state) & 1U) != 0; }

private:
    unsigned bits_ = 0;
};

/// Aborts, in every build, if one of the loader's own rules is broken.
inline void check(bool holds, const char* rule, std::string_view address = {}) noexcept {
    if (!holds) detail::abort_with("a bug in Larder broke this rule: ", rule + (" [" + std::string{address} + ']'));
}

}  // namespace larder::internal::assets

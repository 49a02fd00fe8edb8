#pragma once

#include <initializer_list>
#include <string_view>

namespace larder::internal::assets {

/// A set of a state machine's states, for its table of allowed moves.
template <class State>
class StateSet {
public:
    consteval StateSet(std::initializer_list<State> states) noexcept {
        for (const State state : states) bits_ |= 1U << static_cast<unsigned>(state);
    }

    constexpr bool contains(State state) const noexcept { return (bits_ >> static_cast<unsigned>(state) & 1U) != 0; }

private:
    unsigned bits_ = 0;
};

[[noreturn]] void abort_for_rule(const char* rule, std::string_view address) noexcept;

/// Aborts, in every build, if one of the loader's own rules is broken.
inline void check(bool holds, const char* rule, std::string_view address = {}) noexcept {
    if (!holds) abort_for_rule(rule, address);
}

}  // namespace larder::internal::assets

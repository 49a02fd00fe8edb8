#pragma once

#include <larder/core/result.hpp>

#include <exception>

namespace larder::detail {

/// Runs the game's code and turns what it throws into an error. It is a template so that it compiles with the
/// game's flags, whichever way the library was built.
template <class Outcome, class Call>
Outcome guarded(Call&& call) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        return call();
    } catch (const std::exception& thrown) {
        return Error{ErrorCode::loader_failed, std::string{"threw: "} + thrown.what()};
    } catch (...) {
        return Error{ErrorCode::loader_failed, "threw something that is not a std::exception"};
    }
#else
    return call();
#endif
}

}  // namespace larder::detail

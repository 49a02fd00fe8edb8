#pragma once

#include <larder/core/result.hpp>

#include <gtest/gtest.h>

#include <ostream>
#include <string_view>

namespace larder {

inline void PrintTo(ErrorCode code, std::ostream* out) {
    *out << to_string(code);
}

namespace test {

/// For `ASSERT_TRUE(succeeded(result))`: a failure shows the error's message.
template <class Outcome>
::testing::AssertionResult succeeded(const Outcome& outcome) {
    if (outcome) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << outcome.error().message();
}

/// Whether `outcome` failed with `code`, and with `words` in its message.
template <class Outcome>
::testing::AssertionResult failed_with(const Outcome& outcome, ErrorCode code, std::string_view words = {}) {
    if (outcome) return ::testing::AssertionFailure() << "it succeeded";
    const Error& error = outcome.error();
    if (error.code() == code && error.message().find(words) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << to_string(error.code()) << ": " << error.message();
}

}  // namespace test
}  // namespace larder

#pragma once

#include <larder/core/result.hpp>

#include <exception>
#include <new>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>

// Nearly every read of a bundle can fail, so inside this module a failure is thrown. `attempt` turns it back into a
// value, and nothing is thrown past the module's edge.
namespace larder::internal::unity {

struct Failure : std::exception {
    explicit Failure(Error cause) noexcept : error(std::move(cause)) {}
    Error error;
};

[[noreturn]] inline void fail(const Error& error) {
    throw Failure{error};
}

[[noreturn]] inline void fail(ErrorCode code, std::string reason) {
    fail(Error{code, std::move(reason)});
}

[[noreturn]] inline void fail_damaged(std::string_view what) {
    fail(ErrorCode::corrupt, "damaged: " + std::string{what});
}

template <class T>
T value_of(Result<T>&& result) {
    if (!result) fail(result.error());
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

template <class Work>
Result<std::invoke_result_t<Work>> attempt(Work&& work) {
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return failure.error;
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::limit_exceeded, "there is not enough memory to read it"};
    } catch (const std::system_error& refusal) {
        return Error{ErrorCode::io, refusal.what()};
    }
}

/// The same, with a failure put down to `subject`.
template <class Work>
Result<std::invoke_result_t<Work>> attempt(std::string_view subject, Work&& work) {
    auto outcome = attempt(std::forward<Work>(work));
    if (!outcome) return outcome.error().within(std::string{subject});
    return outcome;
}

}  // namespace larder::internal::unity

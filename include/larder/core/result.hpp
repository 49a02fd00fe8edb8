#pragma once

#include <larder/core/error.hpp>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>

namespace larder {

namespace detail {

[[noreturn]] inline void abort_with(const char* what, const std::string& why = {}) noexcept {
    std::fprintf(stderr, "larder: %s%s\n", what, why.c_str());
    std::abort();
}

}  // namespace detail

/// A value or an `Error`. Test it first: taking the side that is not there prints why and aborts.
template <class T = void>
class [[nodiscard]] Result {
public:
    using value_type = T;

    template <class U = T>
        requires(std::is_convertible_v<U, T> && !std::is_same_v<std::remove_cvref_t<U>, Result> &&
                 !std::is_same_v<std::remove_cvref_t<U>, Error>)
    Result(U&& value) : state_(std::in_place_index<0>, std::forward<U>(value)) {}
    Result(Error error) noexcept : state_(std::in_place_index<1>, std::move(error)) {}

    /// Converts the value, as from a pointer to a derived class.
    template <class U>
        requires(!std::is_same_v<U, T> && std::is_convertible_v<U, T> && !std::is_convertible_v<Result<U>, T>)
    Result(Result<U> other) : Result(other ? Result(*std::move(other)) : Result(other.error())) {}

    explicit operator bool() const noexcept { return state_.index() == 0; }

    T& operator*() & noexcept { return *checked(*this); }
    const T& operator*() const& noexcept { return *checked(*this); }
    /// By value, so that `for (auto& item : *make_list())` does not dangle.
    T operator*() && { return std::move(*checked(*this)); }
    T* operator->() noexcept { return checked(*this); }
    const T* operator->() const noexcept { return checked(*this); }

    const Error& error() const noexcept {
        const Error* error = std::get_if<1>(&state_);
        if (error == nullptr) detail::abort_with("took the error of a Result that succeeded");
        return *error;
    }

private:
    template <class Self>
    static auto* checked(Self& self) noexcept {
        auto* value = std::get_if<0>(&self.state_);
        if (value == nullptr) detail::abort_with("took the value of a failed Result: ", self.error().message());
        return value;
    }

    std::variant<T, Error> state_;
};

/// Success, or an `Error`. `return {};` is success.
template <>
class [[nodiscard]] Result<void> {
public:
    using value_type = void;

    Result() noexcept = default;
    Result(Error error) noexcept : error_(std::move(error)) {}

    explicit operator bool() const noexcept { return !error_; }

    const Error& error() const noexcept {
        if (!error_) detail::abort_with("took the error of a Result that succeeded");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

}  // namespace larder

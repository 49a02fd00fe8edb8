#pragma once

#include <larder/core/source.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// The one of `known` that `written` is most likely a slip for, ignoring ASCII case; empty if none is close.
std::string_view closest_word(std::string_view written, std::span<const std::string_view> known);

/// A stable merge sort of words that can be done a little at a time.
class GradualSort {
public:
    using Less = bool (*)(std::string_view, std::string_view);

    GradualSort() = default;
    GradualSort(std::vector<std::string_view> words, Less less) : words_(std::move(words)), less_(less) {}

    /// Compares a few thousand words. True once they are sorted.
    bool advance();
    const std::vector<std::string_view>& words() const noexcept { return words_; }

private:
    std::vector<std::string_view> words_;
    std::vector<std::string_view> merged_;
    Less less_ = nullptr;
    std::size_t run_ = 1;   ///< The length of the sorted runs in `words_`.
    std::size_t left_ = 0;  ///< The next word of the first of the two runs that are being merged.
};

/// Finds what a missing address was meant to be. Building it lists the sources once; each question after that looks
/// at a bounded number of addresses.
class AddressSuggester {
public:
    /// Before the first question.
    void add(Source& source);

    /// Sorts a little, for a caller that must not be long. True once a question is quick.
    bool prepare_some();

    /// The `not_found` error for `address`, with "did you mean" if something is near.
    Error not_found(std::string_view address);

private:
    std::string suggest(std::string_view address);

    std::vector<char> text_;  ///< Every address, in one block so that it is quick to free.
    std::vector<std::size_t> ends_;
    std::optional<GradualSort> by_path_;
    std::optional<GradualSort> by_name_;
};

}  // namespace larder::internal

#pragma once

#include <larder/core/result.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// A pattern over addresses, the same wherever Larder takes one.
///
/// `*` and `?` match within one name, `**` across folders, and `{a,b}` either. A pattern with a wildcard and no `/`
/// matches in any folder; a leading `/` ties it to the root. A pattern with no wildcard, or one that ends in `/`,
/// also matches everything in the folder that it names. `\` reads as `/`.
class Glob {
public:
    enum class Case { exact, ignored };

    /// Fails when the pattern is empty, a brace is not closed, or the braces give over 1,024 alternatives.
    static Result<Glob> parse(std::string_view pattern, Case letter_case = Case::exact);

    /// Takes at most the product of the two lengths.
    bool matches(std::string_view address) const noexcept;

    /// What every match starts with, to narrow a search of sorted addresses. Meaningful for `Case::exact`.
    std::string_view prefix() const noexcept;

private:
    std::vector<std::string> alternatives_;
    bool ignore_case_ = false;
};

}  // namespace larder::internal

#pragma once

#include <larder/core/result.hpp>

#include <bitset>
#include <cstdint>
#include <span>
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
    friend class GlobSet;

    std::vector<std::string> alternatives_;
    bool ignore_case_ = false;
};

/// Many globs, asked together. Each is filed under the rarest piece of plain text that its matches must hold, so a
/// question tries only the few whose piece is in the address. Any thread.
class GlobSet {
public:
    GlobSet() = default;

    /// The globs must all treat letter case alike.
    explicit GlobSet(std::span<const Glob> globs);

    /// The places, among the globs given, of those that match. Ascending.
    std::vector<std::uint32_t> matching(std::string_view address) const;

    /// How many patterns `matching` would try.
    std::size_t tries_for(std::string_view address) const { return candidates_for(address).size(); }

private:
    struct Entry {
        std::string piece;
        std::string alternative;
        std::uint32_t glob = 0;
    };

    std::vector<const Entry*> candidates_for(std::string_view address) const;

    std::vector<Entry> entries_;  ///< Sorted by piece.
    std::bitset<256> first_bytes_;
    bool ignore_case_ = false;
};

}  // namespace larder::internal

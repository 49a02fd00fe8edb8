#pragma once

#include "content/findings.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal {

/// A JSON value without what cannot be a path, so that a map of a million tiles is a handful of nodes. Below the
/// top two levels of objects only strings and what holds them are kept, and a long string keeps only its start.
struct JsonNode {
    enum class Kind : std::uint8_t { absent, scalar, string, array, object };

    Kind kind = Kind::absent;
    std::string key{};   ///< Empty in an array.
    std::string text{};  ///< Empty for all but a string.
    std::vector<JsonNode> children{};

    /// The last member of that name, or an absent node.
    const JsonNode& operator[](std::string_view name) const;
    bool has(std::string_view name) const { return (*this)[name].kind != Kind::absent; }
};

struct JsonOutline {
    JsonNode root;  ///< After a failure, what came before it.
    std::optional<ScanFailure> failure;
};

/// Allows comments, trailing commas, NaN and Infinity. Nesting is limited, so a recursive walk of the result is safe.
JsonOutline outline_json(std::string_view text);

}  // namespace larder::internal

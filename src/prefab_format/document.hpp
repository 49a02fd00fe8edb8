#pragma once

#include <larder/core/result.hpp>

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::prefab_format {

using Json = nlohmann::json;

/// The keys and array indices that lead to a value.
using JsonPath = std::vector<std::string>;

/// The file that a document came from, for reporting its mistakes.
struct Origin {
    std::string address{};
    std::string text{};  ///< UTF-8. Empty if the document was never text.

    /// "file: line 7, children/1/name: reason". Reads the text again to find the line.
    Error mistake(const JsonPath& place, const std::string& reason, ErrorCode code = ErrorCode::invalid_content) const;
};

/// A file's bytes as the text that `parse_document` takes.
Origin origin_of(std::string address, std::string_view bytes);

/// JSON with comments. Refuses a key that is repeated in one object, and nesting past 512.
Result<Json> parse_document(const Origin& origin);

/// A value in a few words, for "found ...".
std::string describe(const Json& value);

/// The user's text in quotes, cut short if it is long.
std::string in_quotes(std::string_view text);

}  // namespace larder::internal::prefab_format

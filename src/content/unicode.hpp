#pragma once

#include <string>
#include <string_view>

namespace larder::internal {

bool is_ascii(std::string_view text);

/// Text that is not UTF-8 comes back as it is.
std::string to_nfc(std::string_view text);

/// Equal for names that differ only in letter case or Unicode form.
std::string folded_name(std::string_view text);

/// A text file as UTF-8 with no byte order mark: a view of `file`, or of `storage` if it had to be converted.
/// UTF-16 is recognised with or without a mark, and bytes that are not UTF-8 are read as Windows-1252.
std::string_view as_utf8(std::string_view file, std::string& storage);

/// Whether the file's start shows that it is text in no encoding that `as_utf8` knows.
bool is_binary(std::string_view file);

/// Whether `as_utf8` would have to read some of the file as Windows-1252.
bool is_legacy_text(std::string_view file);

/// A `%` that two hex digits do not follow stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace larder::internal

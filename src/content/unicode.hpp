#pragma once

#include <string>
#include <string_view>

namespace larder::internal {

/// Text that is not UTF-8 comes back as it is.
std::string to_nfc(std::string_view text);

/// Equal for names that differ only in letter case or Unicode form.
std::string folded_name(std::string_view text);

/// A text file as UTF-8 with no byte order mark: a view of `file`, or of `storage` if it had to be converted.
/// UTF-16 is recognised with or without a mark, and bytes that are not UTF-8 are read as Windows-1252.
std::string_view as_utf8(std::string_view file, std::string& storage);

}  // namespace larder::internal

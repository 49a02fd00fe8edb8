#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace larder::internal::cli {

/// Which file names a system can hold.
enum class NameRules { posix, windows };
constexpr NameRules native_name_rules =
    std::filesystem::path::preferred_separator == '/' ? NameRules::posix : NameRules::windows;

/// A relative path that names an ordinary file below the folder that it is joined to. `name` itself if it does.
std::string safe_file_name(std::string_view name, NameRules rules);

/// Such as "a/b~2.png" for "a/b.png".
std::string numbered_file_name(std::string_view name, unsigned number);

}  // namespace larder::internal::cli

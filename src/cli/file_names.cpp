#include "cli/file_names.hpp"

#include "core/address_parts.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <array>

namespace larder::internal::cli {
namespace {

/// Windows opens a device for these in any folder, whatever extension follows.
bool is_device_name(std::string_view part) {
    constexpr std::array<std::string_view, 6> devices = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    constexpr std::array<std::string_view, 3> superscripts = {"\u00b9", "\u00b2", "\u00b3"};
    std::string stem = ascii_lower(part.substr(0, part.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    if (!stem.starts_with("com") && !stem.starts_with("lpt")) return std::ranges::count(devices, stem) > 0;
    const std::string_view port = std::string_view{stem}.substr(3);
    return (port.size() == 1 && port[0] >= '0' && port[0] <= '9') || std::ranges::count(superscripts, port) > 0;
}

bool is_forbidden_letter(char letter, NameRules rules) {
    if (letter == '\0' || letter == '\\') return true;
    if (rules == NameRules::posix) return false;
    return static_cast<unsigned char>(letter) < 0x20 ||
           std::string_view{R"(<>:"|?*)"}.find(letter) != std::string::npos;
}

std::string safe_part(std::string_view part, NameRules rules) {
    if (part.empty() || part == "." || part == "..") return "_";
    std::string safe;
    if (rules == NameRules::windows && is_device_name(part)) safe += '_';
    while (!part.empty()) {
        const std::size_t length = is_forbidden_letter(part[0], rules) ? 0 : utf8_sequence_length(part);
        safe += length == 0 ? "_" : part.substr(0, length);
        part.remove_prefix(std::max<std::size_t>(length, 1));
    }
    // Windows drops a final dot or space, which would make ".. " the parent.
    if (rules == NameRules::windows && (safe.ends_with('.') || safe.ends_with(' '))) safe += '_';
    return safe;
}

}  // namespace

std::string safe_file_name(std::string_view name, NameRules rules) {
    std::string safe;
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/')) {
        safe.append(safe_part(name.substr(0, slash), rules)).append("/");
        name.remove_prefix(slash + 1);
    }
    return safe += safe_part(name, rules);
}

std::string numbered_file_name(std::string_view name, unsigned number) {
    std::string numbered{name};
    return numbered.insert(name.size() - extension_of(name).size(), '~' + std::to_string(number));
}

}  // namespace larder::internal::cli

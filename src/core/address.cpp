#include <larder/core/address.hpp>

#include "core/address_parts.hpp"
#include "core/text.hpp"

namespace larder {
namespace {

bool is_separator(char letter) {
    return letter == '/' || letter == '\\';
}

bool has_drive(std::string_view address) {
    if (address.size() < 3 || address[1] != ':' || !is_separator(address[2])) return false;
    const char drive = internal::ascii_lower(address[0]);
    return drive >= 'a' && drive <= 'z';
}

Error invalid_address(std::string_view address, const char* reason) {
    return {ErrorCode::invalid_address, reason, std::string{address.substr(0, internal::max_address_size)}};
}

/// Walks the parts of `path` from the folder `normal`.
Result<std::string> walk_from(std::string normal, std::string_view path, std::string_view written) {
    if (path.size() > internal::max_address_size) return invalid_address(written, "longer than 4096 bytes");
    if (has_drive(path) || (!path.empty() && is_separator(path[0]))) {
        return invalid_address(written, "an address is relative to the content root, and this one is absolute");
    }
    if (!internal::is_utf8(path) || path.find('\0') != std::string_view::npos) {
        return invalid_address(written, "not valid UTF-8 text");
    }
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(path.size(), part.size() + 1));
        if (part == "..") {
            if (normal.empty()) return invalid_address(written, "\"..\" leads above the content root");
            normal.resize(internal::folder_of(normal).size());
        } else if (!part.empty() && part != ".") {
            normal.append(normal.empty() ? "" : "/").append(part);
        }
    }
    if (normal.empty()) return invalid_address(written, "the address is empty");
    if (normal.size() > internal::max_address_size) return invalid_address(written, "longer than 4096 bytes");
    if (has_drive(normal)) return invalid_address(written, "starts with a drive letter");
    return normal;
}

}  // namespace

bool internal::is_normal_address(std::string_view address) noexcept {
    if (address.size() > max_address_size || has_drive(address)) return false;
    const auto is_name = [](std::string_view part) { return !part.empty() && part != "." && part != ".."; };
    std::size_t part_start = 0;
    bool ascii = true;
    for (std::size_t at = 0; at < address.size(); ++at) {
        const char letter = address[at];
        if (letter == '\\' || letter == '\0') return false;
        ascii &= static_cast<unsigned char>(letter) < 0x80;
        if (letter != '/') continue;
        if (!is_name(address.substr(part_start, at - part_start))) return false;
        part_start = at + 1;
    }
    return is_name(address.substr(part_start)) && (ascii || is_utf8(address));
}

Result<std::string> normalize_address(std::string_view address) {
    if (internal::is_normal_address(address)) return std::string{address};
    return walk_from({}, address, address);
}

Result<std::string> resolve_reference(std::string_view from, std::string_view reference) {
    if (reference.ends_with('\r')) reference.remove_suffix(1);
    if (reference.empty()) return invalid_address(from, "holds an empty reference");
    if (is_separator(reference[0])) return walk_from({}, reference.substr(1), reference);
    return walk_from(std::string{internal::folder_of(from)}, reference, reference);
}

}  // namespace larder

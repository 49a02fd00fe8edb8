#include "pack/format.hpp"

#include <string>

namespace larder::internal::pack {

static_assert(sizeof(FileHeader) == 32 && sizeof(SectionRecord) == 32 && sizeof(BundleRecord) == 48 &&
              sizeof(AssetRecord) == 40 && sizeof(ChunkRecord) == 24 && sizeof(EdgeRecord) == 24);

bool is_bundle_file_name(std::string_view name) noexcept {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
    if (!name.ends_with(bundle_extension)) return false;
    name.remove_suffix(bundle_extension.size());
    return !name.empty() && name.find_first_not_of(allowed) == std::string_view::npos;
}

Result<FileHeader> parse_header(std::span<const std::byte> start, const Magic& magic) {
    const std::size_t comparable = std::min(start.size(), magic.size());
    if (!std::ranges::equal(start.first(comparable), bytes_of(magic).first(comparable))) {
        const std::string_view text{reinterpret_cast<const char*>(start.data()), start.size()};
        if (magic != catalog_magic && magic != bundle_magic && text.starts_with("PK\3\4")) {
            return Error{ErrorCode::wrong_format,
                         "this is a zip, not a one-file pack; unpack it, or open it with open_zip"};
        }
        return Error{ErrorCode::wrong_format, magic == catalog_magic  ? "not a Larder catalog"
                                              : magic == bundle_magic ? "not a Larder bundle"
                                                                      : "neither a folder nor a one-file pack"};
    }
    if (start.size() < sizeof(FileHeader)) {
        return Error{ErrorCode::corrupt, "truncated: it ends after " + std::to_string(start.size()) + " bytes"};
    }
    const auto header = record_at<FileHeader>(start.data());
    if (header.version == 0) return Error{ErrorCode::corrupt, "damaged: there is no format version 0"};
    if (header.version > format_version) return too_new("format version " + std::to_string(header.version));
    if (header.flags != 0) return too_new("an unknown flag");
    return header;
}

Result<void> check_file_size(std::uint64_t size, std::uint64_t expected) {
    if (size == expected) return {};
    return Error{ErrorCode::corrupt, (size < expected ? "truncated: it has " : "damaged: it has ") +
                                         std::to_string(size) + " bytes and should have " + std::to_string(expected)};
}

Error too_new(std::string_view what) {
    return {ErrorCode::unsupported, "uses " + std::string{what} + ", which needs a newer version of Larder"};
}

}  // namespace larder::internal::pack

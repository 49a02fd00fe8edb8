#include "assets/mounts/mapping.hpp"

#include <larder/core/address.hpp>

namespace larder::internal::assets {

Result<std::string> as_folder(std::string_view written) {
    // With a file in it, the root is an address like any other.
    const std::string_view relative = written.substr(std::min(written.find_first_not_of("/\\"), written.size()));
    Result<std::string> file = normalize_address(relative.empty() ? "x" : std::string{relative} + "/x");
    if (!file) return Error{file.error().code(), file.error().reason(), std::string{written}};
    file->pop_back();
    return file;
}

Result<Mapping> Mapping::from(const MountOptions& options) {
    Mapping mapping;
    if (options.prefix.empty() && options.subfolder.empty()) return mapping;
    Result<std::string> prefix = as_folder(options.prefix);
    if (!prefix) return prefix.error();
    Result<std::string> subfolder = as_folder(options.subfolder);
    if (!subfolder) return subfolder.error();
    mapping.prefix_ = *std::move(prefix);
    mapping.subfolder_ = *std::move(subfolder);
    return mapping;
}

std::string Mapping::mounted(std::string_view own) const {
    return std::string{prefix_}.append(shows(own) ? own.substr(subfolder_.size()) : own);
}

std::optional<std::string> Mapping::own(std::string_view mounted) const {
    if (!mounted.starts_with(prefix_)) return std::nullopt;
    return std::string{subfolder_}.append(mounted.substr(prefix_.size()));
}

}  // namespace larder::internal::assets

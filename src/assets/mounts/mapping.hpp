#pragma once

#include <larder/assets/mounts.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace larder::internal::assets {

/// Between a source's own addresses and those that it is mounted at.
class Mapping {
public:
    Mapping() = default;

    /// Fails if a folder is above the root, or is no valid address.
    static Result<Mapping> from(const MountOptions& options);

    bool changes_nothing() const noexcept { return prefix_.empty() && subfolder_.empty(); }

    /// Empty, or with a last `/`.
    const std::string& prefix() const noexcept { return prefix_; }

    bool shows(std::string_view own) const noexcept { return own.starts_with(subfolder_); }

    /// Where one of the source's files is. One outside the subfolder is taken to be under the prefix too.
    std::string mounted(std::string_view own) const;

    /// Nothing if the address is outside the prefix.
    std::optional<std::string> own(std::string_view mounted) const;

private:
    std::string prefix_;
    std::string subfolder_;
};

/// A folder that the game names, as its addresses begin: empty for the root, else with a last `/`.
Result<std::string> as_folder(std::string_view written);

}  // namespace larder::internal::assets

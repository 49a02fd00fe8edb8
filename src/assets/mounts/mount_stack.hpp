#pragma once

#include "assets/mounts/mount_index.hpp"

namespace larder::internal::assets {

/// An asset, and the mount that won it.
struct Found {
    std::shared_ptr<Source> source;
    const MappedSource* mapped = nullptr;  ///< The same source, if the mount has a prefix or a subfolder.
    MountId mount{};
    AssetInfo info;
};

/// The mounts at one moment, and what they show together. Any thread. Whatever reaches a source may block.
class MountStack {
public:
    /// `mounts` may be in any order.
    MountStack(std::vector<std::shared_ptr<Mount>> mounts, std::uint64_t generation);

    /// Lowest first.
    const std::vector<std::shared_ptr<Mount>>& mounts() const noexcept { return mounts_; }

    /// Grows with each mount, each unmount, and each change to what a mount removes.
    std::uint64_t generation() const noexcept { return generation_; }

    /// Takes a normalised address. Its error may name nothing: see `says_nothing`.
    Result<Found> find(std::string_view address, TypeId type) const;

    /// The same with fewer copies. `into` is left as it was by a failure.
    Result<void> find(std::string_view address, TypeId type, Found& into) const;

    /// The addresses that `accept` takes from any mount, and that none above that mount removes. Sorted, each once.
    std::vector<std::string> select(const std::function<bool(const AssetInfo&)>& accept) const;

    /// What the mounts above the lowest remove.
    Removals removals() const;

private:
    struct Search;

    bool ask(std::size_t height, Search& search) const;
    std::optional<Error> removal_by(std::size_t height, std::string_view address) const;

    std::vector<std::shared_ptr<Mount>> mounts_;
    std::uint64_t generation_;
    mutable MountIndex index_;
};

/// Whether the error is a bare code.
bool says_nothing(const Error& error);

/// `folder` is as `as_folder` gives it. Empty if no mount shows anything in it.
FolderListing list_folder(const MountStack& stack, const std::string& folder);

}  // namespace larder::internal::assets

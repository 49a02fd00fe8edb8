#pragma once

#include "assets/mounts/mount.hpp"
#include "core/glob.hpp"

#include <memory>
#include <vector>

namespace larder::internal::assets {

class Library;

struct LoaderEntry {
    std::string pattern;
    Glob glob;
    std::shared_ptr<detail::Loader> loader;
    LoaderOptions options;
};

/// An asset, and the mount that won it.
struct Found {
    std::shared_ptr<Source> source;
    MountId mount{};
    AssetInfo info;
};

/// The mounts and loaders at one moment, each oldest first. Immutable, so any thread may use it. Whatever reaches a
/// source may block.
class Setup {
public:
    Setup(std::vector<std::shared_ptr<Mount>> mounts, std::vector<LoaderEntry> loaders,
          std::weak_ptr<const Library> library)
        : mounts_(std::move(mounts)), loaders_(std::move(loaders)), library_(std::move(library)) {}

    const std::vector<std::shared_ptr<Mount>>& mounts() const noexcept { return mounts_; }
    const std::vector<LoaderEntry>& loaders() const noexcept { return loaders_; }

    /// Takes a normalised address. Its error may name nothing, and goes through `explain` before a person sees it.
    Result<Found> find(std::string_view address, TypeId type) const;

    /// Adds the address and, where no source had anything to say, a "did you mean" that is found when it is read.
    Error explain(const Error& error, std::string_view address) const;

    /// Finds an address in any spelling, and explains a failure.
    Result<Found> locate(std::string_view address) const;

    /// The addresses of the assets that `accept` takes, sorted, each once.
    std::vector<std::string> select(const std::function<bool(const AssetInfo&)>& accept) const;

    /// Null if there is none.
    const LoaderEntry* loader_for(std::string_view address, TypeId type, const Source& source) const noexcept;

    /// `chosen` if that is set, else the type that the loaders' globs give.
    TypeId type_for(std::string_view address, TypeId chosen) const noexcept;

private:
    std::vector<std::shared_ptr<Mount>> mounts_;
    std::vector<LoaderEntry> loaders_;
    std::weak_ptr<const Library> library_;
};

}  // namespace larder::internal::assets

#pragma once

#include "assets/mount.hpp"
#include "core/glob.hpp"
#include "core/suggest.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace larder::internal::assets {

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
    Setup(std::vector<std::shared_ptr<Mount>> mounts, std::vector<LoaderEntry> loaders)
        : mounts_(std::move(mounts)), loaders_(std::move(loaders)) {}

    const std::vector<std::shared_ptr<Mount>>& mounts() const noexcept { return mounts_; }
    const std::vector<LoaderEntry>& loaders() const noexcept { return loaders_; }
    bool has_mount(MountId id) const noexcept;

    /// Takes a normalised address. Its error is cheap, and goes through `explain` before a person sees it.
    Result<Found> find(std::string_view address, TypeId type) const;

    /// Adds the address, and "did you mean" where no source had anything to say.
    Error explain(const Error& error, std::string_view address) const;

    /// Finds an address in any spelling, and explains a failure.
    Result<Found> locate(std::string_view address) const;

    /// The addresses of the assets that `accept` takes, sorted, each once.
    std::vector<std::string> select(const std::function<bool(const AssetInfo&)>& accept) const;

    /// Null if there is none.
    detail::Loader* loader_for(std::string_view address, TypeId type, const Source& source) const noexcept;

    /// Whether the loader was added with `LoaderOptions::source`.
    bool names_source(const detail::Loader& loader) const noexcept;

    /// `chosen` if that is set, else the type that the loaders' globs give.
    TypeId type_for(std::string_view address, TypeId chosen) const noexcept;

private:
    std::vector<std::shared_ptr<Mount>> mounts_;
    std::vector<LoaderEntry> loaders_;
    mutable std::mutex suggester_mutex_;
    mutable std::optional<AddressSuggester> suggester_;
};

/// The current `Setup`. The owner changes it, and other threads take a copy that stays as it was.
class Library {
public:
    /// Starts with the loaders for `Bytes` and text.
    explicit Library(std::pmr::memory_resource* memory);

    std::shared_ptr<const Setup> share() const;

    /// Owner thread, until the next change.
    const Setup& current() const noexcept { return *setup_; }

    std::shared_ptr<Mount> make_mount(std::function<Mount::Opened()> open);
    void add(std::shared_ptr<Mount> mount);
    bool remove(MountId id);
    void add(std::string_view glob, std::shared_ptr<detail::Loader> loader, const LoaderOptions& options);

    /// Files have come or gone, so what was learnt for suggestions is stale.
    void forget_listing() { publish(setup_->mounts(), setup_->loaders()); }

private:
    void publish(std::vector<std::shared_ptr<Mount>> mounts, std::vector<LoaderEntry> loaders);

    std::pmr::memory_resource* memory_;
    std::uint32_t mounts_made_ = 0;
    mutable std::mutex mutex_;
    std::shared_ptr<const Setup> setup_;
};

}  // namespace larder::internal::assets

#pragma once

#include <larder/assets/detail/erased_loader.hpp>

#include "assets/mounts/mount_stack.hpp"

#include <memory>
#include <vector>

namespace larder::internal::assets {

class Library;

struct LoaderEntry {
    bool serves_parts() const noexcept { return loader->whole != TypeId{}; }

    std::string pattern;
    Glob glob;
    std::shared_ptr<detail::Loader> loader;
    LoaderOptions options;
};

/// An address such as `atlas.json#run`, as a part loader takes it.
struct PartAddress {
    const LoaderEntry* entry = nullptr;
    std::string_view whole;
};

/// The mounts and loaders at one moment. Immutable, so any thread may use it. Whatever reaches a source may block.
class Setup {
public:
    Setup(std::shared_ptr<const MountStack> stack, std::vector<LoaderEntry> loaders,
          std::weak_ptr<const Library> library)
        : stack_(std::move(stack)), loaders_(std::move(loaders)), library_(std::move(library)) {}

    const MountStack& stack() const noexcept { return *stack_; }

    /// Oldest first.
    const std::vector<LoaderEntry>& loaders() const noexcept { return loaders_; }

    /// For an error of `MountStack::find`. Adds the address and, where no source had anything to say, a "did you mean"
    /// that is found when it is read.
    Error explain(const Error& error, std::string_view address) const;

    /// Finds an address in any spelling, and explains a failure.
    Result<Found> locate(std::string_view address) const;

    /// Null if there is none.
    const LoaderEntry* loader_for(std::string_view address, TypeId type, const Source& source) const noexcept;

    /// With no type, the latest part loader that gives a default type, or else any. Nothing if none takes the address.
    std::optional<PartAddress> as_part(std::string_view address, TypeId type) const noexcept;

    /// `chosen` if that is set, else the type that the loaders' globs give.
    TypeId type_for(std::string_view address, TypeId chosen) const noexcept;

private:
    std::shared_ptr<const MountStack> stack_;
    std::vector<LoaderEntry> loaders_;
    std::weak_ptr<const Library> library_;
};

}  // namespace larder::internal::assets

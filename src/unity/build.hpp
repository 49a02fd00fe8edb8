#pragma once

#include <larder/unity/source.hpp>

#include "unity/bundle.hpp"
#include "unity/folder.hpp"
#include "unity/holdings.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::unity {

/// Everything that a bundle depends on directly.
struct Dependencies {
    std::map<std::string, std::size_t> providers;  ///< The bundle that holds each external, by `entry_key`.
    std::vector<std::size_t> bundles;              ///< Those, and the ones that a manifest lists.
    std::vector<std::size_t> unlisted;             ///< The providers that its manifest leaves out.
    std::vector<Error> missing;
};

/// An object in the terms of the bundle that holds it.
struct Home {
    std::size_t bundle = 0;
    Target object;
    std::shared_ptr<const Contents> contents;  ///< Null if it is the bundle that refers to it.
};

/// A range of an open bundle's stream.
struct Located {
    std::shared_ptr<const Bundle> bundle;
    Extent extent;

    Bytes read() const { return bundle->stream().read(extent); }
};

/// The bundles of a build: opens them, and knows how they depend on each other. A bundle is named by its place in
/// `Folder::bundles`. Any thread; all that does not say otherwise may block.
class Build {
public:
    Build(const std::string& path, const UnityOptions& options);

    const Folder& folder() const { return folder_; }
    const UnityOptions& options() const { return options_; }
    const Memory& memory() const { return memory_; }
    std::size_t size() const { return states_.size(); }
    const std::string& name(std::size_t bundle) const { return folder_.bundles()[bundle].name; }
    std::string address(std::size_t bundle, std::string_view asset) const;

    /// Shares the bundle if it is open. It closes with its last user.
    std::shared_ptr<const Bundle> open(std::size_t bundle);

    /// What is known of a bundle so far. Empty if it is absent. Reads nothing, and waits for no one who is reading.
    std::optional<BundleInfo> summary(std::size_t bundle);

    /// The folder's, and those of the bundles that have been open. Does not block.
    std::vector<Error> warnings();

    /// Opens a bundle and all that it depends on.
    Storage hold(std::size_t bundle);

    /// Opens the bundle for a moment, unless `keep_contents` has been called for it.
    std::shared_ptr<const Contents> contents(std::size_t bundle);
    void keep_contents(std::size_t bundle, const Bundle& opened);

    /// Empty if it has none. Fails if it is damaged.
    std::shared_ptr<const TextManifest> text_manifest(std::size_t bundle);

    /// From either manifest; empty without one.
    std::string hash(std::size_t bundle);

    /// Compares it with the size and the CRC that the build recorded, and tells whether there is a CRC.
    bool check_crc(std::size_t bundle, const Bundle& opened);

    /// The names that a manifest gives, sorted, with variants chosen. Empty if no manifest speaks of the bundle.
    std::optional<std::vector<std::string>> listed_dependencies(std::size_t bundle);

    /// Those, or else the names of the bundles that hold its externals.
    std::vector<std::string> dependency_names(std::size_t bundle);

    /// By manifest and by externals together.
    std::shared_ptr<const Dependencies> dependencies(std::size_t bundle);

    /// Where a reference in `bundle` leads. Empty if that is to the player, or to a bundle that cannot be read.
    std::optional<Home> home_of(std::size_t bundle, const Contents& own, Target target);

    /// The address of the object that a reference in `bundle` leads to, or with `whole_asset` that of the asset
    /// that it is part of. Empty if it has no home.
    std::string address_of(std::size_t bundle, const Contents& own, Target target, bool whole_asset = false);

    /// Finds a payload of `bundle`, which may be streamed from another.
    Located locate(std::size_t bundle, std::shared_ptr<const Bundle> opened, const Payload& payload);

private:
    /// What is remembered of a bundle once it has been open.
    struct Outline {
        std::vector<FileName> externals;
        std::vector<std::string> named_dependencies;
        std::uint64_t bytes_after_end = 0;
    };
    struct State {
        std::mutex opening;  ///< Taken before `mutex_`, and never with another bundle's.
        std::weak_ptr<const Bundle> bundle;
        std::shared_ptr<const Contents> contents;
        std::shared_ptr<const std::vector<std::string>> entries;  ///< Their keys, sorted.
        std::shared_ptr<const Outline> outline;
        std::shared_ptr<const Dependencies> dependencies;
        std::shared_ptr<const TextManifest> text_manifest;
    };

    template <class T>
    T locked(const T& shared) {
        const std::lock_guard lock{mutex_};
        return shared;
    }

    void read_what_is_not_listed();
    std::optional<std::vector<std::string>> dependencies_listed_by(std::size_t bundle, const TextManifest* text) const;
    Bytes map_bundle(std::size_t bundle) const;
    void remember(State& state, const std::shared_ptr<const Bundle>& opened);
    std::shared_ptr<const std::vector<std::string>> entries(std::size_t bundle);
    std::optional<std::size_t> provider_in_whole_build(std::size_t bundle, const std::string& key);
    std::shared_ptr<const Dependencies> find_dependencies(std::size_t bundle);

    UnityOptions options_;
    Memory memory_;
    Folder folder_;
    std::mutex mutex_;  ///< Guards the pointers in every `State`, and is never held while reading.
    std::vector<State> states_;
    Holdings holdings_;
    std::once_flag indexed_;
    std::multimap<std::string, std::size_t> by_entry_;
};

}  // namespace larder::internal::unity

#pragma once

#include "core/platform/files.hpp"
#include "unity/addressables.hpp"
#include "unity/manifests.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

/// A bundle that is in the folder, or that the build's manifest or catalog lists.
struct BundleFile {
    std::string name{};
    std::uint64_t size = 0;
    bool present = true;
    std::string text_manifest{};  ///< The name of its `.manifest` file; empty if it has none.
    std::optional<Listing> listing{};
    bool stale = false;  ///< It lies among the bundles of a catalog that does not name it.

    bool is_in_catalog() const { return listing && !listing->place.empty(); }
};

/// Which bundles a build has, and what they are called. Immutable.
class Folder {
public:
    /// `path` is a folder, a catalog or one bundle. If a manifest or a catalog is found, reads no other bundle that it
    /// lists.
    Folder(const std::string& path, std::vector<std::string> variants, const Memory& memory);

    const std::string& root() const { return root_; }
    bool is_single_bundle() const { return single_; }
    bool has_manifest() const { return has_manifest_; }  ///< Or a catalog.
    const Addressables& addressables() const { return addressables_; }

    /// The catalogs and the manifest that are damaged.
    const std::vector<Error>& errors() const { return errors_; }

    /// The files that look like parts of the build, and are not read.
    const std::vector<Error>& warnings() const { return warnings_; }

    /// By name.
    const std::vector<BundleFile>& bundles() const { return bundles_; }

    /// The bundle of that name, in any case if there is no exact match.
    std::optional<std::size_t> find(std::string_view name) const;

    /// The same, or the bundle whose name is that with a variant, an extension or a hash added. Fails if several are,
    /// not counting stale ones.
    std::optional<std::size_t> find_loosely(std::string_view name) const;

    /// The variant of `bundle` that the options prefer, or else `bundle`.
    std::size_t preferred_variant(std::size_t bundle) const;

    /// The name of the bundle that was at `path` on the machine that built it.
    std::string name_from_build_path(std::string path) const;

private:
    void list_single_bundle(const std::string& name, std::uint64_t size);
    void list_bundles(const Memory& memory, const std::string& only_catalog);
    void warn_of_unread(const FileMap& files, const std::vector<std::string>& others);
    std::optional<std::size_t> find_variant(std::string_view base) const;

    std::string root_;
    std::vector<std::string> variants_;
    bool single_ = false;
    bool has_manifest_ = false;
    Addressables addressables_;
    std::vector<Error> errors_;
    std::vector<Error> warnings_;
    std::vector<BundleFile> bundles_;
    std::multimap<std::string, std::size_t> by_lower_name_;
    std::multimap<std::string, std::size_t> by_short_name_;
};

/// The `ambiguous` error for a name that fits each of `choices`.
[[noreturn]] void fail_ambiguous(std::string_view name, const std::vector<std::string>& choices);

}  // namespace larder::internal::unity

#pragma once

#include <larder/unity/source.hpp>

#include "unity/catalog_files.hpp"
#include "unity/manifests.hpp"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace larder::internal::unity {

/// What a folder's Addressables catalogs say, in terms of the folder's files. Immutable.
class Addressables {
public:
    /// Gives nothing for a file that is not a catalog, and fails for a damaged one.
    using Read = std::function<std::optional<Catalog>(const std::string& name)>;

    Addressables() = default;

    /// Reads those of `candidates` that are catalogs, which come newest first, and drops those that a newer replaces.
    Addressables(const FileMap& files, const std::vector<std::string>& candidates, const Read& read);

    /// The files that are catalogs, whether in force, replaced or damaged.
    const std::set<std::string>& catalogs() const { return catalogs_; }

    /// An error for each damaged catalog, and a warning for each replaced one.
    const std::vector<Error>& errors() const { return errors_; }
    const std::vector<Error>& replaced() const { return replaced_; }

    /// The bundles that the catalogs in force name, present or not.
    const std::map<std::string, Listing>& bundles() const { return bundles_; }

    /// Whether a catalog in force speaks for the folder that `file` is in.
    bool covers(std::string_view file) const;

    /// In the catalogs' order.
    const std::vector<UnityAddressable>& assets() const { return assets_; }
    std::vector<const UnityAddressable*> in_bundle(const std::string& bundle) const;

    /// Those with that address or GUID, in any letter case if none has it exactly.
    std::vector<const UnityAddressable*> with_key(std::string_view key) const;

    /// Why `with_key` gives nothing, with the address that may have been meant.
    Error no_such_key(std::string_view key) const;

private:
    struct Bound;
    struct Key {
        std::string folded;
        std::string spelled;  ///< As an address has to be written.
        std::size_t asset = 0;
    };

    static Bound bind(const Catalog& catalog, const std::string& name, const BundlePlaces& places);
    const std::string* replacement_of(const Bound& older) const;
    void adopt(Bound bound);

    std::set<std::string> catalogs_;
    std::vector<Error> errors_;
    std::vector<Error> replaced_;
    std::map<std::string, Listing> bundles_;
    std::set<std::string, std::less<>> folders_;
    std::vector<UnityAddressable> assets_;
    std::vector<Key> keys_;  ///< Sorted by `folded`, then by asset.
    std::set<std::string, std::less<>> labels_;
    std::multimap<std::string, std::size_t> by_bundle_;
};

}  // namespace larder::internal::unity

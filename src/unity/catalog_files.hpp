#pragma once

#include "unity/catalog.hpp"
#include "unity/disk.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Where in a folder the Addressables catalogs are, and the bundles that they name.
namespace larder::internal::unity {

/// The files whose names a catalog could have, the newest build first. Only their content can tell.
std::vector<std::string> possible_catalogs(const FileMap& files);

/// Empty if the file is not a catalog, nor a bundle that holds one. Fails if it is a damaged one.
std::optional<Catalog> read_catalog_file(const std::string& path, const Memory& memory);

/// A catalog names a bundle by its URL, or by its path in the player. This finds the file by the end of that.
class BundlePlaces {
public:
    explicit BundlePlaces(const FileMap& files);

    /// The name of the file that `catalog` means, or if there is none, the name that it would have.
    std::string file_for(const Catalog::Location& bundle, std::string_view catalog) const;

private:
    /// Each file under its name, its folder and name, and so on up, by `fold_case`.
    std::multimap<std::string, const FileMap::value_type*> by_tail_;
};

}  // namespace larder::internal::unity

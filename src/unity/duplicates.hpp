#pragma once

#include "unity/object_graph.hpp"
#include "unity/origin.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace larder::internal::unity {

struct ObjectCopy {
    std::string bundle;
    std::string address;
    std::string asset;                      ///< Its path, if the bundle lists it.
    std::vector<std::string> pulled_in_by;  ///< The addresses of the bundle's assets that need it.
};

/// Equal objects in two or more bundles.
struct EqualObjects {
    std::string class_name;
    std::string name;
    std::uint64_t size = 0;             ///< Of the smallest copy, with its streamed payload.
    std::uint64_t download_saving = 0;  ///< An estimate of what all copies but one take in the files.
    Origin origin = Origin::project;
    bool in_alternatives = false;    ///< The bundles are variants, or builds, of one bundle.
    std::vector<ObjectCopy> copies;  ///< One for each bundle, by its name.

    std::uint64_t wasted() const { return size * (copies.size() - 1); }
};

struct DuplicateReport {
    std::vector<EqualObjects> groups;  ///< The most wasteful first.
    std::vector<Error> errors;
    std::vector<Error> warnings;
};

/// Reads every bundle, one for each thread at a time. Objects are equal when their classes and fields are, where a
/// streamed payload counts by its bytes and a reference by the equality of what it leads to.
DuplicateReport find_duplicates(Build& build, const UnityProgress& progress = {});

/// The same, for a build that has been read.
DuplicateReport find_duplicates(const Build& build, const ObjectGraph& graph);

}  // namespace larder::internal::unity

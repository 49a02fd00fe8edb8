#pragma once

#include "unity/digest.hpp"
#include "unity/equality.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace larder::internal::unity {

/// The objects of all bundles, numbered as one graph of references. Immutable.
class ObjectGraph {
public:
    /// Reads every bundle, one for each thread at a time.
    explicit ObjectGraph(Build& build, const UnityProgress& progress = {});

    /// One for each bundle. It has no contents if the bundle could not be read.
    const std::vector<Digest>& digests() const { return digests_; }
    const std::vector<Error>& errors() const { return errors_; }

    /// The object that a reference in `bundle` leads to. Empty if that is outside the build.
    std::optional<std::uint32_t> node_of(std::size_t bundle, Target target) const;

    /// A reference that leaves the build is part of its object's label.
    const LabelledGraph& labelled() const { return labelled_; }

    /// By address, the uncompressed size of all that Unity loads with each asset, in any bundle, payloads too.
    std::unordered_map<std::string, std::uint64_t> loaded_sizes(const Build& build) const;

private:
    struct FileHome {
        std::size_t bundle = 0;
        std::uint32_t file = 0;
    };

    void find_homes(Build& build);
    void label();
    std::vector<std::uint32_t> roots_of(std::size_t bundle, const Asset& asset) const;

    std::vector<Digest> digests_;
    std::vector<Error> errors_;
    std::vector<std::size_t> first_nodes_;
    std::vector<std::vector<std::optional<FileHome>>> homes_;  ///< For each bundle, of each of `Contents::files`.
    LabelledGraph labelled_;
};

}  // namespace larder::internal::unity

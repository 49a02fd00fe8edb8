#pragma once

#include "unity/build.hpp"
#include "unity/origin.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::unity {

/// What is needed to compare a bundle's objects once it has closed.
struct Digest {
    struct Item {
        Target id;
        std::uint64_t hash = 0;  ///< Of its class, fields and streamed payload, but not of where references lead.
        std::size_t first_reference = 0;
        std::size_t reference_count = 0;
        std::uint64_t size = 0;  ///< With its streamed payload.
    };

    /// An object that counts as a duplicate if another bundle has its equal.
    struct Candidate {
        Target id;
        std::string class_name;
        std::string name;
        std::uint64_t size = 0;  ///< With its streamed payload.
        double stored_size = 0;  ///< An estimate of the same in the file.
        Origin origin = Origin::project;
    };

    /// Its place in `items`.
    std::optional<std::size_t> find(Target id) const;
    std::span<const Target> references_of(const Item& item) const {
        return std::span{references}.subspan(item.first_reference, item.reference_count);
    }

    std::shared_ptr<const Contents> contents;
    std::vector<Item> items;  ///< By id.
    std::vector<Target> references;
    std::vector<Candidate> candidates;
    std::optional<Error> damage;  ///< Of the first object that could not be decoded. Those count by their bytes.
    bool lacks_type_trees = false;
};

/// Reads the whole bundle.
Digest digest_bundle(Build& build, std::size_t index);

/// A hash of all that an asset takes from its bundle, up to where other assets begin.
std::uint64_t fingerprint_asset(const Digest& digest, const Asset& asset);

/// Folds `value` into `hash`. The order matters.
std::uint64_t combine_hash(std::uint64_t hash, std::uint64_t value);

/// Stands for an object that is not compared by its content.
std::uint64_t hash_identity(const FileName& file, std::int64_t path_id);

}  // namespace larder::internal::unity

#pragma once

#include <larder/content/codec.hpp>

#include "pack/format.hpp"
#include "pack/hash.hpp"

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace larder::internal::builder {

/// Stands for a file's bytes: files with equal fingerprints are taken to be identical.
struct Fingerprint {
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    std::uint64_t hash_extension = 0;

    static Fingerprint of(const pack::Hasher& hasher, std::uint64_t size) {
        return {size, hasher.result(), hasher.extension()};
    }

    friend auto operator<=>(const Fingerprint&, const Fingerprint&) = default;
};

/// Bytes that a bundle holds once, for one asset or several.
struct Blob {
    Fingerprint content;
    std::vector<pack::ChunkRecord> chunks{};
};

/// A bundle's file, and where everything lies in it.
struct PackedBundle {
    std::string name;
    Codec codec = Codec::none;
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    std::vector<Blob> blobs{};
    std::uint8_t level = 0;  ///< Of the codec; zero for the default.

    /// A short ASCII slug of the name, and the hash.
    std::string file_name() const;
    pack::FileHeader header() const { return {.magic = pack::bundle_magic, .size = size, .hash = hash}; }
};

}  // namespace larder::internal::builder

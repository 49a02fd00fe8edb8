#pragma once

#include "pack/catalog.hpp"
#include "site/digest.hpp"
#include "site/head.hpp"

#include <functional>
#include <optional>

namespace larder::internal::site {

/// A pack's catalog, with what updating adds to it. The same release's catalog comes in four forms, all of which have
/// the same `id` and number their assets and bundles alike:
///
/// | From            | `can_fetch` is true of | `head`  |
/// |-----------------|------------------------|---------|
/// | `larder pack`   | no bundle              | none    |
/// | the site's `c/` | every bundle           | none    |
/// | `larder fetch`  | every bundle           | its own |
/// | a patch         | the on-demand bundles  | none    |
///
/// The last is an *outline*: the records of its other chunks are blank, since they would cost a patch 43 bytes for each
/// chunk that changed or moved. Immutable, and cheap to copy.
class ReleaseCatalog {
public:
    static Result<ReleaseCatalog> of(pack::Catalog catalog);
    /// From what `bytes` gave.
    static Result<ReleaseCatalog> parse(Bytes bytes);

    const pack::Catalog& catalog() const noexcept { return catalog_; }
    /// A catalog of format 1.
    const Bytes& bytes() const noexcept { return catalog_.bytes(); }

    /// Takes time in proportion to the catalog, so keep the answer.
    Digest id() const;

    /// The signed head that was newest when `larder fetch` wrote this, for `read_head`. Otherwise empty.
    Bytes head() const { return head_; }

    /// Whether this form says where the bundle's chunks lie on the site and what their digests are. If not, read the
    /// file at `catalog_path`.
    bool can_fetch(std::uint32_t bundle) const noexcept;
    bool can_fetch_all() const noexcept { return digests_ && !is_outline_; }
    bool is_outline() const noexcept { return is_outline_; }

    /// Of the stored bytes of the asset's chunk number `chunk`, if `can_fetch(asset.bundle)`.
    Seal chunk_seal(const pack::AssetRecord& asset, std::uint64_t chunk) const noexcept;

    /// Gives the digest of a chunk's stored bytes.
    using DigestChunk = std::function<Digest(std::uint32_t number_in_catalog)>;
    /// The form for the site.
    ReleaseCatalog with_digests(const DigestChunk& digest) const;
    /// The form to ship. With `stable_names`, no bundle's file name depends on its contents.
    ReleaseCatalog with_head(std::span<const std::byte> head, bool stable_names) const;
    /// The form that a patch gives.
    ReleaseCatalog outline() const;

private:
    explicit ReleaseCatalog(pack::Catalog catalog) : catalog_(std::move(catalog)) {}

    pack::Catalog catalog_;
    std::optional<Bytes> digests_;
    Bytes head_;
    bool is_outline_ = false;
};

/// The file for `catalog_path`.
Result<Bytes> write_catalog_file(const ReleaseCatalog& catalog);

/// Checks `file` against `release.catalog`, and only then decodes it. Every bundle of the result can be fetched.
Result<ReleaseCatalog> read_catalog_file(std::span<const std::byte> file, const Release& release,
                                         std::size_t size_limit = max_catalog_size);

}  // namespace larder::internal::site

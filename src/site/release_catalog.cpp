#include "site/release_catalog.hpp"

#include "core/text.hpp"
#include "pack/hash.hpp"
#include "site/catalog_filter.hpp"
#include "site/catalog_sections.hpp"
#include "site/frames.hpp"

#include <list>
#include <map>

namespace larder::internal::site {
namespace {

/// `forest` of `forest-3f9c01d27ab4e655.bundle`. Empty if the name does not end with the bundle's hash.
std::string_view slug_of(const pack::Catalog& catalog, const pack::BundleRecord& bundle) {
    const std::string_view file = catalog.file(bundle);
    const std::string ending = '-' + to_hex(bundle.hash) + std::string{pack::bundle_extension};
    return file.ends_with(ending) ? file.substr(0, file.size() - ending.size()) : std::string_view{};
}

bool names_a_windows_device(std::string_view slug) {
    if (slug.size() == 4 && (slug.starts_with("com") || slug.starts_with("lpt")))
        return slug[3] >= '0' && slug[3] <= '9';
    return slug == "con" || slug == "prn" || slug == "aux" || slug == "nul";
}

/// Another form of a checked catalog, which must outlive it.
class CatalogEdit {
public:
    explicit CatalogEdit(const pack::Catalog& catalog)
        : catalog_(catalog), sections_(*pack::split_catalog(catalog.bytes())) {}

    void drop(const pack::SectionTag& tag) {
        std::erase_if(sections_, [&](const pack::Section& section) { return section.tag == tag; });
    }

    /// `bytes` must outlive the edit.
    void append(const pack::SectionTag& tag, std::size_t stride, ByteSpan bytes) {
        drop(tag);
        sections_.push_back({tag, stride, bytes, 0});
    }

    std::size_t chunk_count() const { return table_in<pack::ChunkRecord>(sections_).size(); }

    /// Blanks each chunk and its digest, unless `kept` says otherwise.
    void blank_chunks(const std::vector<bool>& kept) {
        blank(pack::ChunkRecord::tag, blank_chunk, kept);
        if (find_section(sections_, DigestRecord::tag) != nullptr) blank(DigestRecord::tag, DigestRecord{}, kept);
    }

    /// Each new name takes the place of the old in the text, so that no other offset moves.
    void use_stable_names() {
        std::map<std::string_view, std::size_t> uses;
        const pack::Table<pack::BundleRecord>& bundles = catalog_.bundles();
        for (std::size_t index = 0; index < bundles.size(); ++index) ++uses[slug_of(catalog_, bundles[index])];
        const std::size_t stride = find_section(sections_, pack::BundleRecord::tag)->stride;
        std::byte* const records = writable(pack::BundleRecord::tag);
        std::byte* const text = writable(pack::text_tag);
        for (std::size_t index = 0; index < bundles.size(); ++index) {
            pack::BundleRecord bundle = bundles[index];
            const std::string_view slug = slug_of(catalog_, bundle);
            if (slug.empty()) continue;
            std::string file{slug};
            if (uses[slug] > 1 || names_a_windows_device(slug)) {
                file += '_' + to_hex(pack::hash_text(catalog_.name(bundle)));
            }
            file += pack::bundle_extension;
            std::memset(text + bundle.file_offset, 0, bundle.file_size);
            std::memcpy(text + bundle.file_offset, file.data(), file.size());
            bundle.file_size = static_cast<std::uint16_t>(file.size());
            std::memcpy(records + index * stride, &bundle, sizeof bundle);
        }
    }

    Bytes finish() const { return pack::share(pack::assemble_catalog(sections_)); }

private:
    std::byte* writable(const pack::SectionTag& tag) {
        pack::Section& section = *std::ranges::find(sections_, tag, &pack::Section::tag);
        std::vector<std::byte>& copy = copies_.emplace_back(section.bytes.begin(), section.bytes.end());
        section.bytes = copy;
        return copy.data();
    }

    template <class Record>
    void blank(const pack::SectionTag& tag, const Record& nothing, const std::vector<bool>& kept) {
        const std::size_t stride = find_section(sections_, tag)->stride;
        std::byte* const records = writable(tag);
        for (std::size_t index = 0; index < kept.size(); ++index) {
            if (!kept[index]) std::memcpy(records + index * stride, &nothing, sizeof nothing);
        }
    }

    const pack::Catalog& catalog_;
    std::vector<pack::Section> sections_;
    std::list<std::vector<std::byte>> copies_;
};

/// For each chunk, whether it is one of an on-demand asset. Linear, however many assets share chunks.
std::vector<bool> on_demand_chunks(const pack::Catalog& catalog, std::size_t count) {
    std::vector<std::size_t> run_ends(count + 1);
    for (std::size_t index = 0; index < catalog.assets().size(); ++index) {
        const pack::AssetRecord asset = catalog.assets()[index];
        if (!catalog.is_on_demand(asset.bundle)) continue;
        const auto end = static_cast<std::size_t>(asset.first_chunk + pack::chunk_count(asset.size));
        run_ends[asset.first_chunk] = std::max(run_ends[asset.first_chunk], end);
    }
    std::vector<bool> marked(count);
    for (std::size_t index = 0, end = 0; index < count; ++index) {
        end = std::max(end, run_ends[index]);
        marked[index] = index < end;
    }
    return marked;
}

/// In a catalog that no builder wrote, a file name may share its text with an address. Then the names stay.
ReleaseCatalog finish_with_stable_names(CatalogEdit& edit) {
    const Bytes unrenamed = edit.finish();
    edit.use_stable_names();
    Result<ReleaseCatalog> renamed = ReleaseCatalog::parse(edit.finish());
    return renamed ? *std::move(renamed) : *ReleaseCatalog::parse(unrenamed);
}

}  // namespace

Result<ReleaseCatalog> ReleaseCatalog::of(pack::Catalog catalog) {
    ReleaseCatalog release{std::move(catalog)};
    const Bytes& file = release.bytes();
    const Result<std::vector<pack::Section>> sections = pack::split_catalog(file);
    if (!sections) return sections.error();
    const auto slice = [&](const pack::Section& section) {
        return file.slice(static_cast<std::size_t>(section.bytes.data() - file.data()), section.bytes.size());
    };
    if (const pack::Section* digests = find_section(*sections, DigestRecord::tag)) {
        if (digests->stride != sizeof(Digest) ||
            digests->bytes.size() / sizeof(Digest) != table_in<pack::ChunkRecord>(*sections).size()) {
            return malformed_part("the list of digests");
        }
        release.digests_ = slice(*digests);
    }
    if (const pack::Section* head = find_section(*sections, head_tag)) release.head_ = slice(*head);
    release.is_outline_ = find_section(*sections, outline_tag) != nullptr;
    return release;
}

Result<ReleaseCatalog> ReleaseCatalog::parse(Bytes bytes) {
    Result<pack::Catalog> catalog = pack::Catalog::parse(std::move(bytes));
    if (!catalog) return catalog.error();
    return of(*std::move(catalog));
}

Digest ReleaseCatalog::id() const {
    CatalogEdit edit{catalog_};
    for (const pack::SectionTag& tag : {DigestRecord::tag, outline_tag, head_tag}) edit.drop(tag);
    edit.blank_chunks(std::vector<bool>(edit.chunk_count()));
    edit.use_stable_names();
    return digest_of(edit.finish());
}

bool ReleaseCatalog::can_fetch(std::uint32_t bundle) const noexcept {
    return digests_.has_value() && (!is_outline_ || catalog_.is_on_demand(bundle));
}

Seal ReleaseCatalog::chunk_seal(const pack::AssetRecord& asset, std::uint64_t chunk) const noexcept {
    const auto number = static_cast<std::size_t>(asset.first_chunk + chunk);
    return {catalog_.chunk(asset, chunk).stored_size,
            digests_ ? pack::record_at<Digest>(digests_->data() + number * sizeof(Digest)) : Digest{}};
}

ReleaseCatalog ReleaseCatalog::with_digests(const DigestChunk& digest) const {
    CatalogEdit edit{catalog_};
    std::vector<Digest> digests(edit.chunk_count());
    for (std::size_t index = 0; index < digests.size(); ++index)
        digests[index] = digest(static_cast<std::uint32_t>(index));
    edit.drop(head_tag);
    edit.append(DigestRecord::tag, sizeof(Digest), std::as_bytes(std::span{digests}));
    return *parse(edit.finish());
}

ReleaseCatalog ReleaseCatalog::with_head(ByteSpan head, bool stable_names) const {
    CatalogEdit edit{catalog_};
    edit.append(head_tag, 1, head);
    return stable_names ? finish_with_stable_names(edit) : *parse(edit.finish());
}

ReleaseCatalog ReleaseCatalog::outline() const {
    CatalogEdit edit{catalog_};
    edit.drop(head_tag);
    if (!catalog_.has_on_demand_bundles()) edit.drop(DigestRecord::tag);
    edit.blank_chunks(on_demand_chunks(catalog_, edit.chunk_count()));
    edit.append(outline_tag, 1, {});
    return finish_with_stable_names(edit);
}

Result<ReleaseCatalog> read_catalog_file(ByteSpan file, const Release& release, std::size_t size_limit) {
    if (auto sealed = release.catalog.check(file); !sealed) return sealed.error();
    WireReader reader{file};
    if (auto known = read_file_start(reader, catalog_file_magic, "published catalog"); !known) return known.error();
    const Result<Bytes> filtered = unpack(reader.rest(), {}, size_limit);
    if (!filtered) return filtered.error();
    Result<ReleaseCatalog> catalog = restore_catalog(*filtered, size_limit);
    if (!catalog) return catalog;
    if (!catalog->can_fetch_all() || catalog->id() != release.id) {
        return Error{ErrorCode::corrupt, "damaged: it is not the catalog of the release that the head names"};
    }
    return catalog;
}

}  // namespace larder::internal::site

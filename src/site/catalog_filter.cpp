#include "site/catalog_filter.hpp"

#include "site/catalog_rows.hpp"

#include <map>

namespace larder::internal::site {
namespace {

class RowWriter {
public:
    explicit RowWriter(const pack::Catalog& catalog)
        : catalog_(catalog), sections_(*pack::split_catalog(catalog.bytes())), guesses_(catalog.bundles().size()) {
        const ByteSpan text = find_section(sections_, pack::text_tag)->bytes;
        text_ = {reinterpret_cast<const char*>(text.data()), text.size()};
    }

    std::vector<std::byte> write() && {
        out_.fixed(FilterMode::rows);
        write_sections();
        write_bundles();
        write_assets();
        out_.text(text_.substr(text_end_));
        write_chunks();
        return std::move(out_).take();
    }

private:
    void write_sections() {
        out_.number(sections_.size());
        for (const pack::Section& section : sections_) {
            out_.fixed(section.tag);
            out_.number(section.flags);
            if (is_made_from_rows(section.tag)) continue;
            out_.number(section.stride);
            out_.sized(convert_steps(section, Direction::filter));
        }
    }

    void write_text(std::uint64_t offset, std::size_t size) {
        const auto start = static_cast<std::size_t>(offset);
        const std::string_view letters = text_.substr(start, size);
        if (start >= text_end_ && !is_repeat(letters, start)) {
            out_.fixed(start == text_end_ ? TextForm::next : TextForm::after_gap);
            if (start > text_end_) out_.text(text_.substr(text_end_, start - text_end_));
            out_.text(letters);
            text_end_ = start + size;
            if (size <= longest_repeated_text) latest_[letters] = start;
        } else if (is_repeat(letters, start)) {
            out_.fixed(TextForm::again);
            out_.text(letters);
        } else {
            out_.fixed(TextForm::offset);
            out_.number(offset);
            out_.number(size);
        }
    }

    bool is_repeat(std::string_view letters, std::size_t start) const {
        if (start > text_end_ || (start == text_end_ && !letters.empty())) return false;
        const auto found = latest_.find(letters);
        return found != latest_.end() && found->second == start;
    }

    void write_bundles() {
        const pack::Table<pack::BundleRecord>& bundles = catalog_.bundles();
        std::vector<std::optional<std::uint32_t>> first_chunks(bundles.size());
        for (std::size_t index = 0; index < catalog_.assets().size(); ++index) {
            const pack::AssetRecord asset = catalog_.assets()[index];
            if (!first_chunks[asset.bundle]) first_chunks[asset.bundle] = asset.first_chunk;
        }
        out_.number(bundles.size());
        std::uint64_t dependency = 0;
        std::uint32_t chunk = 0;
        for (std::size_t index = 0; index < bundles.size(); ++index) {
            const pack::BundleRecord bundle = bundles[index];
            write_text(bundle.name_offset, bundle.name_size);
            write_text(bundle.file_offset, bundle.file_size);
            out_.number(bundle.size);
            out_.fixed(bundle.hash);
            out_.difference(bundle.first_dependency, std::exchange(dependency, bundle.first_dependency));
            const std::uint32_t before = std::exchange(chunk, first_chunks[index].value_or(chunk));
            out_.difference(chunk, before);
            guesses_.start_bundle_at(index, chunk);
        }
    }

    void write_assets() {
        const pack::Table<pack::AssetRecord>& assets = catalog_.assets();
        const auto edges = table_in<pack::EdgeRecord>(sections_);
        const auto cooked = table_in<pack::CookRecord>(sections_);
        out_.number(assets.size());
        std::uint32_t bundle = 0;
        std::size_t next_cooked = 0;
        for (std::size_t index = 0; index < assets.size(); ++index) {
            const pack::AssetRecord asset = assets[index];
            write_text(asset.address_offset, asset.address_size);
            out_.number(asset.size);
            out_.fixed(asset.hash);
            out_.difference(asset.bundle, std::exchange(bundle, asset.bundle));
            out_.difference(asset.first_chunk, guesses_.guess(asset.bundle));
            guesses_.learn(asset);

            const auto [first, end] = assets.run(index, &pack::AssetRecord::first_edge, edges.size());
            out_.number(end - first);
            for (auto edge = static_cast<std::size_t>(first); edge < end; ++edge) write_edge(edges[edge]);

            const bool is_cooked = next_cooked < cooked.size() && cooked[next_cooked].asset == index;
            out_.number(is_cooked ? 1 : 0);
            if (is_cooked) write_cooking(cooked[next_cooked++]);
        }
    }

    void write_edge(const pack::EdgeRecord& edge) {
        write_text(edge.reference_offset, edge.reference_size);
        write_text(edge.target_offset, edge.target_size);
        out_.number(edge.flags);
    }

    void write_cooking(const pack::CookRecord& record) {
        write_text(record.format_offset, record.format_size);
        write_text(record.cooker_offset, record.cooker_size);
        out_.number(record.source_size);
    }

    void write_chunks() {
        const auto chunks = table_in<pack::ChunkRecord>(sections_);
        const auto digests = table_in<DigestRecord>(sections_);
        out_.number(chunks.size());
        std::uint64_t end = 0;
        for (std::size_t index = 0; index < chunks.size(); ++index) {
            const pack::ChunkRecord chunk = chunks[index];
            if (std::ranges::equal(pack::bytes_of(chunk), pack::bytes_of(blank_chunk))) {
                out_.fixed(ChunkForm::blank);
                continue;
            }
            const bool is_first = chunk.offset == sizeof(pack::FileHeader);
            out_.fixed(is_first ? ChunkForm::first_in_bundle : ChunkForm::later);
            out_.number(static_cast<std::uint64_t>(chunk.codec));
            if (!is_first) out_.difference(chunk.offset, guess_chunk_offset(end, chunk.codec));
            out_.number(chunk.stored_size);
            out_.fixed(chunk.hash);
            if (digests.size() > 0) out_.fixed(digests[index]);
            end = chunk.offset + chunk.stored_size;
        }
    }

    const pack::Catalog& catalog_;
    std::vector<pack::Section> sections_;
    std::string_view text_;
    std::size_t text_end_ = 0;  ///< How much of the text the rows have given.
    std::map<std::string_view, std::size_t> latest_;
    ChunkGuesses guesses_;
    WireWriter out_;
};

}  // namespace

std::vector<std::byte> filter_catalog(const ReleaseCatalog& catalog) {
    return RowWriter{catalog.catalog()}.write();
}

std::vector<std::byte> filter_catalog_exactly(const ReleaseCatalog& catalog) {
    std::vector<std::byte> rows = filter_catalog(catalog);
    const Result<ReleaseCatalog> restored = restore_catalog(rows, catalog.bytes().size());
    if (restored && restored->bytes().text() == catalog.bytes().text()) return rows;
    WireWriter verbatim;
    verbatim.fixed(FilterMode::verbatim);
    verbatim.raw(catalog.bytes());
    return std::move(verbatim).take();
}

}  // namespace larder::internal::site

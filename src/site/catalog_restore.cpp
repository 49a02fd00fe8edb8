#include "pack/hash.hpp"
#include "site/catalog_filter.hpp"
#include "site/catalog_rows.hpp"

#include <limits>
#include <list>
#include <map>

namespace larder::internal::site {
namespace {

class RowReader {
public:
    RowReader(ByteSpan rows, std::size_t size_limit) : in_(rows), room_(size_limit) {}

    std::optional<std::vector<std::byte>> read() && {
        read_sections();
        read_bundles();
        read_assets();
        append_text(in_.text());
        read_chunks();
        if (in_.is_finished()) make_index();
        if (!in_.is_finished()) return std::nullopt;

        for (const pack::Section& made :
             {section_of(bundles_), section_of(assets_), section_of(chunks_), section_of(edges_), section_of(slots_),
              section_of(cooked_), pack::section_of(digests_),
              pack::Section{pack::text_tag, 1, std::as_bytes(std::span{text_})}}) {
            const auto place = std::ranges::find(sections_, made.tag, &pack::Section::tag);
            if (place != sections_.end()) *place = {made.tag, made.stride, made.bytes, place->flags};
        }
        return pack::assemble_catalog(sections_);
    }

private:
    /// Counts bytes of the catalog against the limit.
    bool claim(std::size_t size) {
        if (in_.require(size <= room_)) room_ -= size;
        return in_.intact();
    }

    /// A number of records, for which there is room.
    std::size_t claim_records(std::size_t record_size) {
        const std::size_t count = in_.count(room_ / record_size);
        claim(count * record_size);
        return count;
    }

    template <class Field>
    void read_number(Field& field) {
        field = in_.number_up_to(std::numeric_limits<Field>::max());
    }

    void read_sections() {
        sections_.resize(claim_records(sizeof(pack::SectionRecord)));
        for (pack::Section& section : sections_) {
            section.tag = in_.fixed<pack::SectionTag>();
            read_number(section.flags);
            if (is_made_from_rows(section.tag)) continue;
            read_number(section.stride);
            section.bytes = in_.sized();
            if (!in_.require(section.stride > 0) || !claim(section.bytes.size())) return;
            section.bytes = carried_.emplace_back(convert_steps(section, Direction::restore));
        }
    }

    void append_text(std::string_view letters) {
        if (claim(letters.size())) text_ += letters;
    }

    template <class Size>
    void read_text(std::uint64_t& offset, Size& size) {
        const auto form = in_.fixed<TextForm>();
        if (form == TextForm::offset) {
            offset = in_.number();
            return read_number(size);
        }
        if (form == TextForm::after_gap) append_text(in_.text());
        const std::string_view letters = in_.text();
        in_.require(form < TextForm::offset && letters.size() <= std::numeric_limits<Size>::max());
        size = static_cast<Size>(letters.size());
        if (form == TextForm::again) {
            const auto found = latest_.find(letters);
            offset = in_.require(found != latest_.end()) ? found->second : 0;
            return;
        }
        offset = text_.size();
        if (letters.size() <= longest_repeated_text) latest_[letters] = text_.size();
        append_text(letters);
    }

    void read_bundles() {
        bundles_.resize(claim_records(sizeof(pack::BundleRecord)));
        guesses_ = ChunkGuesses{bundles_.size()};
        std::uint64_t dependency = 0;
        std::uint64_t chunk = 0;
        for (std::size_t index = 0; index < bundles_.size() && in_.intact(); ++index) {
            pack::BundleRecord& bundle = bundles_[index];
            read_text(bundle.name_offset, bundle.name_size);
            read_text(bundle.file_offset, bundle.file_size);
            bundle.size = in_.number();
            bundle.hash = in_.fixed<std::uint64_t>();
            bundle.first_dependency = dependency = in_.difference(dependency);
            chunk = in_.difference(chunk);
            guesses_.start_bundle_at(index, chunk);
        }
    }

    void read_assets() {
        assets_.resize(claim_records(sizeof(pack::AssetRecord) + 2 * sizeof(pack::SlotRecord)));
        std::uint64_t bundle = 0;
        for (std::uint32_t index = 0; index < assets_.size(); ++index) {
            pack::AssetRecord& asset = assets_[index];
            read_text(asset.address_offset, asset.address_size);
            asset.size = in_.number();
            asset.hash = in_.fixed<std::uint64_t>();
            bundle = in_.difference(bundle);
            if (!in_.require(bundle < bundles_.size())) return;
            asset.bundle = static_cast<std::uint32_t>(bundle);
            asset.first_chunk = static_cast<std::uint32_t>(in_.difference(guesses_.guess(asset.bundle)));
            guesses_.learn(asset);

            asset.first_edge = static_cast<std::uint32_t>(edges_.size());
            for (std::size_t left = claim_records(sizeof(pack::EdgeRecord)); left > 0 && in_.intact(); --left)
                read_edge();
            if (in_.number_up_to(1U) == 1 && claim(sizeof(pack::CookRecord))) read_cooking(index);
        }
    }

    void read_edge() {
        pack::EdgeRecord& edge = edges_.emplace_back();
        read_text(edge.reference_offset, edge.reference_size);
        read_text(edge.target_offset, edge.target_size);
        read_number(edge.flags);
    }

    void read_cooking(std::uint32_t asset) {
        pack::CookRecord& record = cooked_.emplace_back();
        record.asset = asset;
        read_text(record.format_offset, record.format_size);
        read_text(record.cooker_offset, record.cooker_size);
        record.source_size = in_.number();
    }

    void read_chunks() {
        const bool has_digests = find_section(sections_, DigestRecord::tag) != nullptr;
        chunks_.resize(claim_records(sizeof(pack::ChunkRecord) + (has_digests ? sizeof(DigestRecord) : 0)),
                       blank_chunk);
        digests_.resize(has_digests ? chunks_.size() : 0);
        std::uint64_t end = 0;
        for (std::size_t index = 0; index < chunks_.size(); ++index) {
            const auto form = in_.fixed<ChunkForm>();
            if (form == ChunkForm::blank) continue;
            in_.require(form <= ChunkForm::later);
            pack::ChunkRecord& chunk = chunks_[index];
            chunk.codec = static_cast<pack::ChunkCodec>(in_.number_up_to(std::numeric_limits<std::uint16_t>::max()));
            chunk.offset = form == ChunkForm::first_in_bundle ? sizeof(pack::FileHeader)
                                                              : in_.difference(guess_chunk_offset(end, chunk.codec));
            read_number(chunk.stored_size);
            chunk.hash = in_.fixed<std::uint64_t>();
            if (has_digests) digests_[index] = in_.fixed<DigestRecord>();
            end = chunk.offset + chunk.stored_size;
        }
    }

    /// As the builder does. Addresses that were chosen to collide or to be hashed again and again are refused.
    void make_index() {
        slots_.resize(2 * assets_.size() + 1);
        std::uint64_t steps_left = 32 * std::uint64_t{slots_.size()};
        std::size_t letters_left = text_.size();
        std::uint32_t number = 0;
        for (const pack::AssetRecord& asset : assets_) {
            if (!in_.require(asset.address_offset <= text_.size() && asset.address_size <= letters_left)) return;
            letters_left -= asset.address_size;
            const std::string_view address =
                std::string_view{text_}.substr(static_cast<std::size_t>(asset.address_offset), asset.address_size);
            std::size_t slot = pack::home_slot(pack::hash_text(address), slots_.size());
            for (; slots_[slot].asset_plus_one != 0; slot = (slot + 1) % slots_.size()) {
                if (!in_.require(--steps_left > 0)) return;
            }
            slots_[slot].asset_plus_one = ++number;
        }
    }

    WireReader in_;
    std::size_t room_;
    std::vector<pack::Section> sections_;
    std::list<std::vector<std::byte>> carried_;
    std::string text_;
    std::map<std::string_view, std::size_t> latest_;  ///< Its keys are views of the rows.
    ChunkGuesses guesses_{0};
    std::vector<pack::BundleRecord> bundles_;
    std::vector<pack::AssetRecord> assets_;
    std::vector<pack::EdgeRecord> edges_;
    std::vector<pack::CookRecord> cooked_;
    std::vector<pack::ChunkRecord> chunks_;
    std::vector<DigestRecord> digests_;
    std::vector<pack::SlotRecord> slots_;
};

}  // namespace

Result<ReleaseCatalog> restore_catalog(ByteSpan filtered, std::size_t size_limit) {
    WireReader reader{filtered};
    const auto mode = reader.fixed<FilterMode>();
    std::optional<std::vector<std::byte>> catalog;
    if (mode == FilterMode::rows) {
        catalog = RowReader{reader.rest(), size_limit}.read();
    } else if (mode == FilterMode::verbatim && reader.rest().size() <= size_limit) {
        catalog.emplace(reader.rest().begin(), reader.rest().end());
    }
    if (!catalog) return malformed_part("the catalog");
    return ReleaseCatalog::parse(pack::share(*std::move(catalog)));
}

}  // namespace larder::internal::site

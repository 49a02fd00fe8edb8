#pragma once

#include "pack/catalog.hpp"
#include "pack/sections.hpp"
#include "site/digest.hpp"

#include <algorithm>
#include <vector>

namespace larder::internal::site {

/// Optional. One for each record of `CHNK`.
struct DigestRecord {
    static constexpr pack::SectionTag tag{'D', 'G', 'S', 'T'};

    Digest digest{};  ///< Of the bytes in the bundle.
};

/// Optional and empty. It marks an outline.
constexpr pack::SectionTag outline_tag{'O', 'U', 'T', 'L'};
/// Optional. The bytes of a signed head.
constexpr pack::SectionTag head_tag{'H', 'E', 'A', 'D'};

/// What stands in an outline for a chunk whose place is not given.
constexpr pack::ChunkRecord blank_chunk{.stored_size = 1};

/// The first with that tag, or null.
inline const pack::Section* find_section(std::span<const pack::Section> sections, const pack::SectionTag& tag) {
    const auto found = std::ranges::find(sections, tag, &pack::Section::tag);
    return found != sections.end() ? &*found : nullptr;
}

/// Empty if there is no such section, or if its records are too short.
template <class Record>
pack::Table<Record> table_in(std::span<const pack::Section> sections) {
    const pack::Section* section = find_section(sections, Record::tag);
    if (section == nullptr || section->stride < sizeof(Record)) return {};
    return {section->bytes.data(), section->stride, section->bytes.size() / section->stride};
}

}  // namespace larder::internal::site

#pragma once

#include "pack/format.hpp"

#include <larder/core/bytes.hpp>

#include <span>
#include <vector>

// A catalog as a list of sections, for those who write or rewrite one.
namespace larder::internal::pack {

struct Section {
    SectionTag tag{};
    std::size_t stride = 1;
    std::span<const std::byte> bytes{};
    std::uint32_t flags = section_required;
};

template <class Record>
Section section_of(const std::vector<Record>& records, std::uint32_t flags = section_required) {
    return {Record::tag, sizeof(Record), std::as_bytes(std::span{records}), flags};
}

/// The whole file, header included.
std::vector<std::byte> assemble_catalog(std::span<const Section> sections);

/// Views of all the sections of a catalog, known or not. Fails unless they lie in the file with no more bytes than it
/// has.
Result<std::vector<Section>> split_catalog(std::span<const std::byte> file);

/// Takes the bytes over, with no copy.
Bytes share(std::vector<std::byte> bytes);

}  // namespace larder::internal::pack

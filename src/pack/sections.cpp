#include "pack/sections.hpp"

#include "pack/hash.hpp"

#include <algorithm>
#include <memory>

namespace larder::internal::pack {
namespace {

constexpr std::size_t section_table_start = sizeof(FileHeader) + sizeof(std::uint64_t);

}  // namespace

std::vector<std::byte> assemble_catalog(std::span<const Section> sections) {
    constexpr std::size_t alignment = 8;
    const std::uint64_t count = sections.size();
    std::vector<SectionRecord> table;
    std::size_t end = section_table_start + sections.size() * sizeof(SectionRecord);
    for (const Section& section : sections) {
        const std::size_t offset = (end + alignment - 1) / alignment * alignment;
        table.push_back({section.tag, section.flags, section.stride, offset, section.bytes.size() / section.stride});
        end = offset + section.bytes.size();
    }

    std::vector<std::byte> file(end);
    const auto put = [&](std::uint64_t offset, std::span<const std::byte> bytes) {
        std::ranges::copy(bytes, file.data() + offset);
    };
    put(sizeof(FileHeader), bytes_of(count));
    put(section_table_start, std::as_bytes(std::span{table}));
    for (std::size_t index = 0; index < sections.size(); ++index) put(table[index].offset, sections[index].bytes);
    const std::uint64_t hash = hash_bytes(std::span{file}.subspan(sizeof(FileHeader)));
    put(0, bytes_of(FileHeader{.magic = catalog_magic, .size = file.size(), .hash = hash}));
    return file;
}

Result<std::vector<Section>> split_catalog(std::span<const std::byte> file) {
    const Error misfit{ErrorCode::corrupt, "damaged: its sections do not fit"};
    if (file.size() < section_table_start) return misfit;
    const auto count = record_at<std::uint64_t>(file.data() + sizeof(FileHeader));
    if (count > (file.size() - section_table_start) / sizeof(SectionRecord)) return misfit;
    std::vector<Section> sections;
    std::size_t unclaimed = file.size();
    for (std::size_t index = 0; index < count; ++index) {
        const auto record = record_at<SectionRecord>(file.data() + section_table_start + index * sizeof(SectionRecord));
        if (record.stride == 0 || record.stride > max_records || record.offset > file.size() ||
            record.count > std::min<std::uint64_t>(file.size() - record.offset, unclaimed) / record.stride) {
            return misfit;
        }
        const auto size = static_cast<std::size_t>(record.count * record.stride);
        sections.push_back({record.tag, static_cast<std::size_t>(record.stride),
                            file.subspan(static_cast<std::size_t>(record.offset), size), record.flags});
        unclaimed -= size;
    }
    return sections;
}

Bytes share(std::vector<std::byte> bytes) {
    const auto owner = std::make_shared<const std::vector<std::byte>>(std::move(bytes));
    return {*owner, owner};
}

}  // namespace larder::internal::pack

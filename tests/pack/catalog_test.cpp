// Catalogs whose hash is right, but which a later version wrote or which are wrong within.
#include "pack/format1.hpp"
#include "pack/memory_pack.hpp"

namespace larder::test {
namespace {

using namespace internal::pack;

class EditedCatalog : public ::testing::Test {
protected:
    static constexpr std::size_t table_start = 40;

    template <class Record>
    Record get(std::uint64_t offset) {
        return record_at<Record>(std::as_bytes(std::span{pack.catalog()}).data() + offset);
    }
    template <class Record>
    void put(std::uint64_t offset, const Record& record) {
        std::memcpy(pack.catalog().data() + offset, &record, sizeof record);
        repair_header(pack.catalog());
    }
    std::size_t section_place(SectionTag tag) {
        std::size_t place = table_start;
        while (get<SectionRecord>(place).tag != tag) place += sizeof(SectionRecord);
        return place;
    }

    /// Opens the pack with one field of the record at `offset` changed, and then puts the field back.
    template <class Record, class Field>
    Result<std::shared_ptr<Source>> open_with(std::uint64_t offset, Field Record::* field,
                                              std::type_identity_t<Field> value) {
        const auto original = get<Record>(offset);
        Record edited = original;
        edited.*field = value;
        put(offset, edited);
        auto source = pack.open();
        put(offset, original);
        return source;
    }
    /// The same, for the first record of its section.
    template <class Record, class Field>
    Result<std::shared_ptr<Source>> open_with(Field Record::* field, std::type_identity_t<Field> value) {
        return open_with(get<SectionRecord>(section_place(Record::tag)).offset, field, value);
    }
    Result<std::shared_ptr<Source>> open_with_text(std::string_view from, std::string_view to) {
        const std::string original = pack.catalog();
        pack.catalog().replace(original.find(from), to.size(), to);
        repair_header(pack.catalog());
        auto source = pack.open();
        pack.catalog() = original;
        return source;
    }

    void add_empty_section(std::uint32_t flags) {
        const auto count = get<std::uint64_t>(sizeof(FileHeader));
        for (std::size_t index = 0; index < count; ++index) {
            auto section = get<SectionRecord>(table_start + index * sizeof(SectionRecord));
            section.offset += sizeof section;
            put(table_start + index * sizeof section, section);
        }
        pack.catalog().insert(table_start, sizeof(SectionRecord), '\0');
        put(table_start, SectionRecord{{'N', 'E', 'W', '!'}, flags, 1});
        put(sizeof(FileHeader), count + 1);
    }

    MemoryPack pack{format1_folder};
};

TEST_F(EditedCatalog, AnUnknownOptionalSectionIsSkipped) {
    add_empty_section(0);
    EXPECT_TRUE(pack.verify()->damage.empty());
}

TEST_F(EditedCatalog, AnUnknownRequiredSectionIsRefused) {
    add_empty_section(section_required);
    EXPECT_TRUE(failed_with(pack.open(), ErrorCode::unsupported, "NEW!"));
}

TEST_F(EditedCatalog, WiderRecordsAreRead) {
    for (const SectionTag tag : {BundleRecord::tag, DependencyRecord::tag, AssetRecord::tag, ChunkRecord::tag,
                                 EdgeRecord::tag, SlotRecord::tag}) {
        const auto old = get<SectionRecord>(section_place(tag));
        const SectionRecord wider{tag, old.flags, old.stride + 3, pack.catalog().size(), old.count};
        for (std::size_t index = 0; index < old.count; ++index) {
            pack.catalog() += pack.catalog().substr(old.offset + index * old.stride, old.stride) + "new";
        }
        put(section_place(tag), wider);
    }
    EXPECT_TRUE(pack.verify()->damage.empty());
    EXPECT_EQ(*(*pack.open())->edges("lz4/next.refs"), *(*open_pack(format1_folder))->edges("lz4/next.refs"));
}

TEST_F(EditedCatalog, WhatIsNewerIsRefusedAsSuch) {
    EXPECT_TRUE(failed_with(open_with(0, &FileHeader::version, 2), ErrorCode::unsupported, "format version 2"));
    EXPECT_TRUE(failed_with(open_with(&ChunkRecord::codec, ChunkCodec{3}), ErrorCode::unsupported, "codec 3"));
    for (const auto& source : {open_with(0, &FileHeader::flags, 1), open_with(table_start, &SectionRecord::flags, 3),
                               open_with(&BundleRecord::flags, 1), open_with(&AssetRecord::flags, 1),
                               open_with(&ChunkRecord::flags, 1), open_with(&EdgeRecord::flags, 8)}) {
        EXPECT_TRUE(failed_with(source, ErrorCode::unsupported, "unknown flag"));
    }
}

TEST_F(EditedCatalog, WhatIsOutOfBoundsIsRefused) {
    constexpr std::uint64_t huge = ~std::uint64_t{0};
    int number = 0;
    for (const auto& source :
         {open_with(table_start, &SectionRecord::count, huge), open_with(table_start, &SectionRecord::offset, huge),
          open_with(table_start, &SectionRecord::stride, 0), open_with(table_start, &SectionRecord::stride, huge),
          open_with(table_start, &SectionRecord::tag, AssetRecord::tag), open_with(&BundleRecord::name_offset, huge),
          open_with(&BundleRecord::first_dependency, huge), open_with(&DependencyRecord::bundle, 3),
          open_with(&AssetRecord::size, huge), open_with(&AssetRecord::address_offset, huge),
          open_with(&AssetRecord::bundle, 3), open_with(&AssetRecord::first_chunk, ~0U),
          open_with(&AssetRecord::first_edge, ~0U), open_with(&ChunkRecord::stored_size, ~0U),
          open_with(&EdgeRecord::target_offset, huge), open_with(&EdgeRecord::reference_size, ~0U),
          open_with(&SlotRecord::asset_plus_one, 11)}) {
        EXPECT_TRUE(failed_with(source, ErrorCode::corrupt, "memory/catalog.larder: damaged")) << "case " << number;
        ++number;
    }
}

TEST_F(EditedCatalog, NamesThatLeaveTheFolderAreRefused) {
    for (const std::string_view start : {"../", "/", "C:/", "a\\", "a//", "./", "a/../", "\xff"}) {
        EXPECT_TRUE(failed_with(open_with_text("zstd/noise.bin", start), ErrorCode::corrupt, "bad address")) << start;
        EXPECT_TRUE(failed_with(open_with_text("plain-", start), ErrorCode::corrupt, "bad file name")) << start;
    }
}

TEST_F(EditedCatalog, AWrongChunkFailsItsRead) {
    for (const auto& source : {open_with(&ChunkRecord::offset, ~std::uint64_t{0}),
                               open_with(&ChunkRecord::codec, ChunkCodec::zstd), open_with(&AssetRecord::size, 5000)}) {
        EXPECT_TRUE(failed_with((*source)->read_now("lz4/next.refs"), ErrorCode::corrupt));
    }
}

TEST_F(EditedCatalog, VerifyFindsAWrongVersionAndAnAddressThatTheIndexMisses) {
    const std::uint64_t place = get<SectionRecord>(section_place(AssetRecord::tag)).offset;
    pack.catalog().replace(pack.catalog().find("zstd/noise.bin"), 4, "else");
    put(place + offsetof(AssetRecord, hash), std::uint64_t{1});
    const VerifyReport report = *pack.verify();
    ASSERT_EQ(report.damage.size(), 2U);
    EXPECT_EQ(report.damage[0].address(), "else/noise.bin");
    EXPECT_EQ(report.damage[1].address(), "lz4/next.refs");
}

TEST(OpenPack, SaysWhatIsThereInPlaceOfACatalog) {
    const TempFolder folder;
    EXPECT_TRUE(failed_with(open_pack(folder.path()), ErrorCode::not_found, "catalog.larder: no such file"));
    folder.write(pack_catalog_name, "");
    EXPECT_TRUE(failed_with(open_pack(folder.path()), ErrorCode::corrupt, "catalog.larder: truncated"));
    folder.write(pack_catalog_name, prose(100));
    EXPECT_TRUE(failed_with(open_pack(folder.path()), ErrorCode::wrong_format, "not a Larder catalog"));
}

}  // namespace
}  // namespace larder::test

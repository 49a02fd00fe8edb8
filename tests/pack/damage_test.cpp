#include "pack/decoder.hpp"
#include "pack/format1.hpp"
#include "pack/memory_pack.hpp"

namespace larder::test {
namespace {

using Addresses = std::vector<std::string>;

class Damage : public ::testing::TestWithParam<PackAccess> {
protected:
    Damage() { content.erase("larder.toml"); }

    std::string file_of(std::string_view bundle) const { return pack.files.lower_bound(std::string{bundle})->first; }
    void flip_noise() { pack.files[file_of("zstd")].at(noise_offset) ^= 1; }

    /// Reads everything. What does not fail with an error that names `file` must have the right bytes.
    Addresses unreadable(Source& source, const std::string& file) {
        Addresses failed;
        for (const auto& [address, bytes] : content) {
            const Result<ReadData> data = source.read_now(address);
            if (data) {
                EXPECT_TRUE(data->bytes.text() == bytes) << address;
            } else {
                EXPECT_EQ(data.error().chain(), (Addresses{address, "memory/" + file}));
                failed.push_back(address);
            }
        }
        return failed;
    }

    void expect_noticed(const std::string& file) {
        const auto source = pack.open(GetParam());
        if (file == pack_catalog_name) {
            ASSERT_FALSE(source);
            EXPECT_EQ(source.error().address(), "memory/" + file);
            return;
        }
        ASSERT_TRUE(succeeded(source));
        unreadable(**source, file);
        // Verifying does not depend on the access, so once is enough.
        if (GetParam() == PackAccess::mapped) return;
        const Result<VerifyReport> report = pack.verify();
        ASSERT_FALSE(report->damage.empty());
        EXPECT_EQ(report->damage.front().chain().back(), "memory/" + file);
    }

    Files content = format1_content();
    MemoryPack pack{format1_folder};
    const std::size_t noise_offset = pack.files[file_of("zstd")].find(content["zstd/noise.bin"]);
};

TEST_P(Damage, EveryTruncationGivesTheRightBytesOrAnError) {
    for (auto& [name, file] : pack.files) {
        const std::string whole = file;
        while (!file.empty()) {
            file.pop_back();
            expect_noticed(name);
            ASSERT_FALSE(HasFailure()) << name << " cut to " << file.size();
        }
        file = whole;
    }
}

TEST_P(Damage, EveryFlippedByteGivesTheRightBytesOrAnError) {
    for (auto& [name, file] : pack.files) {
        for (std::size_t at = 0; at < file.size(); ++at) {
            for (const char bits : {static_cast<char>(1 << at % 8), '\xff'}) {
                file[at] = static_cast<char>(file[at] ^ bits);
                expect_noticed(name);
                ASSERT_FALSE(HasFailure()) << name << " flipped at " << at;
                file[at] = static_cast<char>(file[at] ^ bits);
            }
        }
    }
}

TEST_P(Damage, ToOneAssetFailsThatAssetAlone) {
    flip_noise();
    const std::shared_ptr<Source> source = *pack.open(GetParam());
    EXPECT_EQ(unreadable(*source, file_of("zstd")), Addresses{"zstd/noise.bin"});
    EXPECT_TRUE(failed_with(source->read_now("zstd/noise.bin", {99, 1}), ErrorCode::corrupt, "match its hash"));
    const VerifyReport report = *pack.verify();
    ASSERT_EQ(report.damage.size(), 1U);
    EXPECT_EQ(report.damage[0].address(), "zstd/noise.bin");
}

TEST_P(Damage, ATruncatedBundleStillGivesWhatIsLeft) {
    pack.files[file_of("zstd")].pop_back();
    const std::shared_ptr<Source> source = *pack.open(GetParam());
    EXPECT_EQ(unreadable(*source, file_of("zstd")), Addresses{"zstd/two chunks.txt"});
    EXPECT_TRUE(failed_with(source->read_now("zstd/two chunks.txt"), ErrorCode::corrupt, "truncated"));
    EXPECT_EQ(read_text(*source, "zstd/two chunks.txt", {4, 5}), "again");
}

TEST_P(Damage, ARepairedBundleIsReadEvenWhileTheDamagedOneIsOpen) {
    flip_noise();
    const std::shared_ptr<Source> source = *pack.open(GetParam());
    const Result<ReadData> neighbour = source->read_now("zstd/prose.txt");
    ASSERT_TRUE(neighbour && !source->read_now("zstd/noise.bin"));
    flip_noise();
    EXPECT_EQ(read_text(*source, "zstd/noise.bin"), content["zstd/noise.bin"]);
}

TEST_P(Damage, EachKindOfBadBundleIsToldApart) {
    const std::shared_ptr<Source> source = *pack.open(GetParam());
    const std::string name = file_of("lz4");
    const auto read_with = [&](const std::string& file) {
        pack.files[name] = file;
        return source->read_now("lz4/prose.txt");
    };
    std::string newer = pack.files[name];
    newer[8] = 2;
    EXPECT_TRUE(failed_with(read_with(newer), ErrorCode::unsupported, "format version 2"));
    EXPECT_TRUE(failed_with(read_with("PK\3\4"), ErrorCode::wrong_format, "not a Larder bundle"));
    EXPECT_TRUE(failed_with(read_with(""), ErrorCode::corrupt, "truncated"));
    EXPECT_TRUE(failed_with(read_with(pack.files[file_of("zstd")]), ErrorCode::corrupt, "from another pack"));
    pack.files.erase(name);
    EXPECT_TRUE(failed_with(source->read_now("lz4/prose.txt"), ErrorCode::missing_bundle, name));
}

TEST_P(Damage, BytesAfterTheEndAreNoticed) {
    for (auto& [name, file] : pack.files) {
        file += '\n';
        expect_noticed(name);
        file.pop_back();
    }
}

INSTANTIATE_TEST_SUITE_P(Access, Damage, ::testing::Values(PackAccess::mapped, PackAccess::ranged));

}  // namespace
TEST(ZstdChunk, IsExactlyOneFrame) {
    // A frame with the one byte "a" in a raw block.
    const std::string frame{"\x28\xb5\x2f\xfd\x20\x01\x09\x00\x00\x61", 10};
    const auto decodes = [](const std::string& stored, std::size_t size) {
        std::vector<std::byte> plain(size);
        return internal::pack::Decoder{nullptr}.decompress(internal::pack::ChunkCodec::zstd,
                                                           std::as_bytes(std::span{stored}), plain);
    };
    EXPECT_TRUE(decodes(frame, 1));
    EXPECT_FALSE(decodes(frame + frame, 2));
}

}  // namespace larder::test

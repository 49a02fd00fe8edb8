#include <larder/integrations/android.hpp>

#include "integrations/stand_ins/apk.hpp"
#include "pack/sample.hpp"
#include "support/threads.hpp"

#include <fcntl.h>

namespace larder::test {

class Android : public testing::Test {
protected:
    void pack_into(const std::string& prefix, Codec codec) {
        Project project{content};
        ASSERT_TRUE(succeeded(project.build({.codec = codec})));
        for (const auto& [name, bytes] : files_in(project.output)) apk.files[prefix + name] = bytes;
    }

    Result<std::shared_ptr<Source>> open(const char* folder) {
        return open_pack(folder, {.open_file = android::open_from_assets(&apk)});
    }

    const Files content{{"a.txt", "first"}, {"large.txt", prose(300'000)}};
    AAssetManager apk;
};

TEST_F(Android, MapsAStoredFileAndKeepsItOpenForItsViews) {
    pack_into("pack/", Codec::none);
    Bytes kept;
    {
        const auto pack = open("pack");
        ASSERT_TRUE(succeeded(pack));
        const int reads = apk.reads;
        const int buffers = apk.buffers_given;
        kept = (*pack)->read_now("large.txt")->bytes;
        EXPECT_EQ(apk.buffers_given, buffers + 1);
        EXPECT_LE(apk.reads, reads + 1) << "at most the bundle's header is read";
    }
    EXPECT_EQ(::fcntl(apk.last_descriptor, F_GETFD), -1) << "the descriptor was left open";
    EXPECT_EQ(apk.open_assets, 1);
    EXPECT_EQ(kept.text(), content.at("large.txt"));
    kept = {};
    EXPECT_EQ(apk.open_assets, 0);
}

TEST_F(Android, GivesAlignedBytesFromAFileThatIsNot) {
    pack_into("", Codec::none);
    apk.misalignment = 4;
    const Bytes bytes = (*open("."))->read_now("large.txt")->bytes;
    EXPECT_EQ(bytes.text(), content.at("large.txt"));
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(bytes.data()) % ByteBuffer::alignment, 0U);
}

TEST_F(Android, ReadsACompressedFileInPiecesOneCallAtATime) {
    pack_into("pack/", Codec::zstd);
    apk.compressed = true;
    const auto pack = *open("./pack");
    const auto held = pack->read_now("a.txt");
    const auto read = [&] {
        for (int round = 0; round < 5; ++round) EXPECT_EQ(read_text(*pack, "large.txt"), content.at("large.txt"));
    };
    {
        const JoiningThread other{read};
        read();
    }
    EXPECT_EQ(apk.buffers_given, 0);
    EXPECT_EQ(apk.overlapping_calls, 0);
}

TEST_F(Android, ReadsAFileThatCannotBeMapped) {
    pack_into("pack/", Codec::lz4);
    apk.mapping_fails = true;
    EXPECT_EQ(read_text(**open("pack"), "large.txt"), content.at("large.txt"));
}

TEST_F(Android, NamesWhatWentWrong) {
    pack_into("pack/", Codec::none);
    EXPECT_TRUE(failed_with(open("other"), ErrorCode::not_found, "other"));
    EXPECT_TRUE(failed_with(open_pack("pack", {.open_file = android::open_from_assets(nullptr)}),
                            ErrorCode::invalid_argument, "AAssetManager"));
    apk.compressed = apk.reads_fail = true;
    EXPECT_TRUE(failed_with(open("pack"), ErrorCode::io, "cannot read from the APK"));
    EXPECT_EQ(apk.open_assets, 0);
}

}  // namespace larder::test

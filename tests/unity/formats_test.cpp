#include "counting_memory.hpp"
#include "fixture.hpp"
#include "unity/verify.hpp"

namespace larder::test::unity {
namespace {

using internal::unity::verify_build;

class UnityFormats : public UnityFolder {
protected:
    Result<ReadData> read_from(const std::string& bundle) {
        folder.write("a", bundle);
        return open().read_now("a#a");
    }
};

TEST_F(UnityFormats, EveryArchiveFormGivesTheSameBytesAndCrc) {
    const std::string contents = noise(3000, 1);
    BundleSpec bundle = text_bundle("a");
    bundle.file.objects = {text_asset(2, "a", contents)};
    bundle.more_entries = {{"CAB-a.resS", "payload"}};
    folder.write("a.manifest", bundle_manifest_text(bundle, {}));
    std::vector<ArchiveSpec> forms{{.signature = "UnityWeb", .format = 3},
                                   {.signature = "UnityRaw", .format = 3},
                                   {.signature = "UnityWeb", .format = 5},
                                   {.signature = "UnityWeb", .format = 6, .editor = "5.3.1f1", .flags = 0x43},
                                   {.format = 6, .editor = "5.6.1p4", .flags = 0x40},
                                   {.format = 6, .editor = "2019.4.20f1", .flags = 0x43, .pad_header = true},
                                   {.format = 6, .editor = "0.0.0", .flags = 0x43, .pad_header = true},
                                   {.format = 7, .editor = "2020.3.34f1"},
                                   {.format = 7, .editor = "0.0.0"}};
    for (const auto codec : {ArchiveSpec::stored, ArchiveSpec::lzma, ArchiveSpec::lz4, ArchiveSpec::lz4hc}) {
        for (const unsigned flags : {0x40U, 0x41U, 0xc2U, 0x243U, 0x2c3U})
            forms.push_back({.codec = codec, .flags = flags});
        forms.push_back({.codec = codec, .block_size = 300});
    }
    for (std::size_t form = 0; form < forms.size(); ++form) {
        folder.write("a", write_archive(bundle.entries(), forms[form]) + std::string(form % 2 * 7, '\0'));
        open({.check_crc = true});
        EXPECT_EQ(read("a#a"), contents) << "form " << form;
        EXPECT_EQ(read("a#a", {290, 700}), contents.substr(290, 700)) << "form " << form;
    }
}

TEST_F(UnityFormats, EverySerializedVersionReadsInBothByteOrders) {
    for (int version = 15; version <= 23; ++version) {
        for (const bool big_endian : {false, true}) {
            SCOPED_TRACE(std::to_string(version) + (big_endian ? " big" : " little"));
            for (BundleSpec bundle : sample_bundles()) {
                bundle.file.version = version;
                bundle.file.big_endian = big_endian;
                write(bundle);
            }
            open();
            EXPECT_EQ(read("art#hero.png"), "hero's pixel");
            EXPECT_EQ(source->describe("ship")->all_dependencies, (Names{"art", "paint"}));
            const auto objects = *source->objects("ship");
            EXPECT_EQ(std::ranges::count(objects, "MonoBehaviour", &UnityObjectInfo::class_name), 2);
            const auto verdict = verify_build(build());
            EXPECT_EQ(messages_of(verdict.errors), Names{});
            EXPECT_EQ(messages_of(verdict.warnings), Names{});
        }
    }
}

TEST_F(UnityFormats, TheByteOrderIsFoundWhereverTheHeaderFlagsIt) {
    BundleSpec bundle = text_bundle("a");
    bundle.file.big_endian = true;
    bundle.file.byte_order_at = 40;
    EXPECT_EQ(read_from(bundle.bytes())->bytes.text(), "text of a");

    // Some editors leave those bytes of the header as they were in memory.
    auto entries = text_bundle("a").entries();
    entries[0].bytes.replace(40, 8, "leftover");
    EXPECT_EQ(read_from(write_archive(entries))->bytes.text(), "text of a");
}

TEST_F(UnityFormats, AnyClassMayHaveAScriptId) {
    BundleSpec bundle = text_bundle("a");
    bundle.file.script_class = 49;
    EXPECT_EQ(read_from(bundle.bytes())->bytes.text(), "text of a");
}

TEST_F(UnityFormats, TreesThatWereMovedOutCountAsNone) {
    BundleSpec bundle{.name = "a", .assets = {{"a", 3}}, .file = file_with_registry(2)};
    bundle.file.version = 23;
    for (const bool moved_out : {false, true}) {
        bundle.file.trees_moved_out = moved_out;
        EXPECT_EQ(read_from(bundle.bytes())->bytes.text(), "round");
        EXPECT_EQ(messages_of(verify_build(build()).errors), Names{});
    }
}

TEST_F(UnityFormats, ANewerFormatIsRefusedWithItsEditor) {
    BundleSpec bundle = text_bundle("a");
    bundle.archive = {.format = 9, .editor = "6000.7.0f1"};
    EXPECT_TRUE(failed_with(read_from(bundle.bytes()), ErrorCode::unsupported,
                            "version 9 of the UnityFS format, written by Unity 6000.7.0f1"));
    bundle.archive.format = 8;
    bundle.file.version = 26;
    EXPECT_TRUE(failed_with(read_from(bundle.bytes()), ErrorCode::unsupported,
                            "version 26 of the serialized file format, written by Unity 6000.7.0f1"));
}

TEST_F(UnityFormats, WithoutTypeTreesAssetsDependenciesAndTextAreStillRead) {
    for (BundleSpec bundle : sample_bundles()) {
        bundle.file.type_trees = false;
        write(bundle);
    }
    BundleSpec manifest = manifest_bundle({{"art", {}}, {"paint", {"art"}}, {"ship", {"art", "paint"}}});
    manifest.file.type_trees = false;
    write(manifest);
    open();
    EXPECT_EQ(source->describe("ship")->dependencies, (Names{"art", "paint"}));
    EXPECT_EQ(read("art#story"), "Once upon a time");
    const UnityObjectInfo object = source->objects("paint")->at(1);
    EXPECT_EQ((Names{object.address, object.class_name, object.name}),
              (Names{"paint#assets/hull.mat", "Material", "Hull"}));
}

TEST_F(UnityFormats, EncryptionIsToldFromDamage) {
    const auto entries = text_bundle("a").entries();
    for (const ArchiveSpec& archive :
         {ArchiveSpec{.flags = 0x643}, ArchiveSpec{.flags = 0x1243},
          ArchiveSpec{.format = 7, .editor = "2019.4.28f1c1"}, ArchiveSpec{.format = 7, .editor = "2021.3.1f1c1"}}) {
        EXPECT_TRUE(failed_with(read_from(write_archive(entries, archive)), ErrorCode::encrypted, "a: encrypted"));
    }
}

TEST_F(UnityFormats, AnUnknownVersionOrCodecIsNamedByNumber) {
    BundleSpec bundle = text_bundle("a");
    EXPECT_TRUE(
        failed_with(read_from(write_archive(bundle.entries(), {.format = 9})), ErrorCode::unsupported, "version 9"));
    EXPECT_TRUE(failed_with(read_from(write_archive(bundle.entries(), {.flags = 0x44})), ErrorCode::unsupported,
                            "compression 4"));
    for (const int version : {14, 24}) {
        bundle.file.version = version;
        EXPECT_TRUE(
            failed_with(read_from(bundle.bytes()), ErrorCode::unsupported, "version " + std::to_string(version)));
    }
}

TEST_F(UnityFormats, EveryTruncationSaysSo) {
    for (const ArchiveSpec& archive : {ArchiveSpec{}, ArchiveSpec{.signature = "UnityWeb", .format = 3}}) {
        const Bytes whole = Bytes::copy_of(write_archive(text_bundle("a").entries(), archive));
        for (std::size_t size = 0; size < whole.size(); ++size) {
            const auto opened =
                internal::unity::attempt([&] { internal::unity::Bundle{"a", whole.slice(0, size), {}}; });
            ASSERT_TRUE(failed_with(opened, ErrorCode::corrupt, "truncated")) << size;
        }
    }
}

TEST_F(UnityFormats, ABadBundleLeavesTheRestOfTheFolderReadable) {
    write(text_bundle("good"));
    folder.write("cut", text_bundle("cut").bytes().substr(0, 100));
    folder.write("readme.txt", "UnityFS is the format");
    folder.write("app.exe.manifest", "<assembly/>");
    folder.write("empty", "");
    const Names errors = messages_of(open().scan());
    ASSERT_EQ(errors.size(), 1U);
    EXPECT_TRUE(errors[0].starts_with("cut: truncated: it has 100 of its")) << errors[0];
    EXPECT_EQ(read("good#good"), "text of good");
    EXPECT_EQ(source->bundles().size(), 2U);
}

TEST_F(UnityFormats, AFolderWithNoBundleIsRefused) {
    folder.write("notes.txt", "nothing");
    EXPECT_FALSE(is_unity_build(folder.path()));
    EXPECT_TRUE(failed_with(open_unity(folder.path()), ErrorCode::wrong_format, folder.path()));
    EXPECT_TRUE(failed_with(open_unity(folder / "absent"), ErrorCode::not_found, "absent"));
    write(text_bundle("a"), "deep/down/a.bin");
    EXPECT_TRUE(is_unity_build(folder.path()));
}

TEST_F(UnityFormats, CountsAreNotTrusted) {
    for (Value field : {list("items", integer("", 0), {}), list("items", text("", ""), {}), text("items", "")}) {
        field.data[0].bytes = "\xff\xff\xff\x7f";
        write({.name = "a", .assets = {{"a", 2}}, .file = {{behaviour(2, 0, 0, {field})}}});
        open();
        EXPECT_EQ(messages_of(verify_build(build()).errors),
                  Names{"a#a: damaged: an object is shorter than its fields"});
    }
}

TEST_F(UnityFormats, AnyDamagedByteFailsTheCrcOrIsHarmless) {
    const BundleSpec bundle = text_bundle("a");
    folder.write("a.manifest", bundle_manifest_text(bundle, {}));
    for (const auto codec : {ArchiveSpec::lzma, ArchiveSpec::lz4}) {
        const std::string whole = write_archive(bundle.entries(), {.codec = codec});
        for (std::size_t at = 0; at < whole.size(); at += 7) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(~damaged[at]);
            folder.write("a", damaged);
            const Result<ReadData> data = open({.check_crc = true, .threads = 1}).read_now("a#a");
            EXPECT_TRUE(data ? data->bytes.text() == "text of a" : data.error().chain().back() == "a") << at;
        }
    }
}

TEST_F(UnityFormats, Lz4IsDecompressedOnlyWhereItIsRead) {
    const std::string large = noise(4U << 20U, 2);
    write({.name = "a",
           .assets = {{"large", 2}, {"small", 3}},
           .file = {{text_asset(2, "large", large), text_asset(3, "small", "tiny")}}});
    CountingMemory memory;
    open({.memory = &memory});
    memory.total = 0;
    {
        const Storage held = *source->hold("a");
        EXPECT_EQ(read("a#small"), "tiny");
        EXPECT_EQ(read("a#large", {2'000'000, 100}), large.substr(2'000'000, 100));
        EXPECT_EQ(source->find("a#large", {})->size, large.size());
    }
    EXPECT_LT(memory.total, large.size() / 8);
    EXPECT_EQ(memory.live, 0U);

    open({.max_read_size = 1U << 20U});
    EXPECT_TRUE(failed_with(source->read_now("a#large"), ErrorCode::limit_exceeded, "4.0 MiB"));
    EXPECT_EQ(read("a#small"), "tiny");
}

}  // namespace
}  // namespace larder::test::unity

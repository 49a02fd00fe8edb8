#include "core/platform/files.hpp"
#include "layers.hpp"
#include "pack/catalog.hpp"
#include "pack/files.hpp"
#include "pack/hash.hpp"
#include "pack/location.hpp"

namespace larder::test {
namespace {

Files one_file_content() {
    return {{"a/odd.bin", noise(1001)}, {"b/plain.bin", noise(300'000, 2)}, {"b/text", prose(9000)}, {"empty", ""}};
}

std::string text_of_file(const std::string& path) {
    return std::string{internal::read_file(path)->text()};
}

TEST(OneFile, ReadsLikeItsFolderInEveryWay) {
    Project project{one_file_content()};
    const Result<BuildReport> report = project.build({.one_file = true});
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(pack_holds(project.output, one_file_content()));
    const Bytes file = *internal::read_file(project.output);
    EXPECT_EQ(report->size, file.size());

    const PackOptions own{.open_file = [](const std::string& path) { return internal::pack::open_file(path, {}); }};
    const Bytes unaligned = Bytes::copy_of("x" + std::string{file.text()}).slice(1);
    for (const auto& pack : {open_pack(project.output, {.access = PackAccess::ranged}), open_pack(project.output, own),
                             open_pack_in_memory(file), open_pack_in_memory(unaligned)}) {
        ASSERT_TRUE(succeeded(pack));
        for (const auto& [address, bytes] : one_file_content())
            EXPECT_TRUE(read_text(**pack, address) == bytes) << address;
        const Bytes plain = (*pack)->read_now("b/plain.bin")->bytes;
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(plain.data()) % ByteBuffer::alignment, 0U);
    }
    const Bytes view = (*open_pack_in_memory(file))->read_now("b/plain.bin")->bytes;
    EXPECT_TRUE(view.data() > file.data() && view.end() <= file.end());
}

TEST(OneFile, IsRebuiltOnlyWhenItWouldDiffer) {
    Project project{one_file_content()};
    ASSERT_TRUE(succeeded(project.build({.one_file = true})));
    const std::string first = text_of_file(project.output);
    EXPECT_FALSE(project.build({.one_file = true})->changed);

    std::string damaged = first;
    damaged[damaged.size() / 2] ^= 1;
    project.root.write("pack", damaged);
    EXPECT_TRUE(project.build({.one_file = true})->changed);
    EXPECT_TRUE(text_of_file(project.output) == first);

    project.write("a/odd.bin", "new");
    EXPECT_EQ(project.build({.one_file = true})->assets_compressed, 1U);
    EXPECT_EQ(read_text(*project.open(), "a/odd.bin"), "new");
}

TEST(OneFile, ARebuildLeavesAnOpenPackAsItWas) {
    Project project{one_file_content()};
    ASSERT_TRUE(succeeded(project.build({.one_file = true})));
    const std::shared_ptr<Source> earlier = project.open();
    project.write("a/odd.bin", "new");
    const Result<BuildReport> rebuilt = project.build({.one_file = true});
    EXPECT_TRUE(read_text(*earlier, "a/odd.bin") == noise(1001));
#ifdef _WIN32
    // Only NTFS replaces a file that is open.
    if (failed_with(rebuilt, ErrorCode::io, "cannot replace")) return;
#endif
    ASSERT_TRUE(succeeded(rebuilt));
    EXPECT_EQ(read_text(*project.open(), "a/odd.bin"), "new");
}

TEST(OneFile, ReplacesNothingButAPack) {
    Project project{{{"a.txt", "a"}, {"notes.pack", "notes"}}};
    const auto build_to = [&](const std::string& output) {
        return build_pack(project.content, output, {.one_file = true});
    };
    EXPECT_TRUE(failed_with(build_to(project.content + "/notes.pack"), ErrorCode::already_exists, "is no pack"));
    EXPECT_TRUE(failed_with(build_to(project.content), ErrorCode::already_exists, "the name of a file"));
    EXPECT_TRUE(failed_with(build_to(project.content + "/game.dat"), ErrorCode::invalid_argument, "must end in"));
    EXPECT_EQ(text_of_file(project.content + "/notes.pack"), "notes");

    const std::string inside = project.content + "/game.pack";
    ASSERT_TRUE(succeeded(build_to(inside)));
    EXPECT_FALSE(build_to(inside)->changed) << "it is not packed into itself";
    EXPECT_TRUE(failed_with(build_pack(project.content, inside), ErrorCode::already_exists, "--one-file"));

    const std::string foreign = text_of_file(PACK_FIXTURES "/mod1.pack");
    project.write("other.pack", foreign);
    EXPECT_TRUE(failed_with(build_to(project.content + "/other.pack"), ErrorCode::already_exists, "would be lost"));
    const TempFolder nothing;
    EXPECT_TRUE(failed_with(build_pack(nothing.path(), inside, {.one_file = true}), ErrorCode::already_exists,
                            "this file is left as it is"));
}

TEST(OneFile, EveryChangedByteAndEveryCutIsFound) {
    const std::string whole = text_of_file(PACK_FIXTURES "/mod1.pack");
    const TempFolder folder;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] ^= 0x10;
        folder.write("p", damaged);
        const Result<VerifyReport> report = verify_pack(folder / "p");
        EXPECT_TRUE(!report || !report->damage.empty()) << at;
        EXPECT_FALSE(open_pack_in_memory(Bytes::copy_of(whole.substr(0, at)))) << at;
    }
    EXPECT_TRUE(failed_with(open_pack_in_memory(Bytes::copy_of("PK\3\4")), ErrorCode::wrong_format, "one-file pack"));
}

/// Changes the byte, and gives the first `size` bytes the hash that they then have.
Bytes forged(std::string file, std::size_t size, std::size_t at, char byte) {
    file[at] = byte;
    const std::uint64_t hash = internal::pack::hash_text(std::string_view{file}.substr(32, size - 32));
    std::memcpy(&file[offsetof(internal::pack::FileHeader, hash)], &hash, sizeof hash);
    return Bytes::copy_of(file);
}

TEST(OneFile, AForgedDirectoryOrCatalogIsRefusedOrStaysInBounds) {
    const std::string whole = text_of_file(PACK_FIXTURES "/mod1.pack");
    const std::size_t directory_end = whole.rfind(".bundle", whole.find("LARDRCAT")) + 7;
    const std::size_t records_end = whole.find("catalog.larder");
    ASSERT_TRUE(succeeded(open_pack_in_memory(forged(whole, directory_end, 32, whole[32]))));
    for (std::size_t at = 32; at < records_end; ++at) {
        const auto pack = open_pack_in_memory(forged(whole, directory_end, at, '\xf0'));
        EXPECT_TRUE(!pack || whole[at] == '\xf0' || !(*pack)->read_now("larder.remove") ||
                    !(*pack)->read_now("m/quest.txt"))
            << at;
    }

    const std::string catalog{internal::pack::read_catalog_at(PACK_FIXTURES "/mod1.pack")->bytes().text()};
    const auto* start = reinterpret_cast<const std::byte*>(catalog.data());
    for (std::size_t number = 7; number < 11; ++number) {
        const auto section = internal::pack::record_at<internal::pack::SectionRecord>(start + 40 + number * 32);
        EXPECT_EQ(section.flags, 0U) << "a reader that does not know it must skip it";
        for (const std::size_t field : {3U, section.stride == 8 ? 7U : 11U}) {
            const Bytes file =
                forged(catalog, catalog.size(), static_cast<std::size_t>(section.offset) + field, '\x7f');
            EXPECT_TRUE(failed_with(internal::pack::Catalog::parse(file), ErrorCode::corrupt, "0 is out of bounds"));
        }
    }
}

}  // namespace
}  // namespace larder::test

#include "support/files.hpp"
#include "support/results.hpp"
#include "zip/zip_writer.hpp"

#include <larder/integrations/physfs.hpp>

#include <atomic>
#include <thread>

namespace larder::test {
namespace {

/// Stands for whichever zip it is given, and can pretend that its files are far away.
class Remote final : public Source {
public:
    struct Download final : Fetch {
        void cancel() override { cancelled = true; }
        bool cancelled = false;
    };

    explicit Remote(const std::vector<ZipItem>& files) : zip(OpenZip{files}.source) {}

    std::string name() const override { return "remote"; }
    void list(const std::function<void(const AssetInfo&)>& visit) override { zip->list(visit); }
    Result<AssetInfo> find(std::string_view address, TypeId type) override { return zip->find(address, type); }
    void read(const ReadRequest& request, ReadDone done) override {
        ++reads;
        here ? zip->read(request, std::move(done)) : done(Error{ErrorCode::io, "not fetched"});
    }
    std::vector<std::string> take_changes() override { return std::exchange(changes, {}); }
    bool can_wait() const noexcept override { return waits; }
    std::shared_ptr<Fetch> prepare(const FetchRequest& /*request*/, const FetchDone& done) override {
        if (here) return nullptr;
        finish = done;
        download = std::make_shared<Download>();
        ++fetches;
        fetches.notify_all();
        return download;
    }

    std::shared_ptr<Source> zip;
    Texts changes;
    bool waits = true;
    std::atomic<bool> here = true;
    std::atomic<int> fetches = 0;
    int reads = 0;
    FetchDone finish;
    std::shared_ptr<Download> download;
};

using PhysfsFile = std::unique_ptr<PHYSFS_File, decltype(&PHYSFS_close)>;

PhysfsFile open_in_physfs(const char* path) {
    return {PHYSFS_openRead(path), PHYSFS_close};
}

std::string last_physfs_error() {
    return std::string{"failed: "} + PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
}

std::string take_bytes(const PhysfsFile& file, std::size_t count) {
    std::string bytes(count, '\0');
    const PHYSFS_sint64 read = PHYSFS_readBytes(file.get(), bytes.data(), count);
    return read < 0 ? last_physfs_error() : bytes.substr(0, static_cast<std::size_t>(read));
}

std::string whole_file(const char* path) {
    const PhysfsFile file = open_in_physfs(path);
    return file ? take_bytes(file, static_cast<std::size_t>(PHYSFS_fileLength(file.get())) + 9) : last_physfs_error();
}

Texts names_in(const std::string& folder) {
    Texts names;
    const auto add = [](void* list, const char*, const char* name) {
        static_cast<Texts*>(list)->emplace_back(name);
        return PHYSFS_ENUM_OK;
    };
    EXPECT_NE(PHYSFS_enumerate(folder.c_str(), add, &names), 0);
    std::ranges::sort(names);
    return names;
}

/// All that PhysicsFS says of the tree below `folder`.
Texts tree_below(const std::string& folder) {
    Texts facts;
    for (const std::string& name : names_in(folder)) {
        const std::string path = folder + '/' + name;
        PHYSFS_Stat status{};
        EXPECT_NE(PHYSFS_stat(path.c_str(), &status), 0) << path;
        facts.push_back(path + ' ' + std::to_string(status.filetype) + ' ' + std::to_string(status.filesize) + ' ' +
                        std::to_string(status.readonly) + ' ' + whole_file(path.c_str()));
        if (status.filetype == PHYSFS_FILETYPE_DIRECTORY)
            std::ranges::move(tree_below(path), std::back_inserter(facts));
    }
    return facts;
}

}  // namespace

class Physfs : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_NE(PHYSFS_init("physfs_test"), 0); }
    void TearDown() override { EXPECT_NE(PHYSFS_deinit(), 0); }

    std::shared_ptr<Source> mount(std::shared_ptr<Source> source, physfs::MountOptions options = {}) {
        options.on_error = [this](const Error& error) { errors.push_back(error.message()); };
        return *physfs::mount(std::move(source), std::move(options));
    }

    Texts errors;
};

TEST_F(Physfs, ASourceLooksJustAsItsZipDoesToPhysicsFS) {
    const OpenZip zip{{{"a", "one"}, {"b/c", "two", 0}, {"b.txt", "three"}, {"b/d/é", "four"}, {"b0", "", 0}}};
    const TempFolder folder;
    folder.write("own.zip", zip.bytes.text());
    ASSERT_NE(PHYSFS_mount((folder / "own.zip").c_str(), "mods/x", 1), 0);
    const Texts expected = tree_below("");
    ASSERT_EQ(expected.size(), 9U);
    ASSERT_NE(PHYSFS_unmount((folder / "own.zip").c_str()), 0);

    mount(zip.source, {.mount_point = "mods/x"});
    EXPECT_EQ(tree_below(""), expected);
    EXPECT_EQ(whole_file("mods/x/b/none"), "failed: not found");
    EXPECT_EQ(PHYSFS_exists("mods/x/b/d/.."), 0);
    EXPECT_STREQ(PHYSFS_getRealDir("mods/x/a"), "mod.zip");
    EXPECT_EQ(errors, Texts{});
}

TEST_F(Physfs, OrderAndUnmountingWorkBesideItsOwnMounts) {
    const TempFolder folder;
    folder.write("a", "loose");
    ASSERT_NE(PHYSFS_mount(folder.path().c_str(), nullptr, 1), 0);
    mount(OpenZip{{{"a", "last"}}}.source, {.name = "last"});
    EXPECT_EQ(whole_file("a"), "loose");
    const std::weak_ptr<Source> first = mount(OpenZip{{{"a", "first"}}}.source, {.append = false});
    EXPECT_EQ(whole_file("a"), "first");
    {
        const PhysfsFile open = open_in_physfs("a");
        EXPECT_EQ(PHYSFS_unmount("mod.zip"), 0);
    }
    EXPECT_NE(PHYSFS_unmount("mod.zip"), 0);
    EXPECT_TRUE(first.expired());
    EXPECT_NE(PHYSFS_unmount(folder.path().c_str()), 0);
    EXPECT_EQ(whole_file("a"), "last");

    folder.write("junk", "no archive");
    EXPECT_EQ(PHYSFS_mount((folder / "junk").c_str(), nullptr, 1), 0);
}

TEST_F(Physfs, ALongFileIsReadInBlocksAndSeeks) {
    const std::string text = varied_text(600'000);
    const auto source = std::make_shared<Remote>(std::vector<ZipItem>{{"long", text}});
    mount(source);
    const PhysfsFile file = open_in_physfs("long");
    std::string all;
    while (PHYSFS_eof(file.get()) == 0) all += take_bytes(file, 1000);
    EXPECT_TRUE(all == text);
    EXPECT_EQ(source->reads, 3);
    EXPECT_EQ(take_bytes(file, 5), "");
    EXPECT_NE(PHYSFS_seek(file.get(), 262'140), 0);
    EXPECT_EQ(take_bytes(file, 10), text.substr(262'140, 10));
    EXPECT_EQ(PHYSFS_seek(file.get(), 600'001), 0);
    EXPECT_EQ(PHYSFS_getLastErrorCode(), PHYSFS_ERR_PAST_EOF);
    EXPECT_EQ(PHYSFS_tell(file.get()), 262'150);
}

// PhysicsFS duplicates the outer file for each one that it opens inside.
TEST_F(Physfs, AZipInASourceCanBeMounted) {
    mount(OpenZip{{{"inner.zip", write_zip({{"a", "one"}, {"b", "two"}})}}}.source);
    ASSERT_NE(PHYSFS_mountHandle(PHYSFS_openRead("inner.zip"), "inner.zip", "in", 1), 0);
    {
        const PhysfsFile a = open_in_physfs("in/a");
        const PhysfsFile b = open_in_physfs("in/b");
        EXPECT_EQ(take_bytes(a, 2) + take_bytes(b, 3), "ontwo");
    }
    EXPECT_NE(PHYSFS_unmount("inner.zip"), 0);
}

TEST_F(Physfs, ACallbackCanEndAnEnumeration) {
    mount(OpenZip{{{"a"}, {"b"}}}.source);
    int calls = 0;
    const auto stop = [](void* count, const char*, const char*) {
        return ++*static_cast<int*>(count) == 1 ? PHYSFS_ENUM_STOP : PHYSFS_ENUM_ERROR;
    };
    EXPECT_NE(PHYSFS_enumerate("", stop, &calls), 0);
    EXPECT_EQ(PHYSFS_enumerate("", stop, &calls), 0);
    EXPECT_EQ(PHYSFS_getLastErrorCode(), PHYSFS_ERR_APP_CALLBACK);
    EXPECT_EQ(calls, 2);
}

TEST_F(Physfs, ABadFileGivesACodeAndWords) {
    mount(OpenZip{{{.name = "locked", .flags = 1}, {.name = "damaged", .bytes = "x", .crc = 1}}}.source);
    EXPECT_NE(PHYSFS_exists("locked"), 0);
    EXPECT_EQ(whole_file("locked"), "failed: bad password");
    EXPECT_EQ(whole_file("damaged"), "failed: corrupted");
    EXPECT_EQ(errors, (Texts{"locked -> mod.zip: it is encrypted; zip it again with no password",
                             "damaged -> mod.zip: it is damaged: its CRC does not match"}));
}

TEST_F(Physfs, AMountThatFailsSaysWhy) {
    const std::shared_ptr<Source> source = OpenZip{{{.name = "a"}}}.source;
    EXPECT_TRUE(failed_with(physfs::mount(open_zip("none.zip")), ErrorCode::not_found, "none.zip"));
    EXPECT_TRUE(failed_with(physfs::mount(source, {.mount_point = "a:b"}), ErrorCode::invalid_argument, "\"a:b\""));
    EXPECT_TRUE(succeeded(physfs::mount(source)));
    EXPECT_TRUE(failed_with(physfs::mount(source), ErrorCode::already_exists, "mod.zip"));
    PHYSFS_deinit();
    EXPECT_EQ(source.use_count(), 1);
    EXPECT_TRUE(failed_with(physfs::mount(source), ErrorCode::invalid_argument, "PHYSFS_init"));
    PHYSFS_init("physfs_test");
    EXPECT_TRUE(succeeded(physfs::mount(source)));
}

TEST_F(Physfs, AnUpdateShowsAtOnceAndNoOpenFileMixesVersions) {
    const std::string same = varied_text(300'000);
    const auto source =
        std::make_shared<Remote>(std::vector<ZipItem>{{"old/a"}, {"same", same}, {"song", varied_text(300'000, 2)}});
    const std::shared_ptr<Source> mounted = mount(source);
    const PhysfsFile unchanged = open_in_physfs("same");
    const PhysfsFile changed = open_in_physfs("song");
    EXPECT_EQ(take_bytes(unchanged, 9).size() + take_bytes(changed, 9).size(), 18U);

    source->zip = OpenZip{{{"new/b", "two"}, {"same", same}, {"song", varied_text(300'000, 3)}}}.source;
    source->changes = {"new/b", "old/a", "song"};
    EXPECT_EQ(whole_file("new/b"), "two");
    EXPECT_EQ(names_in(""), (Texts{"new", "same", "song"}));
    EXPECT_EQ(mounted->take_changes(), (Texts{"new/b", "old/a", "song"}));
    EXPECT_EQ(mounted->take_changes(), Texts{});
    EXPECT_TRUE(take_bytes(unchanged, 300'000) == same.substr(9));
    EXPECT_EQ(take_bytes(changed, 300'000), "failed: i/o error");
    EXPECT_EQ(errors, Texts{"song: it changed while it was open; open it again"});

    source->zip = OpenZip{{{.name = "last"}}}.source;
    source->changes = {"last"};
    EXPECT_EQ(mounted->take_changes(), Texts{"last"});
    EXPECT_EQ(names_in(""), Texts{"last"});
}

TEST_F(Physfs, AReadWaitsForAFetchAndHoldsUpNoOtherThread) {
    const auto source = std::make_shared<Remote>(std::vector<ZipItem>{{"far", "came"}});
    source->here = false;
    mount(source);
    EXPECT_EQ(PHYSFS_fileLength(open_in_physfs("far").get()), 4);
    EXPECT_EQ(source->fetches, 0);
    std::thread network{[&] {
        source->fetches.wait(0);
        EXPECT_NE(PHYSFS_exists("far"), 0);
        source->here = true;
        source->finish({});
    }};
    EXPECT_EQ(whole_file("far"), "came");
    network.join();
}

TEST_F(Physfs, AThreadThatCannotWaitIsToldToTryAgain) {
    const auto source = std::make_shared<Remote>(std::vector<ZipItem>{{"far", "came"}, {"never", "x"}});
    source->here = source->waits = false;
    mount(source);
    const std::string busy = std::string{"failed: "} + PHYSFS_getErrorByCode(PHYSFS_ERR_BUSY);
    EXPECT_EQ(whole_file("far"), busy);
    EXPECT_EQ(whole_file("far"), busy);
    EXPECT_EQ(source->fetches, 1);
    source->finish(Error{ErrorCode::network, "no route"});
    EXPECT_EQ(whole_file("far"), "failed: i/o error");
    EXPECT_EQ(errors, Texts{"far: no route"});

    EXPECT_EQ(whole_file("far"), busy);
    const Source::FetchDone finish = source->finish;
    EXPECT_EQ(whole_file("never"), busy);
    source->here = true;
    finish({});
    EXPECT_EQ(whole_file("far"), "came");
    EXPECT_NE(PHYSFS_unmount("remote"), 0);
    EXPECT_TRUE(source->download->cancelled);
}

}  // namespace larder::test

#include "kitchen.hpp"

#include <cstdlib>
#include <random>

namespace larder::test {
namespace {

/// Edits a project's files, settings and tools at random, and damages its caches.
class Meddler {
public:
    Meddler(Kitchen& kitchen, unsigned seed) : kitchen_(kitchen), random_(seed) {
        kitchen_.team = std::make_shared<MemoryCookCache>();
        install_tool();
        write_config();
        kitchen_.save("raw/inc", "i");
        for (int file = 0; file < 12; ++file) write_file();
    }

    /// Whether an open folder would need other options now.
    bool meddle() {
        switch (below(12)) {
            case 0:
                write_config();
                break;
            case 1:
                install_tool();
                break;
            case 2:
                kitchen_.remove(any_of(texts_));
                break;
            case 3:
                damage_local_cache();
                break;
            case 4:
                damage_other_cache();
                break;
            case 5:
                kitchen_.version = below(3);
                kitchen_.platform = any_of({"", "web"});
                kitchen_.max_cache_bytes = below(4) == 0 ? 600 : 1'000'000;
                return true;
            default:
                write_file();
        }
        return false;
    }

private:
    unsigned below(std::size_t count) { return static_cast<unsigned>(random_() % count); }
    std::string any_of(const Lines& options) { return options[below(options.size())]; }

    void write_file() {
        const std::string text = any_of(texts_);
        const std::string other = any_of(texts_);
        const std::string tail =
            any_of({"", "a=/" + (below(3) == 0 ? text : "raw/inc"), ">/" + text, "*/raw/*", "*/b/**"});
        const std::string word = any_of({"one", "two", "odd", "", prose(300), below(6) == 0 ? "bad" : "fine"});
        const Files choices{{text, word},
                            {other, word},
                            {"raw/inc", word},
                            {"a/s.sheet", "?/" + other + " " + tail},
                            {"a/run.src", word + any_of({"", " +raw/inc"})},
                            {"level.refs", "need " + text + " link a/s.sheet" + any_of({"", "#a", "#inc"})},
                            {"level.map", any_of({"0", "1", "0 1"})},
                            {"tiles.list", text + " " + other}};
        const auto& [address, bytes] = *std::next(choices.begin(), below(choices.size()));
        kitchen_.save(address, bytes);
    }

    void write_config() {
        std::string config = any_of({"", "exclude = 'raw'\n"});
        config += any_of({"", "unused = 'omit'\n", "share_duplicates = true\n"});
        config += "[[cook]]\nfiles = '*.txt'\nwith = 'shout'\nsettings = { times = " + any_of({"1", "40"}) + " }\n";
        config += any_of({"", "[[cook]]\nfiles = 'b/'\nwith = 'none'\n",
                          "[[cook]]\nfiles = 'b/'\nwith = 'shout'\nplatforms = 'web'\n"});
        if (below(5) > 0) config += "[[cook]]\nfiles = '*.sheet'\nwith = 'sheet'\n";
        config += "[[cook]]\nfiles = '*.src'\nrun = ['../tool.exe', 'expand', '{in}', '{out}', '{depfile}']\n";
        if (below(2) == 0)
            config += "[[bundle]]\nname = 'x'\ninclude = 'level.*'\nlevel = " + any_of({"1", "5"}) +
                      "\n[[bundle]]\nname = 'y'\ninclude = 'a/'\n";
        kitchen_.save("larder.toml", config);
    }

    void install_tool() { kitchen_.install_tool("123"[below(3)]); }

    std::string damaged(std::string bytes) {
        if (bytes.empty() || below(3) == 0) return bytes.substr(0, bytes.size() / 2);
        bytes[bytes.size() - 1 - below(below(2) == 0 ? bytes.size() : 1)] ^= 4;
        return bytes;
    }

    void damage_local_cache() {
        for (const std::string& name : kitchen_.cache_files()) {
            if (below(2) == 0) kitchen_.root.write("cache/" + name, damaged(kitchen_.root.read("cache/" + name)));
            if (below(4) == 0) std::filesystem::remove(internal::to_native(kitchen_.cache + "/" + name));
        }
    }

    void damage_other_cache() {
        for (auto& [key, entry] : kitchen_.team->entries) entry = below(2) == 0 ? damaged(entry) : entry;
        if (!internal::file_status(kitchen_.root / "pack/.larder/cache") || below(2) == 0) return;
        kitchen_.root.write("pack/.larder/cache", damaged(kitchen_.root.read("pack/.larder/cache")));
    }

    Kitchen& kitchen_;
    std::mt19937 random_;
    const Lines texts_{"a/1.txt", "a/2.txt", "b/3.txt", "b/c/4.txt", "raw/5.txt"};
};

/// Each line starts with its asset's address.
Files by_address(const Lines& lines) {
    Files found;
    for (const std::string& line : lines) {
        // A move to another bundle alone is no reason to reload.
        const std::size_t end = line.find_first_of(" :");
        found[line.substr(0, end)] = line[end] == ' ' ? line.substr(line.find(',')) : "failed";
    }
    return found;
}

void check_against_clean_build(Kitchen& kitchen, Source& watched, int& sound_steps) {
    const Result<BuildReport> rebuilt = kitchen.cook();
    const TempFolder clean;
    BuildOptions options{.threads = 1,
                         .scanners = kitchen.scanners(),
                         .on_warning = [](const Error&) {},
                         .cook = kitchen.cook_options()};
    options.cook.cache = clean / "cache";
    options.cook.team_cache = nullptr;
    const Result<BuildReport> fresh = build_pack(kitchen.content, clean / "pack", options);
    ASSERT_EQ(rebuilt ? "" : rebuilt.error().message(), fresh ? "" : fresh.error().message());
    if (!fresh) return;
    ++sound_steps;
    ASSERT_EQ(rebuilt->warnings, fresh->warnings);
    ASSERT_EQ(files_in(kitchen.output), files_in(clean / "pack"));
    const Lines packed = all_about(*kitchen.open());
    ASSERT_EQ(all_about(watched), packed);
    ASSERT_EQ(all_about(**kitchen.open_loose()), packed);
}

TEST(CookingProperty, EachRebuildEqualsACleanBuildAndTheFolderEqualsItsPack) {
    const char* wanted = std::getenv("LARDER_SEEDS");
    int steps = 0;
    int sound_steps = 0;
    for (unsigned seed = 1; seed <= (wanted != nullptr ? std::stoul(wanted) : 4); ++seed) {
        Kitchen kitchen;
        Meddler meddler{kitchen, seed};
        auto watched = *kitchen.open_loose({.hot_reload = true});
        for (int step = 0; step < 25; ++step, ++steps) {
            SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
            Files before = by_address(all_about(*watched));
            if (meddler.meddle()) {
                watched = *kitchen.open_loose({.hot_reload = true});
            } else {
                const Lines reported = settle(*watched);
                Files after = by_address(all_about(*watched));
                for (const std::string& address : reported) before.erase(address), after.erase(address);
                ASSERT_EQ(after, before) << "hot reload reports all that changes";
            }
            ASSERT_NO_FATAL_FAILURE(check_against_clean_build(kitchen, *watched, sound_steps));
        }
    }
    EXPECT_GT(sound_steps, steps / 2) << "most steps must get as far as a pack";
    EXPECT_LT(sound_steps, steps);
}

}  // namespace
}  // namespace larder::test

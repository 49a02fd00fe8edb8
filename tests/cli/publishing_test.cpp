#include "cli/run_command.hpp"
#include "core/platform/files.hpp"

#include <larder/content/folder.hpp>
#include <larder/pack.hpp>

#include <csignal>
#include <thread>

namespace larder::test {
namespace {

using Words = std::vector<std::string>;

Files release(const std::string& title) {
    return {
        {"title.txt", title + prose(5000)}, {"art/logo.png", noise(40'000)}, {"winter/map", title + noise(9000, 2)}};
}

/// A game that has shipped its first release.
class SiteCommands : public ::testing::Test {
protected:
    SiteCommands() {
        project.write("larder.toml", "[[bundle]]\nname = 'winter'\ninclude = ['winter/**']\ndelivery = 'on_demand'\n");
        run_for_json({"keygen", "-o", root / "keys"});
        publish(release("one"), {"--shipped"});
        run_for_json({"fetch", site, "-o", shipped, "--trust", trust});
    }

    Json publish(const Files& files, const Words& flags = {}) {
        for (const auto& [address, bytes] : files) project.write(address, bytes);
        run_for_json({"pack", project.content, "-o", project.output});
        return run_for_json(joined({"publish", project.output, "-o", site, "--key", key}, flags));
    }

    Words update(const Words& flags = {}) const {
        return joined({"update", site, "--shipped", shipped, "--updates", updates, "--trust", trust}, flags);
    }

    Files extracted() const {
        const TempFolder out;
        run_for_json({"extract", shipped, "--updates", updates, "-o", out.path()});
        return files_below(out.path());
    }

    static Words joined(Words words, const Words& more) {
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    Project project;
    const TempFolder& root = project.root;
    std::string key = root / "keys/larder.key";
    std::string trust = root / "keys/public.txt";
    std::string site = root / "site";
    std::string shipped = root / "shipped";
    std::string updates = root / "updates";
};

TEST_F(SiteCommands, APlayerDownloadsWhatPublishAndDiffSaid) {
    const Json published = publish(release("two"));
    const Json& patch = published["patches"][0];
    EXPECT_EQ(published["release"], 2);
    EXPECT_EQ(patch["shipped"], true);
    const auto head_size = static_cast<double>(root.read("site/stable.head").size());
    EXPECT_NEAR(run_for_json({"diff", shipped, project.output})["patch_bytes"].get<double>() + head_size,
                patch["download_bytes"].get<double>(), 80);

    const Json planned = run_for_json(update({"--dry-run"}));
    EXPECT_EQ(planned["available"], true);
    EXPECT_EQ(planned["updated"], false);
    EXPECT_FALSE(internal::file_status(updates));

    const Json updated = run_for_json(update());
    EXPECT_EQ(updated["from"], 1);
    EXPECT_EQ(updated["release"], 2);
    EXPECT_EQ(updated["download_bytes"], planned["download_bytes"]);
    EXPECT_EQ(updated["received_bytes"], patch["download_bytes"]);
    Files expected = release("two");
    expected.erase("winter/map");
    EXPECT_EQ(extracted(), expected);
    EXPECT_TRUE(mentions(run_command(update()).out, "Up to date"));

    run_for_json(update({"--all"}));
    EXPECT_EQ(extracted(), release("two"));
}

TEST_F(SiteCommands, EveryCommandThatReadsAPackTakesUpdates) {
    Files files = release("two");
    files["added.txt"] = "added";
    publish(files);
    run_for_json(update());
    const Words with{"--updates", updates};
    EXPECT_EQ(run_for_json(joined({"ls", shipped}, with))["assets"].size(), 4U);
    EXPECT_EQ(run_for_json(joined({"load", shipped, "added.txt"}, with))["bytes"], 5);
    EXPECT_EQ(run_for_json(joined({"why", shipped, "added.txt"}, with))["size"], 5);
    EXPECT_EQ(run_for_json(joined({"verify", shipped}, with))["absent_bundles"], Json({"winter"}));
    EXPECT_EQ(run_for_json(joined({"diff", shipped, project.output}, with))["changed"], Json::array());
    EXPECT_TRUE(mentions(run_command(joined({"graph", shipped}, with)).out, "added.txt"));
    run_for_json(joined({"dups", shipped}, with));
    EXPECT_EQ(run_command(joined({"report", shipped, "-o", root / "page.html"}, with)).status, 0);
    EXPECT_TRUE(mentions(root.read("page.html"), "added.txt"));
    EXPECT_TRUE(refused(run_command(joined({"ls", project.content}, with)), 1, "only a pack"));
    EXPECT_TRUE(refused(run_command({"ls", shipped, "--updates", root / "mistyped"}), 0, "shipped pack alone"));

    for (const auto& [name, bytes] : files_below(updates)) {
        if (bytes.starts_with("LARDRSEG")) root.write("updates/" + name, "lost");
    }
    EXPECT_EQ(run_command(joined({"verify", shipped, "--strict"}, with)).status, 1);
}

TEST_F(SiteCommands, AOneFilePackAndStableNamesAreTheSameRelease) {
    run_for_json({"pack", project.content, "-o", root / "game.pack", "--one-file"});
    EXPECT_EQ(run_for_json({"publish", root / "game.pack", "-o", site, "--key", key})["changed"], false);
    run_for_json({"fetch", site, "-o", root / "store1", "--trust", trust, "--stable-names", "--all"});
    publish(release("two"));
    run_for_json({"fetch", site, "-o", root / "store2", "--trust", trust, "--stable-names", "--all"});
    EXPECT_EQ(run_for_json({"diff", root / "store1", root / "store2"})["download_bundles"].size(), 2U);
    for (const std::string name : {"game.pack", "store1"}) {
        shipped = root / name;
        updates = root / (name + ".updates");
        EXPECT_EQ(run_for_json(update())["updated"], true);
        EXPECT_EQ(extracted(), release("two"));
    }
}

TEST_F(SiteCommands, VerifyChecksASite) {
    const std::string bundle = publish(release("two"), {"--channel", "beta"})["written"][0];
    const Json report = run_for_json({"verify", site, "--trust", trust, "--channel", "beta"});
    EXPECT_EQ(report["files"], 4);
    EXPECT_FALSE(report.contains("range"));
    root.write("site/" + bundle, "damaged");
    EXPECT_TRUE(refused(run_command({"verify", site, "--trust", trust, "--channel", "beta"}), 1, bundle));
    EXPECT_TRUE(mentions(run_command({"verify", site, "--trust", trust}).out, "OK release 1"));
    EXPECT_TRUE(refused(run_command({"verify", site}), 1, "--trust"));
    EXPECT_TRUE(refused(run_command({"ls", site}), 1, "this is a site"));
}

TEST_F(SiteCommands, WhatIsNoContentIsNotReadAsContent) {
    const std::string saved = root / "saved";
    EXPECT_EQ(run_for_json({"update", site, "--updates", saved, "--trust", trust})["updated"], true);
    EXPECT_TRUE(refused(run_command({"ls", saved}), 1, "this folder after --updates"));
    EXPECT_TRUE(refused(run_command({"ls", "http://cdn.test/game"}), 1, "reads no URL"));
    root.write("mod.zip", "PK\3\4 and the rest of a zip, which is longer than the header of a pack would be");
    EXPECT_TRUE(failed_with(open_pack(root / "mod.zip"), ErrorCode::wrong_format, "open it with open_zip"));
    EXPECT_TRUE(failed_with(open_folder(root / "mod.zip"), ErrorCode::wrong_format, "with open_zip"));
    const std::string public_key = root.read("keys/public.txt").substr(0, 78);
    EXPECT_TRUE(refused(run_command({"verify", site, "--trust", public_key}), 1, "not the key itself"));
}

TEST_F(SiteCommands, MistakesWithKeysAreNamedAndShowNoSecret) {
    const std::string file = root.read("keys/larder.key");
    const std::string secret = file.substr(file.find("larder-private-"), 79);
    root.write("site/secret/key", file);
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{"publish", project.output, "-o", site, "--key", trust}, "public.txt: this is a public key"},
        {{"publish", project.output, "-o", site, "--key", secret}, "not the key itself"},
        {{"publish", project.output, "-o", site, "--key", root / "keys"}, "this is a folder"},
        {{"publish", project.output, "-o", site, "--key", root / "site/secret/key"}, "would be uploaded"},
        {{"verify", site, "--trust", key}, "larder.key: line 2: this is a private key"},
        {{"keygen", "-o", root / "keys"}, "never replaced"}};
    for (const auto& [words, message] : mistakes) {
        const CommandOutcome outcome = run_command(words);
        EXPECT_TRUE(refused(outcome, 1, message));
        EXPECT_EQ((outcome.out + outcome.err).find(secret.substr(20)), std::string::npos);
    }
    EXPECT_TRUE(refused(run_command({"publish", project.output, "-o", site}), 2, "PACK -o SITE --key FILE"));
    EXPECT_TRUE(refused(run_command(update({"--limit-rate", "fast"})), 2, "K, M or G"));
}

TEST_F(SiteCommands, NoCommandReplacesASiteAKeyOrADownload) {
    publish(release("two"));
    run_for_json(update());
    Files lookalikes;
    for (const char* folder : {"keys", "site", "updates"}) {
        for (const auto& [name, bytes] : files_below(root / folder)) {
            if (name[0] != '.') lookalikes[name] = "other bytes";
        }
    }
    const PackedProject hostile{lookalikes};
    const Files before = files_below(root.path());
    for (const char* folder : {"keys", "site", "updates"}) {
        EXPECT_TRUE(refused(run_command({"extract", hostile.output, "-o", root / folder}), 1, "not replaced"))
            << folder;
    }
    for (const char* file : {"keys/larder.key", "keys/public.txt", "site/stable.head"}) {
        EXPECT_EQ(run_command({"pack", project.content, "--one-file", "-o", root / file}).status, 1) << file;
        EXPECT_EQ(run_command({"report", shipped, "-o", root / file}).status, 1) << file;
    }
    for (const char* folder : {"content", "pack", "shipped", "site", "keys"}) {
        updates = root / folder;
        EXPECT_TRUE(refused(run_command(update()), 1, "a folder of its own")) << folder;
    }
    const Files after = files_below(root.path());
    EXPECT_TRUE(std::ranges::includes(after, before));
}

TEST_F(SiteCommands, CtrlCEndsASlowUpdateAndTheNextFinishesIt) {
    Files files = release("two");
    files["film"] = noise(600'000, 3);
    publish(files);

    const auto outside = std::signal(SIGINT, [](int) {});
    std::atomic<bool> ended = false;
    std::thread keyboard{[&] {
        while (!ended && !internal::file_status(updates)) std::this_thread::sleep_for(std::chrono::milliseconds{5});
        std::raise(SIGINT);
    }};
    const CommandOutcome outcome = run_command(update({"--limit-rate", "1K"}), true);
    ended = true;
    keyboard.join();
    std::signal(SIGINT, outside);
    EXPECT_TRUE(refused(outcome, 1, "interrupted"));
    EXPECT_TRUE(mentions(outcome.err, "\r\x1b[KChecking"));
    EXPECT_FALSE(extracted().contains("film"));
    run_for_json(update({"--limit-rate", "1 GiB"}));
    EXPECT_TRUE(extracted().at("film") == files["film"]);
}

}  // namespace
}  // namespace larder::test

#include "core/platform/files.hpp"
#include "publish/studio.hpp"

namespace larder::test {
namespace {

using namespace internal;

TEST(Keys, AreTwoPairsThatOnlyTheirOwnerReadsAndNothingReplaces) {
    Studio studio;
    const TempFolder& root = studio.project.root;
    const std::vector<std::string> keys = *generate_keys(root / "keys");
    EXPECT_EQ(root.read("keys/public.txt"), keys[0] + '\n' + keys[1] + '\n');
    EXPECT_NE(keys[0], keys[1]);
    studio.release({{"a", "a"}}, {.key = root.read("keys/spare.key")});
    EXPECT_EQ(studio.head().signer.text(), keys[1]);
#ifndef _WIN32
    using std::filesystem::perms;
    for (const char* name : {"keys/larder.key", "keys/spare.key"}) {
        EXPECT_EQ(std::filesystem::status(root / name).permissions() & (perms::group_all | perms::others_all),
                  perms::none);
    }
#endif
    for (const std::string name : {"larder.key", "spare.key", "public.txt"}) {
        root.write(name + ".only/" + name, "mine");
        EXPECT_TRUE(failed_with(generate_keys(root / (name + ".only")), ErrorCode::already_exists, name));
        EXPECT_EQ(tree_of(root / (name + ".only")), (Files{{name, "mine"}}));
    }
}

TEST(Keys, AreNotPublishedAsContent) {
    Studio studio;
    studio.build({{"door.key", "a key to a door"}, {"keys/spare.key", std::string{second_private_key}}});
    EXPECT_TRUE(failed_with(studio.publish(), ErrorCode::invalid_content, "keys/spare.key: this is a private key"));
}

/// Tries each thing that a studio has in each place of each call.
TEST(MixedUpPaths, DestroyNothingAndLeakNoKey) {
    Studio studio;
    const TempFolder& root = studio.project.root;
    studio.release({{"larder.toml", ""}, {"a", "a"}, {"stable.head", "content"}});
    ASSERT_TRUE(succeeded(generate_keys(root / "keys")));
    ASSERT_TRUE(succeeded(studio.fetch()));
    const Files before = tree_of(root.path());
    const std::vector<std::string> places{"content", "content/a",        "pack", "pack/catalog.larder",
                                          "site",    "site/stable.head", "keys", "keys/larder.key",
                                          "fetched", "missing/../pack"};
    for (const std::string& first : places) {
        const bool is_pack = first == "pack" || first == "fetched" || first == "missing/../pack";
        for (const std::string& second : places) {
            SCOPED_TRACE(std::string{first}.append(" to ").append(second));
            const auto published = publish(root / first, root / second, {.key = std::string{first_private_key}});
            EXPECT_TRUE(!published || (is_pack && second == "site"));
            const auto fetched = fetch_release(root / first, root / second, {.keys = {std::string{first_public_key}}});
            EXPECT_EQ(static_cast<bool>(fetched), first == "site" && second == "fetched");
        }
        EXPECT_FALSE(generate_keys(root / first)) << first;
    }
    EXPECT_FALSE(generate_keys(root / "site/secret"));
    EXPECT_FALSE(publish(root / "pack", "https://example.com/game", {.key = std::string{first_private_key}}));
    EXPECT_TRUE(failed_with(studio.publish({.key = root / "keys/larder.key"}), ErrorCode::invalid_argument,
                            "not a private key"));
    EXPECT_EQ(tree_of(root.path()), before);
}

}  // namespace
}  // namespace larder::test

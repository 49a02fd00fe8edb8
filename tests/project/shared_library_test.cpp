#include "project/plugin.hpp"

#include <larder/content.hpp>

#include "support/files.hpp"
#include "support/results.hpp"

namespace {

struct Secret {};

}  // namespace

namespace larder::test {

TEST(SharedLibrary, ATypeHasOneIdentityOnBothSides) {
    EXPECT_EQ(plugin::greeting_type(), type_id<plugin::Greeting>());
    EXPECT_NE(plugin::greeting_type(), type_id<std::string>());
}

TEST(SharedLibrary, PrivateTypesThatShareANameStayApart) {
    EXPECT_EQ(plugin::secret_type().name, type_id<Secret>().name);
    EXPECT_NE(plugin::secret_type(), type_id<Secret>());
}

TEST(SharedLibrary, BothSidesShareALoaderAndItsAsset) {
    const TempFolder content;
    content.write("hello.txt", "hello");
    Assets assets{{.workers = 1}};
    ASSERT_TRUE(succeeded(assets.mount(open_folder(content.path()))));
    plugin::add_greeting_loader(assets);

    const Handle<plugin::Greeting> ours = assets.load<plugin::Greeting>("hello.txt");
    const Handle<plugin::Greeting> theirs = plugin::load_greeting(assets, "hello.txt");
    ASSERT_TRUE(succeeded(assets.wait(ours)));
    EXPECT_EQ(ours.get()->text, "hello");
    EXPECT_EQ(ours.get(), theirs.get());
}

TEST(SharedLibrary, APoolRefusesTheIdsOfAPoolFromTheOtherSide) {
    Pool<plugin::Greeting> ours{plugin::Greeting{}};
    const auto theirs = plugin::make_pool();
    const auto our_id = ours.acquire();
    const auto their_id = theirs->acquire();
    EXPECT_FALSE(ours.release(their_id));
    EXPECT_FALSE(theirs->release(our_id));
    EXPECT_TRUE(theirs->release(their_id));
}

}  // namespace larder::test

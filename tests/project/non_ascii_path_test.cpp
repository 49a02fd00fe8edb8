// Where systems differ most: the whole way from a folder to an asset, under names that no ANSI code page holds.
#include <larder/builder.hpp>
#include <larder/content.hpp>
#include <larder/larder.hpp>

#include "core/platform/files.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

#include <thread>

namespace larder::test {

class NonAsciiPath : public ::testing::Test {
protected:
    void save(std::string_view text) const { root_folder.write(content_name + '/' + address, text); }

    const TempFolder root_folder;
    const std::string content_name = "J\u00f6rg \u30b2\u30fc\u30e0";
    const std::string address = "\u043a\u0430\u0440\u0442\u044b/\U0001F5FA.txt";
    Assets assets;
};

TEST_F(NonAsciiPath, APackIsBuiltAndLoaded) {
    save("packed");
    const std::string pack = root_folder / "\u03c0\u03b1\u03ba\u03ad\u03c4\u03bf";
    ASSERT_TRUE(succeeded(build_pack(root_folder / content_name, pack)));
    ASSERT_TRUE(succeeded(assets.mount(open_pack(internal::to_native(pack)))));
    const Handle<std::string> text = assets.load<std::string>(address);
    ASSERT_TRUE(succeeded(assets.wait(text)));
    EXPECT_EQ(*text.get(), "packed");
}

TEST_F(NonAsciiPath, ASavedFileIsReloaded) {
    using namespace std::chrono_literals;
    save("before");
    ASSERT_TRUE(succeeded(assets.mount(open_folder(root_folder / content_name, {.hot_reload = true}))));
    const Handle<std::string> text = assets.load<std::string>(address);
    ASSERT_TRUE(succeeded(assets.wait(text)));
    EXPECT_EQ(*text.get(), "before");

    save("afterwards");
    const auto give_up = std::chrono::steady_clock::now() + 2min;
    while (*text.get() != "afterwards" && std::chrono::steady_clock::now() < give_up) {
        assets.update();
        std::this_thread::sleep_for(5ms);
    }
    EXPECT_EQ(*text.get(), "afterwards");
}

}  // namespace larder::test

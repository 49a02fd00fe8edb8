#include <larder/integrations/imgui.hpp>

#include "integrations/memory_files.hpp"
#include "site/test_keys.hpp"
#include "support/files.hpp"
#include "support/results.hpp"

#include <larder/builder.hpp>
#include <larder/live.hpp>
#include <larder/pool.hpp>
#include <larder/publish.hpp>
#include <larder/scene.hpp>

#include <imgui_internal.h>

namespace larder::test {
namespace {

using namespace std::chrono_literals;

struct Dot {
    static int prepare(const Prefab& /*prefab*/) { return 0; }
};

class InspectorTest : public ::testing::Test {
protected:
    InspectorTest() {
        ImGui::CreateContext();
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 900};
        io.DeltaTime = 1;
        io.Fonts->Build();
        add_scene_loaders(assets);
    }
    ~InspectorTest() override { ImGui::DestroyContext(); }

    void mount(MemoryFiles::Files files) { ASSERT_TRUE(succeeded(assets.mount(memory_files(std::move(files))))); }

    template <class... Pools>
    void frame(bool transcribe, const Pools&... pools) {
        ImGui::NewFrame();
        ImGui::SetNextWindowPos({0, 0});
        ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
        ImGui::Begin("Larder");
        if (transcribe) ImGui::LogToBuffer(0);
        inspector.draw(assets, pools...);
        transcript_ = ImGui::GetCurrentContext()->LogBuffer.c_str();
        ImGui::LogFinish();
        ImGui::End();
        ImGui::Render();
    }

    /// All the text that ImGui draws, with one space between words.
    template <class... Pools>
    std::string text(const Pools&... pools) {
        ImGui::GetIO().MousePos = {-1, -1};  // A tooltip would end the transcript.
        frame(false, pools...);
        frame(true, pools...);
        std::string words;
        for (const char letter : transcript_) {
            const bool gap = letter == ' ' || letter == '\n' || letter == '\r' || letter == '|';
            if (!gap || !words.ends_with(' ')) words += gap ? ' ' : letter;
        }
        return words;
    }

    void click(float x, float y) {
        ImGui::GetIO().MousePos = {x, y};
        for (const bool down : {false, true, false}) {
            ImGui::GetIO().MouseDown[0] = down;
            frame(false);
        }
    }

    /// Moves the pointer down the window until it is over the control with that label.
    bool click_on(const char* label, float x) {
        const ImGuiID window = ImGui::FindWindowByName("Larder")->ID;
        const imgui::Inspector* scope = &inspector;
        const ImGuiID id = ImHashStr(label, 0, ImHashData(static_cast<const void*>(&scope), sizeof(void*), window));
        for (int y = 0; y < 400; y += 8) {
            ImGui::GetIO().MousePos = {x, static_cast<float>(y)};
            frame(false);
            if (ImGui::GetHoveredID() != id) continue;
            click(x, static_cast<float>(y));
            row_of_controls = static_cast<float>(y);
            return true;
        }
        return false;
    }

    Assets assets{{.workers = 0, .grace = 1h, .memory_budget = 4096}};
    imgui::Inspector inspector;
    float row_of_controls = 0;

private:
    std::string transcript_;
};

::testing::AssertionResult shows(const std::string& text, std::string_view words) {
    if (text.find(words) != std::string::npos) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << '"' << words << "\" is not in: " << text;
}

TEST_F(InspectorTest, FollowsAnAssetFromTheQueueToItsEnd) {
    mount({{"big.bin", std::string(2048, 'x')}, {"small.bin", "abc"}});
    auto big = assets.load<Bytes>("big.bin");
    const auto small = assets.load<Bytes>("small.bin", {.priority = 7});
    EXPECT_TRUE(shows(text(), "Queue (2)"));
    EXPECT_TRUE(shows(text(), "Address Priority Bundle small.bin 7"));

    assets.update();
    EXPECT_FALSE(shows(text(), "Queue"));
    EXPECT_TRUE(shows(text(), "2.0 KiB of 4.0 KiB"));
    EXPECT_TRUE(shows(text(), "big.bin in use 2.0 KiB 1 0"));
    EXPECT_TRUE(shows(text(), "everything open 2 2.0 KiB"));

    assets.set_memory_budget(1024);
    EXPECT_TRUE(shows(text(), "2.0 KiB of 1.0 KiB: over budget"));
    assets.set_memory_budget(4096);

    big.release();
    assets.update();
    inspector.select("big.bin");
    EXPECT_TRUE(shows(text(), "big.bin unused"));
    EXPECT_TRUE(shows(text(), "the grace period holds big.bin"));
    assets.collect();
    EXPECT_TRUE(shows(text(), "Nothing holds big.bin"));
}

TEST_F(InspectorTest, ShowsScenesEveryKindOfPoolAndWhyAnAssetIsResident) {
    assets.set_memory_budget(std::numeric_limits<std::uint64_t>::max());
    mount({{"one.scene", R"({"instances": [{"prefab": "dot.prefab"}]})"},
           {"dot.prefab", R"({"components": {"Sprite": {"$need": "dot.bin"}}, "pool": {"prewarm": 3}})"},
           {"dot.bin", "."}});
    World<Dot> world{assets};
    ASSERT_TRUE(succeeded(world.wait(world.load_scene("one.scene"))));
    const Pool<float> numbers{0.F, {.prewarm = 5}};
    PoolRegistry registry;
    ASSERT_TRUE(registry.create<int>("sparks", 0, {.prewarm = 9}));
    inspector.select("dot.bin");

    const std::string all = text(world, numbers, registry);
    EXPECT_TRUE(shows(all, "with no budget"));
    EXPECT_TRUE(shows(all, "one.scene active 100%"));
    EXPECT_TRUE(shows(all, "dot.prefab 1 2 1"));
    EXPECT_TRUE(shows(all, "float 0 5 0"));
    EXPECT_TRUE(shows(all, "sparks 0 9 0"));
    EXPECT_TRUE(shows(all, "holds one.scene -> dot.prefab -> dot.bin"));
}

TEST_F(InspectorTest, TheMouseAndKeyboardSortSelectAndFilter) {
    mount({{"a.bin", "1"}, {"b.txt", "123"}});
    const Group all = assets.load_group({.glob = "*"});
    ASSERT_TRUE(succeeded(assets.wait(all)));
    EXPECT_LT(text().find("a.bin"), text().find("b.txt"));

    ASSERT_TRUE(click_on("Largest first", 250));
    EXPECT_GT(text().find("a.bin"), text().find("b.txt"));

    for (int below = 20; below < 80 && inspector.selected().empty(); below += 8) {
        click(50, row_of_controls + static_cast<float>(below));
    }
    EXPECT_EQ(inspector.selected(), "b.txt");
    EXPECT_TRUE(shows(text(), "Why b.txt is resident"));

    inspector.select("");
    ASSERT_TRUE(click_on("##filter", 50));
    ImGui::GetIO().AddInputCharactersUTF8("bin");
    EXPECT_TRUE(shows(text(), "a.bin"));
    EXPECT_FALSE(shows(text(), "b.txt"));
}

TEST_F(InspectorTest, ShowsADownloadAtEachStage) {
    const TempFolder folder;
    folder.write("content/a.txt", "a file to download");
    ASSERT_TRUE(succeeded(build_pack(folder / "content", folder / "pack")));
    ASSERT_TRUE(succeeded(publish(folder / "pack", folder / "site", {.key = std::string{first_private_key}})));
    const auto live = open_live({.updates = folder / "player",
                                 .url = folder / "site",
                                 .keys = {std::string{first_public_key}},
                                 .background = false});
    ASSERT_TRUE(succeeded(live));
    const auto panel = [&] { return text((*live)->status()); };
    EXPECT_FALSE(shows(text(), "Downloads"));

    const Update update = (*live)->check();
    EXPECT_TRUE(shows(panel(), "update: checking"));
    ASSERT_TRUE(succeeded(update.wait()));
    const std::string size = std::to_string(update.download_bytes()) + " B";
    EXPECT_TRUE(shows(panel(), "update: " + size + " available"));
    update.start();
    update.pause();
    (*live)->poll();
    EXPECT_TRUE(shows(panel(), ", paused"));
    update.resume();
    ASSERT_TRUE(succeeded(update.wait()));
    EXPECT_TRUE(shows(panel(), "Downloads (0)"));
    EXPECT_TRUE(shows(panel(), "a newer one is ready"));
}

TEST_F(InspectorTest, ANameStaysText) {
    mount({{"100%s%n##.bin", "x"}});
    const auto file = assets.load<Bytes>("100%s%n##.bin");
    ASSERT_TRUE(succeeded(assets.wait(file)));
    inspector.select("100%s%n##.bin");
    EXPECT_TRUE(shows(text(), "100%s%n##.bin in use"));
    EXPECT_TRUE(shows(text(), "holds 100%s%n##.bin"));
}

TEST_F(InspectorTest, ALongListDrawsOnlyTheRowsInSight) {
    MemoryFiles::Files files;
    for (int index = 0; index < 2000; ++index) files[std::to_string(index)] = "x";
    mount(std::move(files));
    const Group all = assets.load_group({.glob = "*"});
    ASSERT_TRUE(succeeded(assets.wait(all)));
    for (int settling = 0; settling < 3; ++settling) frame(false);
    EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 5000);
    EXPECT_TRUE(shows(text(), "1999 in use"));
}

}  // namespace
}  // namespace larder::test

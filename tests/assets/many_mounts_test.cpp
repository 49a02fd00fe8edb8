#include "assets/mod_rig.hpp"

#include <random>

namespace larder::test::many_mounts {

/// Counts the questions that it is asked.
class Counted final : public Source {
public:
    Counted(bool lists_all, std::atomic<int>& questions) : lists_all_(lists_all), questions_(questions) {}

    std::string name() const override { return "counted"; }
    void list(const std::function<void(const AssetInfo&)>& visit) override {
        ++questions_;
        files.list(visit);
    }
    Result<AssetInfo> find(std::string_view address, TypeId type) override {
        ++questions_;
        Result<AssetInfo> info = files.find(address, type);
        if (info) info->version = release;
        return info;
    }
    void read(const ReadRequest& request, ReadDone done) override { files.read(request, std::move(done)); }
    std::vector<std::string> take_changes() override { return files.take_changes(); }
    bool lists_everything() const noexcept override { return lists_all_; }

    FakeSource files;
    std::uint64_t release = 1;

private:
    bool lists_all_;
    std::atomic<int>& questions_;
};

class ManyMounts : public ModRig {
protected:
    std::atomic<int> questions = 0;
};

INSTANTIATE_TEST_SUITE_P(Workers, ManyMounts, ::testing::Values(0));

TEST_P(ManyMounts, OnlyTheMountThatHasAFileIsAskedForIt) {
    source->put("base", "");
    std::vector<std::shared_ptr<Counted>> mods;
    for (int index = 0; index < 500; ++index) {
        mods.push_back(std::make_shared<Counted>(true, questions));
        for (int file = 0; file < 10; ++file) mods.back()->files.put(std::to_string(10 * index + file), "");
        add(mods.back());
    }
    for (int warm_up = 0; warm_up < 4; ++warm_up) EXPECT_TRUE(assets->exists("base"));
    questions = 0;
    static_cast<void>(loaded("base"));
    EXPECT_FALSE(assets->exists("nothing"));
    EXPECT_EQ(questions, 0);
    static_cast<void>(loaded("2345"));
    EXPECT_EQ(questions, 1);

    EXPECT_EQ(assets->list_folder()->files.size(), 5001U);
    questions = 0;
    EXPECT_EQ(assets->list_folder("art")->files, Strings{});
    EXPECT_EQ(questions, 0) << "each source is listed once for all folders";

    mods[7]->files.put("art/new", "");
    mods[7]->files.touch("art/new");
    assets->update();
    for (int again = 0; again < 5; ++again) EXPECT_TRUE(assets->exists("art/new"));
    EXPECT_EQ(assets->list_folder("art")->files, Strings{"new"});
}

TEST_P(ManyMounts, AStreamNeverMixesTwoReleasesOfAFile) {
    const auto updated = std::make_shared<Counted>(true, questions);
    updated->files.put("music", std::string(300'000, 'a'));
    add(updated);
    Result<Stream> music = assets->open_stream("music");
    std::array<std::byte, 4> samples{};
    ASSERT_TRUE(succeeded(music->read(samples)));
    updated->files.put("music", std::string(300'000, 'b'));
    ++updated->release;
    music->seek(290'000);
    EXPECT_TRUE(failed_with(music->read(samples), ErrorCode::io, "music: was replaced"));
}

TEST_P(ManyMounts, EveryAnswerIsThatOfAPlainSearchFromTheTop) {
    constexpr int file_count = 12;
    struct Layer {
        int priority;
        MountId id;
        std::set<std::string> has{};
        std::set<std::string> removes{};
    };
    std::mt19937 random{7};
    ASSERT_TRUE(succeeded(assets->unmount(mount)));
    std::vector<Layer> layers;
    for (int step = 0; step < 150; ++step) {
        if (layers.size() > 4 + random() % 12) {
            const auto gone = layers.begin() + static_cast<std::ptrdiff_t>(random() % layers.size());
            ASSERT_TRUE(succeeded(assets->unmount(gone->id)));
            layers.erase(gone);
        } else {
            const auto added = std::make_shared<Counted>(random() % 4 != 0, questions);
            const std::string prefix = random() % 3 == 0 ? "in/" : "";
            Layer layer{static_cast<int>(random() % 3), {}};
            std::string list;
            for (int file = 0; file < file_count; ++file) {
                const std::string name = std::to_string(file);
                if (random() % 6 == 0) added->files.put(name, ""), layer.has.insert(prefix + name);
                if (random() % 12 == 0) list += name + '\n', layer.removes.insert(prefix + name);
            }
            if (!list.empty()) added->files.put("larder.remove", list);
            layer.id = add(added, {.prefix = prefix, .priority = layer.priority});
            layers.insert(std::ranges::upper_bound(layers, layer.priority, {}, &Layer::priority), layer);
        }
        std::set<std::string> shown;
        for (int file = 0; file < 2 * file_count; ++file) {
            const std::string address = (file % 2 == 0 ? "in/" : "") + std::to_string(file / 2);
            const auto top = std::find_if(layers.rbegin(), layers.rend(), [&](const Layer& layer) {
                return layer.has.contains(address) || layer.removes.contains(address);
            });
            const bool there = top != layers.rend() && top->has.contains(address);
            const Result<MountedAsset> found = assets->find(address);
            ASSERT_EQ(found ? found->mount : MountId{}, there ? top->id : MountId{}) << step << ": " << address;
            if (there) shown.insert(address);
        }
        ASSERT_EQ(*assets->list(), Strings(shown.begin(), shown.end()));
    }
}

}  // namespace larder::test::many_mounts

#include "assets/rig.hpp"

#include <algorithm>

namespace larder::test {

/// Has a file of `size` bytes at every address. "level" needs "tile".
class HintedSource final : public Source {
public:
    explicit HintedSource(std::uint64_t size) : size_(size) {}

    std::string name() const override { return "hinted"; }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}
    Result<AssetInfo> find(std::string_view address, TypeId /*type*/) override {
        if (address.ends_with(removals_file_name)) return Error{ErrorCode::not_found};
        return AssetInfo{std::string{address}, size_};
    }
    void read(const ReadRequest& /*request*/, ReadDone done) override {
        if (kept.expired()) ++reads_without_a_hint;
        ++reads;
        done(ReadData{});
    }
    Result<std::vector<Edge>> edges(std::string_view address) override {
        return address == "level" ? std::vector<Edge>{{EdgeKind::need, "tile", "tile"}} : std::vector<Edge>{};
    }
    Storage read_ahead(std::span<const std::string> addresses) override {
        hinted.insert(hinted.end(), addresses.begin(), addresses.end());
        largest_hint = std::max(largest_hint, addresses.size());
        Storage storage = std::make_shared<int>();
        kept = storage;
        return storage;
    }

    Strings hinted;
    std::size_t largest_hint = 0;
    std::weak_ptr<const void> kept;
    int reads = 0;
    int reads_without_a_hint = 0;

private:
    std::uint64_t size_;
};

TEST(ReadAhead, AGroupNamesItsMembersAndTheirNeedsBeforeItReadsThem) {
    Assets assets{{.workers = 0}};
    const auto source = std::make_shared<HintedSource>(10);
    ASSERT_TRUE(succeeded(assets.mount(source, {.prefix = "dlc"})));
    const Group group = assets.load_group<Bytes>({.addresses = {"dlc/level", "dlc/music", "dlc/level"}});
    ASSERT_TRUE(succeeded(assets.wait(group)));
    std::ranges::sort(source->hinted);
    EXPECT_EQ(source->hinted, (Strings{"level", "music", "tile"}));
    EXPECT_EQ(source->reads, 3);
    EXPECT_EQ(source->reads_without_a_hint, 0);
    assets.collect();
    EXPECT_TRUE(source->kept.expired());
}

TEST(ReadAhead, ALargeGroupNamesOnlyItsBeginningAndThatInSlices) {
    Assets assets{{.workers = 0}};
    const auto source = std::make_shared<HintedSource>(1U << 20U);
    ASSERT_TRUE(succeeded(assets.mount(source)));
    GroupOptions options;
    for (int index = 0; index < 100; ++index) options.addresses.push_back(std::to_string(index));
    ASSERT_TRUE(succeeded(assets.wait(assets.load_group<Bytes>(options))));
    EXPECT_EQ(source->hinted, Strings(options.addresses.begin(), options.addresses.begin() + 64));
    EXPECT_EQ(source->largest_hint, 2U);
}

}  // namespace larder::test

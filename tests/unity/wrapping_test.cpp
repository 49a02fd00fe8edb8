// A game's own source around a Unity source.
#include <larder/assets.hpp>
#include <larder/scene.hpp>
#include <larder/unity.hpp>

#include "fixture.hpp"

namespace larder::test::unity {
namespace {

/// Puts a prefix before every address.
class Wrapper : public Source {
public:
    enum class Origin { passed_on, dropped, claimed };

    Wrapper(std::shared_ptr<Source> inner, std::string prefix, Origin origin)
        : inner_(std::move(inner)), prefix_(std::move(prefix)), origin_(origin) {}

    std::string name() const override { return "wrapper"; }
    TypeId type() const noexcept override { return inner_->type(); }
    void list(const std::function<void(const AssetInfo&)>& /*visit*/) override {}

    Result<AssetInfo> find(std::string_view address, TypeId type) override {
        if (!address.starts_with(prefix_)) return Error{ErrorCode::not_found};
        Result<AssetInfo> info = inner_->find(address.substr(prefix_.size()), type);
        if (!info) return info;
        info->address.insert(0, prefix_);
        if (origin_ != Origin::passed_on) info->origin = origin_ == Origin::claimed ? this : nullptr;
        return info;
    }

    void read(const ReadRequest& request, ReadDone done) override {
        inner_->read({request.address.substr(prefix_.size()), request.range}, std::move(done));
    }

private:
    std::shared_ptr<Source> inner_;
    std::string prefix_;
    Origin origin_;
};

class UnityWrapping : public UnityFolder {
protected:
    UnityWrapping() {
        write_sample();
        open();
        add_unity_loaders(assets);
    }

    void mount(std::shared_ptr<Source> inner, const std::string& prefix, Wrapper::Origin origin = {}) {
        ASSERT_TRUE(succeeded(assets.mount(std::make_shared<Wrapper>(std::move(inner), prefix, origin))));
    }

    Assets assets{{.workers = 0, .log = [](LogLevel, std::string_view) {}}};
};

TEST_F(UnityWrapping, LoadersWorkThroughWrappersAndReferencesKeepThePrefix) {
    mount(source, "");
    mount(std::make_shared<Wrapper>(source, "one/", Wrapper::Origin::passed_on), "mods/");
    for (const std::string prefix : {"", "mods/one/"}) {
        const auto picture = assets.load<UnityTexture>(prefix + "art#hero");
        const auto hull = assets.load<UnityObject>(prefix + "paint#hull");
        const auto ship = assets.load<Prefab>(prefix + "ship#ship");
        ASSERT_TRUE(succeeded(assets.wait(picture)));
        ASSERT_TRUE(succeeded(assets.wait(hull)));
        ASSERT_TRUE(succeeded(assets.wait(ship)));
        EXPECT_TRUE(succeeded(assets.wait(assets.load<Scene>(prefix + "level#level"))));
        EXPECT_TRUE(succeeded(assets.wait(assets.load<UnityAudioClip>(prefix + "art#hero"))));
        EXPECT_EQ(picture->pixels.text(), "hero's pixel");
        EXPECT_EQ(hull->fields["m_Texture"]["address"], prefix + "art#assets/hero.png");
        EXPECT_EQ(ship->nodes()[1].component("Gun").address("paint"), prefix + "paint#assets/hull.mat");
    }
}

TEST_F(UnityWrapping, AWrapperThatHidesTheOriginGetsANamedError) {
    mount(source, "dropped/", Wrapper::Origin::dropped);
    mount(source, "claimed/", Wrapper::Origin::claimed);
    for (const std::string prefix : {"dropped/", "claimed/"}) {
        EXPECT_TRUE(failed_with(assets.wait(assets.load<Prefab>(prefix + "ship#ship")), ErrorCode::invalid_argument,
                                R"("wrapper" has the type of a Unity source and is not one)"));
        EXPECT_TRUE(succeeded(assets.wait(assets.load<std::string>(prefix + "art#story"))));
    }
}

}  // namespace
}  // namespace larder::test::unity

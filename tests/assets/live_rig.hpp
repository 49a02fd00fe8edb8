#pragma once

#include "assets/access.hpp"
#include "assets/core.hpp"
#include "assets/live_source.hpp"
#include "assets/rig.hpp"

namespace larder::test {

/// A `Rig` whose only mount is a `LiveSource`, with a record of the reload events.
class LiveRig : public Rig {
protected:
    void SetUp() override { start_live(); }

    void TearDown() override {
        if (assets) detail::Access::core(*assets).validate();
        Rig::TearDown();
    }

    void start_live(AssetsOptions options = {}) {
        source = live->files;
        start(std::move(options));
        ASSERT_TRUE(succeeded(assets->unmount(mount)));
        mount = *assets->mount(live);
        assets->on_event([this](const AssetEvent& event) {
            if (event.kind == AssetEvent::Kind::reloaded) events.push_back(event.address);
            if (event.kind == AssetEvent::Kind::reload_failed) events.push_back(event.error->message());
        });
    }

    /// Saves a file, and does not update.
    void write(const std::string& address, const std::string& text, const Strings& needs = {}) {
        source->put(address, text, needs);
        source->touch(address);
    }

    void save(const std::string& address, const std::string& text, const Strings& needs = {}) {
        write(address, text, needs);
        settle();
    }

    const std::shared_ptr<LiveSource> live = std::make_shared<LiveSource>();
    Strings events;
};

#define LARDER_LIVE(Suite, ...) \
    using Suite = LiveRig;      \
    INSTANTIATE_TEST_SUITE_P(Workers, Suite, ::testing::Values(__VA_ARGS__))

}  // namespace larder::test

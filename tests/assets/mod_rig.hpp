#pragma once

#include "assets/live_rig.hpp"

namespace larder::test {

/// A `Rig` with a second source to mount over the first, and a record of what was reloaded.
class ModRig : public Rig {
protected:
    void SetUp() override {
        start();
        assets->on_event([this](const AssetEvent& event) {
            if (event.kind == AssetEvent::Kind::reloaded) reloaded_.push_back(event.address);
        });
    }

    void TearDown() override {
        detail::Access::core(*assets).validate();
        Rig::TearDown();
    }

    MountId add(const std::shared_ptr<Source>& added, const MountOptions& options = {}) {
        return *assets->mount(added, options);
    }

    /// The file's text, or the error.
    std::string text_of(std::string_view address) {
        const Result<Bytes> bytes = assets->read(address);
        return bytes ? std::string{bytes->text()} : bytes.error().message();
    }

    /// The texts of the asset's needs.
    Strings needs_of(std::string_view address) {
        const Handle<Node> node = loaded(address);
        Strings texts;
        for (std::size_t index = 0; node.ready() && index < node->needs.size(); ++index) {
            texts.push_back(node->needs[index] ? node->needs[index]->text : "absent");
        }
        return texts;
    }

    /// What has been reloaded since the last call, once everything has settled. Sorted.
    Strings take_reloaded() {
        settle();
        std::ranges::sort(reloaded_);
        return std::exchange(reloaded_, {});
    }

    Strings reload_changed() {
        assets->reload_changed();
        return take_reloaded();
    }

    static Edge stale(std::string reference) { return {EdgeKind::need, std::move(reference)}; }

    const std::shared_ptr<FakeSource> mod = std::make_shared<FakeSource>();

private:
    Strings reloaded_;
};

#define LARDER_WITH_A_MOD(Suite) \
    using Suite = ModRig;        \
    INSTANTIATE_TEST_SUITE_P(Workers, Suite, ::testing::Values(0, 2))

}  // namespace larder::test

#pragma once

#include "assets/fake_source.hpp"
#include "support/results.hpp"

#include <larder/assets.hpp>

#include <atomic>
#include <optional>

namespace larder::test {

using namespace std::chrono_literals;
using Strings = std::vector<std::string>;

/// The asset of these tests. The text "bad" fails its decode, and "unfinishable" its finish.
struct Node {
    std::string text;
    std::vector<Need<Node>> needs;
    std::shared_ptr<void> on_destruction;
};

/// An `Assets` on a fake source and a clock that the test moves, with a loader that makes every file a `Node`.
class Rig : public ::testing::TestWithParam<int> {
protected:
    void SetUp() override { start(); }
    void TearDown() override;

    /// Replaces the `Assets`. The workers are the test's parameter.
    void start(AssetsOptions options = {});

    Handle<Node> load(std::string_view address, LoadOptions options = {}) {
        return assets->load<Node>(address, options);
    }

    /// Loads and waits.
    Handle<Node> loaded(std::string_view address);

    /// Updates until `done`, and fails the test if that takes ten seconds.
    void update_until(const std::function<bool()>& done);

    /// Updates until nothing is loading and nothing more happens.
    void settle();

    void pass(std::chrono::nanoseconds time) { now_ += time.count(); }

    /// The addresses that are ready, sorted.
    Strings resident();

    std::shared_ptr<FakeSource> source = std::make_shared<FakeSource>();
    MountId mount{};
    std::atomic<int> decodes = 0;
    Strings finished;
    Strings destroyed;
    Strings logged;

private:
    std::atomic<std::int64_t> now_ = 0;

protected:
    std::optional<Assets> assets;
};

#define LARDER_WITH_ANY_WORKERS(Suite) \
    using Suite = Rig;                 \
    INSTANTIATE_TEST_SUITE_P(Workers, Suite, ::testing::Values(0, 1, 3))

/// For tests of order and of exact steps, which only zero workers repeat.
#define LARDER_WITH_NO_WORKERS(Suite) \
    using Suite = Rig;                \
    INSTANTIATE_TEST_SUITE_P(Workers, Suite, ::testing::Values(0))

}  // namespace larder::test

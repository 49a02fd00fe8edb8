#include <larder/core/detail/stop.hpp>
#include <larder/core/stop.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <optional>

namespace larder::test {

#if LARDER_STD_STOP_TOKEN
static_assert(std::is_same_v<StopToken, std::stop_token> && std::is_same_v<StopSource, std::stop_source>);
#endif

// The same tests run on the standard's types, where they exist, and on the stand-ins.
struct PublicStops {
    using Source = StopSource;
    using Callback = StopCallback<std::function<void()>>;
    static constexpr auto none = no_stop_state;
};
struct StandInStops {
    using Source = detail::StopSource;
    using Callback = detail::StopCallback<std::function<void()>>;
    static constexpr auto none = detail::NoStopState{};
};

template <class>
class Stop : public testing::Test {};
using StopFamilies = testing::Types<PublicStops, StandInStops>;
TYPED_TEST_SUITE(Stop, StopFamilies, );

TYPED_TEST(Stop, ReachesEveryTokenOnce) {
    typename TypeParam::Source source;
    auto copy = source;  // NOLINT(performance-unnecessary-copy-initialization): a copy is what is tested
    const auto token = source.get_token();
    EXPECT_FALSE(token.stop_requested());
    EXPECT_TRUE(copy.request_stop());
    EXPECT_FALSE(source.request_stop());
    EXPECT_TRUE(token.stop_requested());
    EXPECT_TRUE(token == copy.get_token());
}

TYPED_TEST(Stop, IsImpossibleWithoutASource) {
    typename TypeParam::Source source{TypeParam::none};
    EXPECT_FALSE(source.stop_possible());
    EXPECT_FALSE(source.request_stop());
    source = {};
    EXPECT_TRUE(source.get_token().stop_possible());
    const auto orphan = typename TypeParam::Source{}.get_token();
    EXPECT_FALSE(orphan.stop_possible());
}

TYPED_TEST(Stop, CallsTheCallbacksThatLiveAndLateOnesAtOnce) {
    using Callback = typename TypeParam::Callback;
    typename TypeParam::Source source;
    int calls = 0;
    const Callback kept{source.get_token(), [&] { calls += 1; }};
    std::optional<Callback> dropped{std::in_place, source.get_token(), [&] { calls += 10; }};
    std::optional<Callback> drops_itself;
    drops_itself.emplace(source.get_token(), [&] { drops_itself.reset(); });
    dropped.reset();
    source.request_stop();
    EXPECT_FALSE(drops_itself);
    const Callback late{source.get_token(), [&] { calls += 100; }};
    EXPECT_EQ(calls, 101);
}

TYPED_TEST(Stop, ACallbacksDestructorWaitsForItsCall) {
#if LARDER_STD_STOP_TOKEN && defined(__MINGW32__) && defined(__GLIBCXX__) && _GLIBCXX_RELEASE < 13
    if (std::is_same_v<TypeParam, PublicStops>) GTEST_SKIP() << "this standard library can miss the end of the call";
#endif
    typename TypeParam::Source source;
    std::atomic<bool> began = false;
    bool ended = false;
    std::optional<typename TypeParam::Callback> callback{std::in_place, source.get_token(), [&] {
                                                             began = true;
                                                             std::this_thread::sleep_for(std::chrono::milliseconds{5});
                                                             ended = true;
                                                         }};
    std::thread requester{[&] { source.request_stop(); }};
    while (!began) std::this_thread::yield();
    callback.reset();
    EXPECT_TRUE(ended);
    requester.join();
}

}  // namespace larder::test

// fixtures/site1 was published by the first version of the formats, with the first test key, and never changes.
#include "publish/studio.hpp"
#include "publish/verify_site.hpp"

namespace larder::test {
namespace {

using namespace internal;

constexpr const char* frozen_site = SITE_FIXTURES "/site1";

/// Release 1 is shipped. Between them they have edges, labels, a bundle on demand, a move, a copy and a shift.
Files frozen_release(unsigned number) {
    const std::string mark = std::to_string(number);
    std::string ground;
    for (int row = 0; ground.size() < 300'000; ++row) ground += std::string(1000, static_cast<char>('a' + row % 26));
    return {{"ground.raw", ground.insert(0, number > 1 ? "a row before the rest" : "") + prose(200) + mark},
            {"levels/1.refs", "need ../ground.raw\nlink ../winter/map\nneed gone.png\n"},
            {number < 3 ? "title" : "menu/title", prose(400, 2) + mark},
            {"notes" + mark, ""},
            {"winter/map", mark + prose(300, 3)}};
}

TEST(FrozenSite, IsStillReadWhole) {
    publishing::Job job{{1}, {}, {}};
    const auto report = publishing::verify_site({frozen_site, {std::string{first_public_key}}, "stable", nullptr}, job);
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(report->damage.empty());
    EXPECT_EQ(report->head.newest.sequence, 3U);
    EXPECT_TRUE(report->head.earlier.back().release.shipped);
    for (const unsigned from : {1U, 2U})
        EXPECT_TRUE(patched(frozen_site, from, frozen_release(from)) == frozen_release(3));

    Studio studio;
    studio.site = frozen_site;
    ASSERT_TRUE(succeeded(studio.fetch({.all = true})));
    EXPECT_TRUE(pack_holds(studio.fetched, frozen_release(3)));
}

TEST(FrozenSite, CanStillBePublishedTo) {
    Studio studio;
    for (const auto& [name, bytes] : tree_of(frozen_site)) studio.project.root.write("site/" + name, bytes);
    EXPECT_EQ(studio.release(frozen_release(4)).release, 4U);
    for (const unsigned from : {1U, 3U})
        EXPECT_TRUE(patched(studio.site, from, frozen_release(from)) == frozen_release(4));
}

}  // namespace
}  // namespace larder::test

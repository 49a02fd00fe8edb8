#include "http/nginx.hpp"

#include "publish/studio.hpp"
#include "publish/verify_site.hpp"

#include <larder/curl.hpp>

namespace larder::test {
namespace {

using namespace internal::publishing;

TEST(TheManualsNginx, ServesASiteAsItShouldOverHttpAndTls) {
    if (!Nginx::available()) GTEST_SKIP() << "nginx is not installed";
    for (const Nginx::Scheme scheme : {Nginx::Scheme::http, Nginx::Scheme::https}) {
        Nginx server{Nginx::Manual::publishing, scheme};
        Studio studio;
        studio.site = server.folder() / "game";
        const Files files{{"a", noise(600'000)}};
        studio.release({{"a", "first"}});
        const PublishReport published = studio.release(files);
        const std::vector<std::string> keys{std::string{first_public_key}};
        const std::shared_ptr<Http> http = curl_http({.ca_file = server.certificate()});

        ASSERT_TRUE(succeeded(fetch_release(server.url("/game"), studio.fetched, {.keys = keys, .http = http})));
        EXPECT_TRUE(pack_holds(studio.fetched, files));
        const std::vector<LoggedRequest> requests = server.take_requests();
        ASSERT_EQ(requests.size(), 3U);
        EXPECT_EQ(requests[0].body_bytes + requests[1].body_bytes + requests[2].body_bytes, published.full_bytes);

        Job job{{2}, {}, {}};
        const Result<SiteReport> report = verify_site({server.url("/game/"), keys, "stable", http}, job);
        ASSERT_TRUE(succeeded(report));
        EXPECT_TRUE(report->damage.empty());
        EXPECT_EQ(report->files, 6U);
        EXPECT_EQ(report->host->range, RangeSupport::honoured);
        EXPECT_FALSE(report->host->caches_head);
        EXPECT_TRUE(report->host->allows_browsers);
        EXPECT_TRUE(failed_with(verify_site({server.url("/game"), keys, "beta", http}, job), ErrorCode::not_found));
    }
}

}  // namespace
}  // namespace larder::test

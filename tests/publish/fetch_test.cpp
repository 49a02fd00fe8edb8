#include "core/platform/files.hpp"
#include "publish/studio.hpp"
#include "publish/verify_site.hpp"
#include "site/catalogs.hpp"

#include <mutex>

namespace larder::test {
namespace {

using namespace internal;

Files game(const std::string& title) {
    return {{"larder.toml", winter_on_demand}, {"title", title + noise(700'000)}, {"winter/map", prose(900)}};
}

class Fetching : public ::testing::Test, protected Studio {
protected:
    Fetching() { release(game("one")); }
};

TEST_F(Fetching, LeavesOutWhatIsOnDemandAndRemembersTheRelease) {
    const FetchReleaseReport report = *fetch();
    EXPECT_EQ(report.bundles, 1U);
    EXPECT_EQ(report.bundles_left_out, 1U);
    EXPECT_EQ(verify_pack(fetched)->absent_bundles, std::vector<std::string>{"winter"});
    EXPECT_EQ(verify_pack(fetched)->bytes, report.size);
    EXPECT_EQ(tree_of(fetched).size(), 2U);
    EXPECT_EQ(catalog_at(fetched).head().text(), project.root.read("site/stable.head"));
    EXPECT_EQ(catalog_at(fetched).id(), head().newest.id);

    EXPECT_LT(fetch({.all = true})->received_bytes, 2000U);
    EXPECT_TRUE(pack_holds(fetched, game("one")));
    EXPECT_FALSE(larder::publish(fetched, site, {.key = std::string{first_private_key}})->changed);
}

TEST_F(Fetching, ReplacesAnEarlierFetchAndLeavesNothingOfIt) {
    ASSERT_TRUE(succeeded(fetch({.all = true})));
    for (const char* title : {"two", "three"}) {
        release(game(title));
        ASSERT_TRUE(succeeded(fetch({.all = true, .stable_names = true})));
        EXPECT_TRUE(pack_holds(fetched, game(title)));
        const Files files = tree_of(fetched);
        EXPECT_TRUE(files.size() == 3 && files.contains("default.bundle") && files.contains("winter.bundle"));
    }
}

TEST_F(Fetching, KeepsTheEarlierPackIfAnythingIsNotAsSigned) {
    ASSERT_TRUE(succeeded(fetch({.all = true, .stable_names = true})));
    const std::string first_head = project.root.read("site/stable.head");
    const std::string bundle = "site/" + release(game("two")).written.front();
    const std::string bytes = project.root.read(bundle);
    project.root.write(bundle, bytes.substr(0, 500'000) + '?' + bytes.substr(500'001));
    EXPECT_TRUE(failed_with(fetch({.all = true, .stable_names = true}), ErrorCode::untrusted, bundle));
    EXPECT_TRUE(pack_holds(fetched, game("one")));
    EXPECT_TRUE(failed_with(fetch({.keys = {std::string{second_public_key}}}), ErrorCode::untrusted, "not trusted"));
    EXPECT_TRUE(failed_with(fetch({.channel = "beta"}), ErrorCode::not_found, "there is \"stable\""));

    project.root.write(bundle, bytes);
    ASSERT_TRUE(succeeded(fetch()));
    project.root.write("site/stable.head", first_head);
    EXPECT_TRUE(failed_with(fetch(), ErrorCode::untrusted, "already release 2"));
    ASSERT_TRUE(succeeded(publish({.key = std::string{second_private_key}})));
    ASSERT_TRUE(succeeded(fetch()));
    ASSERT_TRUE(succeeded(publish()));
    EXPECT_TRUE(failed_with(fetch(), ErrorCode::untrusted, "retired"));
}

TEST_F(Fetching, GivesBackEveryKindOfPackAsItWasPublished) {
    const auto described = [](const std::string& path) {
        const std::shared_ptr<Source> source = *open_pack(path);
        std::vector<std::string> lines;
        source->list([&](const AssetInfo& asset) {
            lines.insert(lines.end(), {asset.address, asset.format, asset.cooker, read_text(*source, asset.address)});
            lines.insert(lines.end(), asset.labels.begin(), asset.labels.end());
        });
        return lines;
    };
    for (const char* name : {"/cooked1", "/mod1.pack"}) {
        const std::string frozen = PACK_FIXTURES + std::string{name};
        const auto published = larder::publish(frozen, site, {.key = std::string{first_private_key}, .keep = 1});
        ASSERT_TRUE(succeeded(published));
        EXPECT_EQ(published->patches.size(), 1U);
        ASSERT_TRUE(succeeded(fetch({.all = true})));
        EXPECT_EQ(described(fetched), described(frozen));
    }
}

/// Serves a folder as `http://host/`, and lets a test spoil each reply.
class UnreliableHost final : public Http {
public:
    struct Answer {
        HttpResponse response;
        std::string body;
        Result<void> outcome;
    };

    explicit UnreliableHost(std::string folder) : folder_(std::move(folder)) {}

    void send(HttpRequest request, std::shared_ptr<HttpSink> sink) override {
        const std::lock_guard lock{mutex_};
        urls.push_back(request.url);
        const std::string url = request.url.substr(0, request.url.find('?'));
        const Result<Bytes> file = read_file(join_path(folder_, url.substr(url.find("host/") + 5)));
        Answer answer{{file ? 200 : 404}, file ? std::string{file->text()} : "", {}};
        if (file && request.range && honours_range) {
            answer.response = {206, {{"content-range", "bytes " + std::to_string(request.range->offset) + "-"}}};
            answer.body = answer.body.substr(static_cast<std::size_t>(request.range->offset),
                                             static_cast<std::size_t>(request.range->size));
        }
        if (spoil) spoil(answer);
        Result<void> outcome = sink->begin(answer.response);
        if (outcome) outcome = sink->write(std::as_bytes(std::span{answer.body}));
        sink->end(outcome ? answer.outcome : outcome);
    }

    bool honours_range = true;
    std::function<void(Answer&)> spoil;
    std::vector<std::string> urls;

private:
    std::string folder_;
    std::mutex mutex_;
};

class FetchingFromAHost : public Fetching {
protected:
    Result<publishing::SiteReport> verify(const std::string& url = "http://host") {
        publishing::Job job{{1}, {}, {}};
        return publishing::verify_site({url, {std::string{first_public_key}}, "stable", host, {}}, job);
    }

    std::shared_ptr<UnreliableHost> host = std::make_shared<UnreliableHost>(site);
};

TEST_F(FetchingFromAHost, GoesOnWhereAReplyBrokeOff) {
    host->spoil = [](UnreliableHost::Answer& answer) {
        if (answer.body.size() <= 300'000) return;
        answer.body.resize(300'000);
        if (answer.response.status == 200) answer.outcome = Error{ErrorCode::io, "reset"};
    };
    const auto report = fetch_release("http://host/?token=1", fetched,
                                      {.keys = {std::string{first_public_key}}, .http = host, .all = true});
    ASSERT_TRUE(succeeded(report));
    EXPECT_TRUE(pack_holds(fetched, game("one")));
    EXPECT_EQ(host->urls.size(), 6U);
    EXPECT_EQ(host->urls.front(), "http://host/stable.head?token=1");
}

TEST_F(FetchingFromAHost, SurvivesOneFailureOfEachFileWithOrWithoutRange) {
    for (const bool honours_range : {true, false}) {
        host->honours_range = honours_range;
        host->spoil = [turn = 0](UnreliableHost::Answer& answer) mutable {
            if (answer.body.size() == 16 || turn++ % 2 == 1) return;
            answer.body.resize(answer.body.size() / 2);
            answer.outcome = Error{ErrorCode::io, "reset"};
        };
        const auto report = verify();
        ASSERT_TRUE(succeeded(report));
        EXPECT_TRUE(report->damage.empty());
        EXPECT_EQ(report->host->range,
                  honours_range ? publishing::RangeSupport::honoured : publishing::RangeSupport::ignored);
    }
}

TEST_F(FetchingFromAHost, GivesUpWithANamedErrorAndNoSecret) {
    host->spoil = [](UnreliableHost::Answer& answer) { answer.response.status = 503; };
    const auto down = verify("http://me:secret@host/?token=secret");
    EXPECT_TRUE(failed_with(down, ErrorCode::network, "http://host/stable.head: the host answered with status 503"));
    EXPECT_EQ(host->urls.size(), 4U);

    host->spoil = [](UnreliableHost::Answer& answer) { answer.body = "<html>" + std::string(100'000, ' '); };
    EXPECT_TRUE(failed_with(verify(), ErrorCode::wrong_format, "not a Larder head"));
    EXPECT_TRUE(failed_with(verify("ftp://host"), ErrorCode::invalid_argument));
    EXPECT_TRUE(failed_with(fetch_release("http://host", fetched, {.keys = {std::string{first_public_key}}}),
                            ErrorCode::invalid_argument, "HTTP client"));
}

TEST_F(FetchingFromAHost, SaysHowTheHostTreatsRangeAndTheHead) {
    const auto caches_head = [&](const std::string& rule) {
        host->spoil = [rule](UnreliableHost::Answer& answer) {
            answer.response.headers.push_back({"cache-control", rule});
        };
        return verify()->host->caches_head;
    };
    EXPECT_TRUE(caches_head("public"));
    EXPECT_TRUE(caches_head("public, max-age=86400"));
    EXPECT_FALSE(caches_head("max-age=60"));
    EXPECT_FALSE(caches_head("No-Cache"));

    host->spoil = [](UnreliableHost::Answer& answer) {
        if (answer.response.status == 206) answer.body[0] ^= 1;
    };
    EXPECT_EQ(verify()->host->range, publishing::RangeSupport::broken);
}

}  // namespace
}  // namespace larder::test

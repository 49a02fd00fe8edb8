#include "http/nginx.hpp"
#include "support/results.hpp"
#include "team_cache/exchange.hpp"

#include <larder/curl.hpp>
#include <larder/team_cache.hpp>

namespace larder::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view cache_key = "0123456789abcdef0123456789abcdef";

std::shared_ptr<TeamCache> cache_at(const std::string& url, const TeamCacheOptions& options = {}) {
    return *open_team_cache(url, curl_http(), options);
}

/// What the cache sends for `entry`.
std::string stored_form(std::string_view entry) {
    const MockServer server{[](const Call& call) { call.reply(201); }};
    EXPECT_TRUE(succeeded(cache_at(server.url())->put(cache_key, Bytes::copy_of(entry))));
    return server.calls().at(0).body;
}

TEST(HttpCache, TheManualsNginxStoresEntriesAndTellsReadersFromWriters) {
    if (!Nginx::available()) GTEST_SKIP() << "nginx or openssl is not installed";
    const Nginx nginx;
    const auto open = [&](const TeamCacheOptions& options) {
        return *open_team_cache(nginx.url("/cooked/"), curl_http({.ca_file = nginx.certificate()}), options);
    };
    const Bytes entry = Bytes::copy_of(std::string(3 << 20, 'x'));
    const auto reader = open({.token = "READ_TOKEN"});
    EXPECT_TRUE(failed_with(reader->put(cache_key, entry), ErrorCode::io, "status 403; check the token; or use"));
    EXPECT_TRUE(succeeded(open({.token = "WRITE_TOKEN", .read_only = true})->put(cache_key, entry)));
    EXPECT_TRUE(failed_with(reader->get(cache_key), ErrorCode::not_found));

    ASSERT_TRUE(succeeded(open({.token = "WRITE_TOKEN"})->put(cache_key, entry)));
    EXPECT_TRUE(reader->get(cache_key)->text() == entry.text());
    EXPECT_LT(nginx.folder().read("cooked/" + std::string{cache_key}).size(), 1000U);
    EXPECT_TRUE(failed_with(open({})->get(cache_key), ErrorCode::io, "status 403; check the token"));
}

TEST(HttpCache, TheKeyGoesBeforeAQueryAndNoSecretIsInItsName) {
    const MockServer server{[](const Call& call) { call.reply(404); }};
    const auto cache = cache_at("HTTP://user:secret@" + server.url("/a@b//?signature=secret").substr(7));
    EXPECT_EQ(cache->name(), server.url("/a@b"));
    EXPECT_TRUE(failed_with(cache->get(cache_key), ErrorCode::not_found));
    EXPECT_EQ(server.calls().at(0).path(), "/a@b/" + std::string{cache_key} + "?signature=secret");
}

TEST(HttpCache, AMalformedUrlOrTokenIsRefusedAtOnce) {
    const std::shared_ptr<Http> http = curl_http();
    for (const char* url : {"", "http", "ftp://host", "http://", "http:///path", "http://host/a b", "http://host/#a"}) {
        EXPECT_TRUE(failed_with(open_team_cache(url, http), ErrorCode::invalid_argument, "URL")) << url;
    }
    EXPECT_TRUE(
        failed_with(open_team_cache("http://host", http, {.token = "a\nb"}), ErrorCode::invalid_argument, "token"));
    EXPECT_TRUE(failed_with(open_team_cache("http://host", nullptr), ErrorCode::invalid_argument, "no HTTP client"));
}

TEST(HttpCache, WhatIsNoEntryIsRefusedInBoundedMemory) {
    const std::string frame = stored_form(std::string(1000, 'x'));
    const std::string claims_a_gibibyte{"\x28\xB5\x2F\xFD\xA0\0\0\0\x40\x01\0\0", 12};
    for (const std::string& body : {std::string{}, std::string{"<html>Please log in to this network</html>"},
                                    frame.substr(0, frame.size() - 1), frame + "more", claims_a_gibibyte}) {
        const MockServer server{[&](const Call& call) { call.reply(200, body); }};
        EXPECT_TRUE(failed_with(cache_at(server.url())->get(cache_key), ErrorCode::corrupt, "not a cache entry"));
    }
    for (const std::string status : {"200", "404"}) {
        const MockServer endless{[&](const Call& call) {
            call.send("HTTP/1.1 " + status + " OK\r\n\r\n" + frame);
            for (const std::string more(65536, 'x'); call.send(more);) {
            }
        }};
        EXPECT_TRUE(failed_with(cache_at(endless.url())->get(cache_key), ErrorCode::io, "does not end"));
    }
}

TEST(HttpCache, AServerThatHangsOrDripsIsGivenUp) {
    const std::string frame = stored_form(std::string(1 << 20, 'x'));
    const MockServer server{[&](const Call& call) {
        if (call.has("PUT")) return call.hang_until_closed();
        call.send("HTTP/1.1 200 OK\r\n\r\n" + frame);
        while (call.send("x")) std::this_thread::sleep_for(10ms);
    }};
    const auto cache = cache_at(server.url(), {.patience = 0s});
    EXPECT_TRUE(failed_with(cache->get(cache_key), ErrorCode::timed_out, "too slow"));
    EXPECT_TRUE(failed_with(cache->put(cache_key, Bytes::copy_of("entry")), ErrorCode::timed_out, "too slow"));
}

TEST(HttpCache, ManySlightlySlowRepliesUsePatienceUpAndQuickOnesRestoreIt) {
    internal::team_cache::Patience patience{10s};
    EXPECT_EQ(patience.allowance(1 << 20), 14250ms);
    for (int request = 0; request < 20; ++request) patience.record(0, 1s);
    EXPECT_EQ(patience.allowance(0), 250ms);
    patience.record(1 << 20, 250ms);
    EXPECT_EQ(patience.allowance(0), 4250ms);
    patience.record(100 << 20, 1s);
    EXPECT_EQ(patience.allowance(0), 10250ms);
}

}  // namespace
}  // namespace larder::test

#include "site/head.hpp"

#include "site/paths.hpp"
#include "site/test_keys.hpp"
#include "site/wire.hpp"
#include "support/results.hpp"

namespace larder::test {
namespace {

using namespace internal::site;

Digest digest_of_text(std::string_view text) {
    return digest_of(std::as_bytes(std::span{text}));
}

Head sample_head() {
    const auto release = [](std::uint64_t sequence, bool shipped) {
        const std::string name = std::to_string(sequence);
        return Release{sequence, digest_of_text(name), {1000 + sequence, digest_of_text("catalog " + name)}, shipped};
    };
    return {"beta-2",
            release(300, false),
            {{release(299, false), {50, digest_of_text("index")}, 1ULL << 40}, {release(1, true), {7, {}}, 7}}};
}

TEST(SiteDigest, IsBlake2bWith256Bits) {
    EXPECT_EQ(hex_of(digest_of_text("abc")), "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
}

TEST(SiteKeys, AreEd25519) {
    const PrivateKey key = *PrivateKey::parse(first_private_key);
    EXPECT_EQ(key.text(), first_private_key);
    EXPECT_EQ(key.public_key().text(), first_public_key);
    EXPECT_TRUE(hex_of(key.sign({})).starts_with("e5564300c360ac729086e2cc806e828a"));
    EXPECT_EQ(PrivateKey::parse(second_private_key)->public_key().text(), second_public_key);
    EXPECT_NE(PrivateKey::generate()->text(), PrivateKey::generate()->text());
}

TEST(SiteKeys, ReadAsPeopleSaveThem) {
    const std::string clean =
        "# ours\n" + std::string{first_public_key} + " # now\n\n\t" + std::string{second_public_key};
    std::string crlf = "\xEF\xBB\xBF";
    std::string utf16 = "\xFF\xFE";
    std::string capitals;
    for (const char letter : clean) {
        crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
        utf16.append(1, letter).append(1, '\0');
        capitals += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    }
    const std::vector wanted{*PublicKey::parse(first_public_key), *PublicKey::parse(second_public_key)};
    for (const std::string& file : {clean, crlf, utf16, capitals}) EXPECT_EQ(*parse_public_keys(file), wanted);
    EXPECT_TRUE(succeeded(PrivateKey::parse("\xEF\xBB\xBF# secret\r\n" + std::string{first_private_key} + "\r\n")));
}

TEST(SiteKeys, AFileMayComeWholeOrLineByLine) {
    const std::string first{first_public_key};
    const std::string second{second_public_key};
    const std::vector wanted{*PublicKey::parse(first), *PublicKey::parse(second)};
    const std::vector<std::vector<std::string>> forms{
        {first, second}, {first + '\n' + second}, {"\xEF\xBB\xBF# ours\r", first + '\r', "", second, ""}};
    for (const std::vector<std::string>& pieces : forms) {
        const auto keys = parse_public_key_list(pieces);
        ASSERT_TRUE(succeeded(keys));
        EXPECT_EQ(*keys, wanted);
    }
    const std::vector<std::string> secret{"# Keep this secret", std::string{first_private_key}};
    EXPECT_TRUE(failed_with(parse_public_key_list(secret), ErrorCode::invalid_argument, "line 2: this is a private"));
    EXPECT_TRUE(
        failed_with(parse_public_key_list(std::vector<std::string>{""}), ErrorCode::invalid_argument, "no public"));
    EXPECT_TRUE(failed_with(PrivateKey::parse("keys/larder.key"), ErrorCode::invalid_argument, "this is a path"));
}

TEST(SiteKeys, MixUpsAreNamedAndNeverQuoteASecret) {
    const auto as_public = parse_public_keys("\r\n" + std::string{first_private_key});
    EXPECT_TRUE(failed_with(as_public, ErrorCode::invalid_argument, "line 2: this is a private key"));
    EXPECT_EQ(as_public.error().message().find("9d61"), std::string::npos);
    EXPECT_TRUE(failed_with(PrivateKey::parse(first_public_key), ErrorCode::invalid_argument, "is a public key"));
    EXPECT_TRUE(failed_with(parse_public_keys("# none\n"), ErrorCode::invalid_argument, "no public key"));
    EXPECT_FALSE(PublicKey::parse(first_public_key.substr(0, first_public_key.size() - 1)));
    EXPECT_FALSE(PrivateKey::parse(std::string{first_private_key} + '\n' + std::string{second_private_key}));
}

class SiteHead : public ::testing::Test {
protected:
    PrivateKey key = *PrivateKey::parse(second_private_key);
    std::vector<PublicKey> trusted{*PublicKey::parse(first_public_key), key.public_key()};
    Bytes file = write_head(sample_head(), key);

    /// The head with `edit` applied, and signed again.
    template <class Edit>
    std::vector<std::byte> signed_after(const Edit& edit) const {
        std::string body{file.text().substr(0, file.size() - sizeof(Signature))};
        edit(body);
        const std::string message = "Larder channel head\n" + body;
        WireWriter writer;
        writer.raw(std::as_bytes(std::span{body}));
        writer.fixed(key.sign(std::as_bytes(std::span{message})));
        return std::move(writer).take();
    }
};

TEST_F(SiteHead, ComesBackAsWritten) {
    const Result<Head> head = read_head(file, trusted, "beta-2");
    ASSERT_TRUE(succeeded(head));
    EXPECT_EQ(head->signer, trusted[1]);
    EXPECT_EQ(head->newest.sequence, 300U);
    EXPECT_EQ(head->patch_from(digest_of_text("299"))->patch_size, 1ULL << 40);
    EXPECT_TRUE(head->patch_from(digest_of_text("1"))->release.shipped);
    EXPECT_EQ(head->patch_from(digest_of_text("300")), nullptr);
    EXPECT_EQ(write_head(*head, key).text(), file.text());
}

TEST_F(SiteHead, RefusesStrangersOtherChannelsAndWebPages) {
    EXPECT_TRUE(
        failed_with(read_head(file, std::span{trusted}.first(1), "beta-2"), ErrorCode::untrusted, second_public_key));
    EXPECT_TRUE(failed_with(read_head(file, trusted, "stable"), ErrorCode::untrusted, "\"beta-2\""));
    EXPECT_TRUE(
        failed_with(read_head(Bytes::copy_of("<html>Sign in</html>"), trusted, "stable"), ErrorCode::wrong_format));
}

TEST_F(SiteHead, RefusesEveryChangedByteAndEveryCut) {
    for (std::size_t place = 0; place < file.size(); ++place) {
        std::vector<std::byte> altered(file.begin(), file.end());
        altered[place] ^= std::byte{1};
        const ErrorCode code = place < 8 ? ErrorCode::wrong_format : ErrorCode::untrusted;
        EXPECT_TRUE(failed_with(read_head(altered, trusted, "beta-2"), code)) << place;
        EXPECT_TRUE(failed_with(read_own_head(file.slice(0, place)), code)) << place;
    }
}

TEST_F(SiteHead, MayGrowAtItsEndButNotInVersion) {
    EXPECT_TRUE(succeeded(read_head(signed_after([](std::string& body) { body += "more"; }), trusted, "beta-2")));
    EXPECT_TRUE(failed_with(read_head(signed_after([](std::string& body) { body[8] = 2; }), trusted, "beta-2"),
                            ErrorCode::unsupported, "newer version"));
}

TEST_F(SiteHead, HoldsAsManyReleasesAsItsLimitSays) {
    const Seal largest{max_catalog_size, {}};
    Head head{std::string(64, 'c'), {~0ULL, {}, largest, true}};
    for (std::uint64_t count = 1; count <= max_earlier_releases; ++count) {
        head.earlier.push_back({{~count, digest_of_text(std::to_string(count)), largest, true}, largest, 1ULL << 48});
    }
    EXPECT_TRUE(succeeded(read_own_head(write_head(head, key))));
}

TEST(SitePaths, ChannelsCannotLeaveTheSite) {
    for (const char* bad : {"", "../x", "a/b", "Beta", ".x", "-x", "a b", "a?b"})
        EXPECT_FALSE(check_channel_name(bad)) << bad;
    EXPECT_TRUE(succeeded(check_channel_name("1.2_beta-3")));
}

TEST(SitePaths, OnlyOurOwnNamesCountAsContent) {
    const Head head = sample_head();
    EXPECT_EQ(bundle_path({.size = 77, .hash = 0xab}), "b/00000000000000ab-77.bin");
    EXPECT_TRUE(is_content_path(bundle_path({.size = 77, .hash = 0xab})));
    EXPECT_TRUE(is_content_path(catalog_path(head.newest)));
    EXPECT_TRUE(is_content_path(patch_path(head.earlier[0])));
    for (const char* other : {"b/.bin", "b/notes.bin", "c/00000000000000ab-77.bin", "b/00000000000000ab-.bin", "p/"}) {
        EXPECT_FALSE(is_content_path(other)) << other;
    }
}

}  // namespace
}  // namespace larder::test

// The command, with a team's cache that works and with ones that do not.
#include "cli/run_command.hpp"
#include "core/platform/files.hpp"
#include "http/nginx.hpp"
#include "texture/pictures.hpp"

#include <larder/pack.hpp>

#include <cstdlib>
#include <map>
#include <sstream>

namespace larder::test {
namespace {

class SharedBuild : public ::testing::Test {
protected:
    static constexpr int pictures = 6;

    SharedBuild() {
        for (const char* name : {"LARDER_COOK_CACHE_TOKEN", "LARDER_COOK_CACHE_READ_ONLY", "SSL_CERT_FILE"})
            unsetenv(name);
        folder_.write("content/larder.toml", "[[cook]]\nfiles = '*.tga'\nwith = 'texture'\n");
        for (int number = 0; number < pictures; ++number) {
            folder_.write("content/" + std::to_string(number) + ".tga",
                          tga_file(9, 9, [number](int x, int y) { return Rgba{x, y, number, 255}; }));
        }
    }

    /// Builds as a teammate with empty local caches would, and gives the warnings. The pack must be the right one.
    std::vector<std::string> warnings_with(const std::string& url) {
        std::vector<std::string> warnings;
        if (right_catalog_.empty()) right_catalog_ = build({}, warnings);
        EXPECT_TRUE(build({"--cook-cache", url}, warnings) == right_catalog_);
        return warnings;
    }

    ::testing::AssertionResult warns_once(const std::string& url, std::string_view words) {
        const std::vector<std::string> warnings = warnings_with(url);
        if (warnings.size() != 1) return ::testing::AssertionFailure() << ::testing::PrintToString(warnings);
        return mentions(warnings[0], words);
    }

    CommandOutcome pack(std::vector<std::string> words) {
        const std::string name = std::to_string(++builds_);
        words.insert(words.begin(), {"pack", folder_ / "content", "-o", folder_ / name, "--strict", "--cook-cache",
                                     folder_ / ("cache" + name)});
        return run_command(words);
    }

private:
    /// The catalog holds the hash of every asset.
    std::string build(const std::vector<std::string>& words, std::vector<std::string>& warnings) {
        const CommandOutcome outcome = pack(words);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        std::istringstream lines{outcome.err};
        for (std::string line; std::getline(lines, line);) {
            if (line.find("warning:") != std::string::npos) warnings.push_back(line);
        }
        return folder_.read(std::to_string(builds_) + '/' + std::string{pack_catalog_name});
    }

    TempFolder folder_;
    int builds_ = 0;
    std::string right_catalog_;
};

TEST_F(SharedBuild, TeammatesShareProductsThroughNginxAndMendADamagedOne) {
    if (!Nginx::available()) GTEST_SKIP() << "nginx or openssl is not installed";
    const Nginx nginx;
    const std::string url = nginx.url("/cooked");
    const auto entries = [&] {
        const auto listed = internal::list_folder(nginx.folder() / "cooked");
        return listed ? *listed : std::vector<internal::FolderEntry>{};
    };
    const auto write_times = [&] {
        std::map<std::string, std::int64_t> written;
        for (const auto& entry : entries()) written[entry.name] = entry.status.changed_ns;
        return written;
    };
    EXPECT_TRUE(warns_once(url, "certificate"));
    setenv("SSL_CERT_FILE", nginx.certificate().c_str(), 1);
    EXPECT_TRUE(warns_once(url, "status 403; check the token"));
    setenv("LARDER_COOK_CACHE_TOKEN", "READ_TOKEN", 1);
    EXPECT_TRUE(warns_once(url, "use the cache read-only"));
    setenv("LARDER_COOK_CACHE_TOKEN", "WRITE_TOKEN\r\n", 1);
    setenv("LARDER_COOK_CACHE_READ_ONLY", "1", 1);
    EXPECT_TRUE(warnings_with(url).empty());
    EXPECT_TRUE(entries().empty());

    setenv("LARDER_COOK_CACHE_READ_ONLY", "0", 1);
    EXPECT_TRUE(warnings_with(url).empty());
    const auto first = write_times();
    ASSERT_EQ(first.size(), std::size_t{pictures});
    EXPECT_TRUE(warnings_with(url).empty());
    EXPECT_EQ(write_times(), first) << "what was cooked would have been sent again";

    const auto entry = [&](std::size_t index) { return "cooked/" + std::next(first.begin(), index)->first; };
    nginx.folder().write(entry(0), nginx.folder().read(entry(1)));
    nginx.folder().write(entry(2), nginx.folder().read(entry(2)).substr(0, 40));
    nginx.folder().write(entry(3), "");
    EXPECT_TRUE(warns_once(url, "damaged entry"));
    EXPECT_TRUE(warnings_with(url).empty());
}

TEST_F(SharedBuild, AServerThatIsDownOrWrongCostsOneWarning) {
    const OwnPort closed;
    EXPECT_TRUE(warns_once("http://user:secret@" + closed.address(), "http://" + closed.address() + ": "));
    const MockServer failing{[](const Call& call) { call.reply(500); }};
    EXPECT_TRUE(warns_once(failing.url(), "status 500"));
    const MockServer portal{[](const Call& call) { call.reply(200, "<html>Please log in to this network</html>"); }};
    EXPECT_TRUE(warns_once(portal.url(), "damaged entry"));
    const MockServer breaking{[](const Call& call) { call.send("HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n("); }};
    EXPECT_TRUE(warns_once(breaking.url(), "goes on without this cache"));
    const MockServer full{[](const Call& call) { call.reply(call.has("PUT") ? 413 : 404); }};
    EXPECT_TRUE(warns_once(full.url(), "raise its limit"));
}

TEST_F(SharedBuild, AWrongUrlOrVariableIsAnErrorBeforeAnyRequest) {
    const MockServer server{[](const Call& call) { call.reply(404); }};
    EXPECT_TRUE(
        refused(pack({"--cook-cache", "ftp" + server.url().substr(4)}), 1, "must start with http:// or https://"));
    EXPECT_TRUE(refused(pack({"--cook-cache", server.url(), "--cook-cache", server.url()}), 1, "only one URL"));
    setenv("LARDER_COOK_CACHE_READ_ONLY", "perhaps", 1);
    EXPECT_TRUE(refused(pack({"--cook-cache", server.url()}), 1, "LARDER_COOK_CACHE_READ_ONLY"));
    EXPECT_TRUE(server.calls().empty());
}

}  // namespace
}  // namespace larder::test

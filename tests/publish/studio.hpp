#pragma once

#include "pack/sample.hpp"
#include "site/head.hpp"
#include "site/test_keys.hpp"

#include <larder/publish.hpp>

namespace larder::test {

/// Every file below `folder`, by its path there.
Files tree_of(const std::string& folder);

/// A larder.toml by which `winter/` is a bundle on demand.
constexpr const char* winter_on_demand =
    "[[bundle]]\nname = \"winter\"\ninclude = [\"winter/**\"]\ndelivery = \"on_demand\"\n";

/// What a player who holds `held`, which is the release numbered `from`, has after taking its patch. It uses nothing of
/// the publisher's but the readers of the formats. Assets that the patch does not give are left out.
Files patched(const std::string& site, std::uint64_t from, const Files& held);

/// A content folder, its pack and its site.
struct Studio {
    /// Packs exactly `files`.
    void build(const Files& files);
    /// Signs with the first test key, unless `options` has one.
    Result<PublishReport> publish(PublishOptions options = {}) const;
    /// Both, and they must succeed.
    PublishReport release(const Files& files, PublishOptions options = {});

    Result<FetchReleaseReport> fetch(FetchReleaseOptions options = {}) const;
    internal::site::Head head(const std::string& channel = "stable") const;
    /// The numbers of the releases that have a patch.
    std::vector<std::uint64_t> patched_releases() const;

    Project project;
    std::string site = project.root / "site";
    std::string fetched = project.root / "fetched";
};

}  // namespace larder::test

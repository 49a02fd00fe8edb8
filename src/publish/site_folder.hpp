#pragma once

#include "core/whole_file.hpp"
#include "publish/job.hpp"
#include "publish/release.hpp"
#include "site/head.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <set>

namespace larder::internal::publishing {

/// A site on the publisher's disk, locked against other publishers. Every call blocks.
class SiteFolder {
public:
    /// Creates the folder if need be, and waits for any other publisher to leave it.
    static Result<std::unique_ptr<SiteFolder>> lock(const std::string& path);

    SiteFolder(std::string path, File lock) : path_(std::move(path)), lock_(std::move(lock)) {}

    /// Where a path in the site is on the disk.
    std::string locate(std::string_view name) const { return join_path(path_, name); }

    /// Nothing if the channel has no head yet.
    Result<std::optional<site::Head>> read_head(const std::string& channel) const;
    Result<site::ReleaseCatalog> read_catalog(const site::Release& release) const;

    /// Reads the release's assets from the site's copies of its bundles.
    OpenRelease open(site::ReleaseCatalog catalog) const;

    /// Makes a file appear whole and durable, or not at all. Any thread.
    Result<void> write(const std::string& name, const FillFile& fill);
    /// Leaves a file alone that has these bytes.
    Result<void> write(const std::string& name, ByteSpan bytes);

    /// Makes all that was written durable, and then replaces the head.
    Result<void> commit(const std::string& channel, ByteSpan head);

    /// With the head last.
    std::vector<std::string> written() const;
    std::uint64_t written_bytes() const;

    /// Removes the files that neither a channel's head nor `replaced` needs, and gives their names. The patches to the
    /// release before a channel's newest stay too, for players who are half-way through one. Removes nothing unless it
    /// can read all heads and their catalogs.
    Result<std::vector<std::string>> remove_unused(const site::Head& replaced) const;

private:
    struct InUse {
        std::set<std::string> names;
        std::set<site::Digest> patch_targets;
    };
    Result<void> add_files_of(const site::Head& head, bool must_exist, InUse& in_use) const;

    std::string path_;
    File lock_;
    std::mutex mutex_;
    std::map<std::string, std::uint64_t> written_;
};

}  // namespace larder::internal::publishing

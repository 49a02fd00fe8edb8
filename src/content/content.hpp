#pragma once

#include "content/components.hpp"
#include "content/connector.hpp"
#include "content/rules.hpp"
#include "content/scan.hpp"
#include "content/walk.hpp"

#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

namespace larder::internal {

/// A listed folder with its config applied. Its const functions may be called from any thread.
class Content {
public:
    /// `scanners` must outlive it. Without them, only the built-in ones are used on the files that `connect` reads.
    Content(ContentConfig config, Listing listing, const ScannerSet* scanners = nullptr);

    const ContentConfig& config() const noexcept { return config_; }
    const std::vector<ContentFile>& files() const noexcept { return files_; }
    const FileIndex& index() const noexcept { return index_; }

    /// Of the walk and the config.
    const std::vector<Error>& warnings() const noexcept { return warnings_; }

    /// The files that the `[[bundle]]` tables name, with a list for each table.
    const Selection& included() const noexcept { return included_; }

    /// The files that the `[[label]]` tables name, with a list for each table.
    const Selection& labelled() const noexcept { return labelled_; }

    /// Whether any file is in a base.
    bool has_base() const noexcept { return has_base_; }

    /// As `index().find`, but nothing for a file that only the base has.
    std::optional<std::uint32_t> find_own(std::string_view address) const;

    /// Whether `allow_missing` covers the file.
    bool may_miss(std::uint32_t file) const { return may_miss_.holds(file); }

    Referrer referrer(std::uint32_t file) const;

    /// The edges of a file, from what was found in it and from the rules. It may read other files, such as the shaders
    /// that include this one, so the answer can change when they do.
    Connections connect(std::uint32_t file, const Findings& findings) const;

    /// The edges that the base gives for a file that only it has. Blocks.
    Connections connect_in_base(std::uint32_t file) const;

    /// Leaves nothing else usable.
    std::vector<ContentFile> take_files() && { return std::move(files_); }

private:
    void apply_scan_tables();
    void merge_edges(std::vector<Edge> more, Connections& connections) const;

    /// Whether `target` leads back to `file` by needs, if every inferred need is taken for one.
    bool would_close_a_cycle(std::uint32_t file, std::uint32_t target) const;
    FileNumbers needs_of(std::uint32_t file) const;

    ContentConfig config_;
    std::vector<ContentFile> files_;
    FileIndex index_;
    std::vector<Error> warnings_;
    const ScannerSet* scanners_;
    bool has_base_;
    PatternSet excluded_;
    GlobSet removed_;
    Selection may_miss_;
    Selection included_;
    Selection labelled_;
    Rules rules_;
    Selection scanned_;
    std::unordered_map<std::uint32_t, std::string> backups_;
    Connector connector_;
    mutable std::mutex cycles_mutex_;
    mutable std::optional<Components> need_cycles_;
};

}  // namespace larder::internal

#pragma once

#include "builder/cache.hpp"
#include "core/platform/files.hpp"

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::builder {

/// The folder of a pack, locked against other builds. New files are staged out of sight and then published in an
/// order that leaves a whole pack after every step.
class OutputFolder {
public:
    /// Inside the pack's folder, for what only builds need.
    static constexpr std::string_view private_folder_name = ".larder";

    /// Where the pack that becomes the one file `path` is built.
    static std::string behind_one_file(const std::string& path);

    /// The real path of the content that the pack in `path` was last built from; empty if that is not known.
    static std::string content_of(const std::string& path);

    /// Creates the folder if need be, and waits for any other build to leave it.
    static Result<std::unique_ptr<OutputFolder>> lock(const std::string& path);

    OutputFolder(std::string path, File lock) : path_(std::move(path)), lock_(std::move(lock)) {}
    OutputFolder(const OutputFolder&) = delete;
    OutputFolder& operator=(const OutputFolder&) = delete;
    /// Removes whatever was staged and not published.
    ~OutputFolder();

    const std::string& path() const noexcept { return path_; }
    std::string path_of(const PackedBundle& bundle) const { return join_path(path_, bundle.file_name()); }

    /// Whether the bundle's file is here and whole. It is read, unless it still has the stamp `trusted`.
    bool holds(const PackedBundle& bundle, Stamp trusted = Stamp::untrusted) const;

    /// An empty file for the bundle that has this place in the list given to `publish`. The caller syncs it.
    Result<File> stage_bundle(std::size_t index);

    /// Puts the staged bundles in place, then the catalog, and then removes the bundles of earlier builds.
    /// Tells whether the pack changed. `after_step` may be empty.
    Result<bool> publish(std::span<const PackedBundle> bundles, std::span<const std::byte> catalog,
                         const std::function<void()>& after_step);

    /// For `content_of`. A failure is not reported, since the pack is whole without it.
    void record_content(const std::string& content) const;

    /// Empty if there is none.
    Bytes read_cache() const;
    /// A failure is not reported, since it only slows the next build.
    void write_cache(std::span<const std::byte> cache) const;

    /// What `write_one_file` leaves for the next build. As with the cache, a failure only slows that.
    std::string read_one_file_state() const;
    void write_one_file_state(std::string_view state) const;

private:
    using FileNames = std::set<std::string>;

    std::string private_path(std::string_view name) const;
    std::string staged_path(std::string_view name) const;
    void clear_staging() const;
    Result<void> write_private(std::string_view name, std::span<const std::byte> bytes) const;

    FileNames read_ledger() const;
    Result<void> write_ledger(const FileNames& names) const;
    FileNames files_of_earlier_catalog() const;
    Result<void> stage_catalog(std::span<const std::byte> catalog) const;

    std::string path_;
    File lock_;
    std::vector<std::size_t> staged_bundles_;
};

}  // namespace larder::internal::builder

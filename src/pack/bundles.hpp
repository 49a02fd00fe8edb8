#pragma once

#include "core/mapped_file.hpp"
#include "pack/catalog.hpp"

#include <larder/pack.hpp>

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace larder::internal::pack {

class OpenFiles;

/// A bundle whose header matches the catalog. It may be shorter than it should be: what is there can still be read.
/// Any thread. Errors name no file.
class OpenBundle {
public:
    OpenBundle(std::string path, const BundleRecord& record, std::shared_ptr<OpenFiles> files, Storage original)
        : path_(std::move(path)), record_(record), files_(std::move(files)), original_(std::move(original)) {}
    OpenBundle(const OpenBundle&) = delete;
    OpenBundle& operator=(const OpenBundle&) = delete;
    ~OpenBundle();

    /// Call it once, before the bundle is shared.
    Result<void> open();

    const std::string& path() const noexcept { return path_; }

    /// Empty if the file is read in ranges.
    const MappedFile& mapping() const noexcept { return *mapping_; }

    /// Whether the file has the size that the catalog gives.
    Result<void> check_size() const { return check_file_size(size_, record_.size); }
    Result<void> check_range(std::uint64_t offset, std::uint64_t size) const;

    /// The bytes at `offset`, which `check_range` has passed: in the mapping, or else read into `room`.
    Result<std::span<const std::byte>> fetch(std::uint64_t offset, std::size_t size, std::byte* room) const;

private:
    Result<std::unique_ptr<PackFile>> open_checked() const;

    std::string path_;
    BundleRecord record_;
    std::shared_ptr<OpenFiles> files_;
    Storage original_;
    std::uint64_t size_ = 0;
    std::optional<MappedFile> mapping_;  ///< Set by `open`.
};

/// A pack's bundles, each open for as long as someone holds it. Any thread.
class BundleSet {
public:
    /// `catalog` must outlive the set, but not the bundles.
    BundleSet(std::string folder, const Catalog& catalog, PackOptions options);

    /// The error names the file.
    Result<std::shared_ptr<const OpenBundle>> open(std::uint32_t bundle);
    /// Opens the file anew, beside `original`, which it keeps open.
    Result<std::shared_ptr<const OpenBundle>> open_again(std::uint32_t bundle, const Storage& original) const;
    /// Waits for no disk: a bundle that is still opening is not open.
    bool is_open(std::uint32_t bundle);

private:
    struct Slot {
        std::mutex mutex;                        ///< Held while the file is opened.
        std::weak_ptr<const OpenBundle> bundle;  ///< Written under `mutex` and `status_mutex_`; read under either.
    };

    std::string folder_;
    const Catalog& catalog_;
    std::pmr::memory_resource* memory_;
    std::shared_ptr<OpenFiles> files_;
    std::mutex status_mutex_;
    std::pmr::vector<Slot> slots_;
};

}  // namespace larder::internal::pack

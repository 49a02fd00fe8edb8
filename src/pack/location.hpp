#pragma once

#include "pack/catalog.hpp"
#include "pack/one_file.hpp"

#include <larder/pack.hpp>

#include <memory>
#include <string>
#include <string_view>

namespace larder::internal::pack {

/// Where a pack's files are. One file is made to look like a folder at its own path. Any thread.
class PackLocation {
public:
    /// Blocks. A path that leads nowhere is taken for a folder, whose catalog will not be found.
    static Result<PackLocation> find(const std::string& path, const PackOptions& options);
    static Result<PackLocation> in_memory(Bytes file, const PackOptions& options);

    /// As it was given.
    const std::string& name() const noexcept { return name_; }

    /// For a `Reader`. They still serve after the game has changed its working folder.
    const std::string& folder() const noexcept { return folder_; }
    const PackOptions& options() const noexcept { return options_; }

    /// Null for a folder.
    const OneFile* one_file() const noexcept { return one_file_.get(); }

    /// These block, and their errors name the file.
    Result<Catalog> read_catalog() const;
    Result<std::unique_ptr<PackFile>> open(std::string_view file_name) const;

private:
    PackLocation(std::string name, PackOptions options)
        : name_(std::move(name)), folder_(name_), options_(std::move(options)) {}

    Result<PackLocation> inside(Result<OneFile> file) &&;

    std::string name_;
    std::string folder_;
    PackOptions options_;
    std::shared_ptr<const OneFile> one_file_;
    bool given_as_bytes_ = false;
};

/// The catalog of the pack at `path` on the disk, whatever its shape.
Result<Catalog> read_catalog_at(const std::string& path);

}  // namespace larder::internal::pack

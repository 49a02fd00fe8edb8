#pragma once

#include <larder/content.hpp>
#include <larder/pack.hpp>

#include <filesystem>

/// A pack, or else a content folder. A loader cannot tell them apart.
inline larder::Result<std::shared_ptr<larder::Source>> open_content(const std::filesystem::path& folder) {
    std::error_code absent;
    return exists(folder / "catalog.larder", absent) ? larder::open_pack(folder) : larder::open_folder(folder);
}

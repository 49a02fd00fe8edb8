#pragma once

// Packs in an Android app's assets. Link larder::pack and the NDK's `android` library.

#include <larder/pack/file.hpp>

#include <android/asset_manager.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

namespace larder::android {
namespace detail {

class AssetFile final : public PackFile {
public:
    AssetFile(AAsset* asset, std::string path)
        : asset_(asset, &AAsset_close),
          path_(std::move(path)),
          size_(static_cast<std::uint64_t>(AAsset_getLength64(asset))) {}

    std::uint64_t size() const override { return size_; }

    Result<void> read(std::uint64_t offset, std::span<std::byte> into) override {
        const std::lock_guard lock{mutex_};
        if (AAsset_seek64(asset_.get(), static_cast<off64_t>(offset), SEEK_SET) < 0) return cannot_read(offset);
        while (!into.empty()) {
            // The count comes back as an int.
            const int count = AAsset_read(asset_.get(), into.data(), (std::min)(into.size(), std::size_t{1} << 30U));
            if (count <= 0) return cannot_read(offset);
            into = into.subspan(static_cast<std::size_t>(count));
        }
        return {};
    }

    Bytes map() override {
        const std::lock_guard lock{mutex_};
        // Only a file that the APK stores has a descriptor. Asking any other for its buffer would inflate all of it.
        off64_t start = 0;
        off64_t length = 0;
        const int descriptor = AAsset_openFileDescriptor64(asset_.get(), &start, &length);
        if (descriptor < 0) return {};
        ::close(descriptor);
        const auto size = static_cast<std::size_t>(size_);
        const void* mapping = size == size_ ? AAsset_getBuffer(asset_.get()) : nullptr;
        if (mapping == nullptr) return {};
        return {{static_cast<const std::byte*>(mapping), size}, asset_};
    }

private:
    Error cannot_read(std::uint64_t offset) const {
        return {ErrorCode::io, "cannot read from the APK at byte " + std::to_string(offset), path_};
    }

    std::mutex mutex_;  ///< An AAsset has one position, and no lock of its own.
    std::shared_ptr<AAsset> asset_;
    std::string path_;
    std::uint64_t size_;
};

}  // namespace detail

/// For `PackOptions::open_file`. The pack's folder is then relative to the app's `assets`; "." is `assets` itself.
/// A file that the APK stores is mapped, and one that it compresses is read in pieces.
///
/// `manager` must outlive the pack and all that came from it, so keep a global reference to its Java object.
/// Any thread; does not block.
inline OpenPackFile open_from_assets(AAssetManager* manager) {
    return [manager](const std::string& path) -> Result<std::unique_ptr<PackFile>> {
        if (manager == nullptr) return Error{ErrorCode::invalid_argument, "the AAssetManager is null", path};
        // The APK's names are looked up as they are, with no "./" or leading slash.
        std::string name = path;
        while (name.starts_with('/') || name.starts_with("./")) name.erase(0, name.find('/') + 1);
        AAsset* asset = AAssetManager_open(manager, name.c_str(), AASSET_MODE_RANDOM);
        if (asset == nullptr) return Error{ErrorCode::not_found, "not among the app's assets", path};
        return std::make_unique<detail::AssetFile>(asset, path);
    };
}

}  // namespace larder::android

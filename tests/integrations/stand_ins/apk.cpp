#include "apk.hpp"

#include <larder/core/bytes.hpp>

#include <fcntl.h>

#include <algorithm>
#include <cstdio>
#include <thread>

struct AAsset {
    AAssetManager& apk;
    larder::Bytes bytes;
    off64_t position = 0;
    std::atomic<bool> in_call = false;
};

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

AAsset* AAssetManager_open(AAssetManager* manager, const char* name, int /*mode*/) {
    const auto file = manager->files.find(name);
    if (file == manager->files.end()) return nullptr;
    ++manager->open_assets;
    const std::string padding(manager->misalignment, ' ');
    return new AAsset{*manager, larder::Bytes::copy_of(padding + file->second).slice(padding.size())};
}

void AAsset_close(AAsset* asset) {
    --asset->apk.open_assets;
    delete asset;
}

off64_t AAsset_getLength64(AAsset* asset) {
    return static_cast<off64_t>(asset->bytes.size());
}

off64_t AAsset_seek64(AAsset* asset, off64_t offset, int whence) {
    if (whence != SEEK_SET || offset < 0 || offset > AAsset_getLength64(asset)) return -1;
    return asset->position = offset;
}

int AAsset_read(AAsset* asset, void* into, std::size_t size) {
    if (asset->apk.reads_fail) return -1;
    ++asset->apk.reads;
    if (asset->in_call.exchange(true)) ++asset->apk.overlapping_calls;
    std::this_thread::yield();
    // The reference allows a read to be short.
    const larder::Bytes part =
        asset->bytes.slice(static_cast<std::size_t>(asset->position), std::min<std::size_t>(size, 50'000));
    std::ranges::copy(part, static_cast<std::byte*>(into));
    asset->position += static_cast<off64_t>(part.size());
    asset->in_call = false;
    return static_cast<int>(part.size());
}

const void* AAsset_getBuffer(AAsset* asset) {
    if (asset->apk.mapping_fails) return nullptr;
    ++asset->apk.buffers_given;
    return asset->bytes.data();
}

int AAsset_openFileDescriptor64(AAsset* asset, off64_t* start, off64_t* length) {
    if (asset->apk.compressed) return -1;
    *start = 0;
    *length = AAsset_getLength64(asset);
    return asset->apk.last_descriptor = ::open("/dev/null", O_RDONLY);
}
}
// NOLINTEND(readability-identifier-naming)

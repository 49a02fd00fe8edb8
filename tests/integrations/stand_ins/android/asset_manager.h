#pragma once

// A stand-in for the few calls of the NDK's <android/asset_manager.h> that Larder makes, written from its reference.
// Its names are the NDK's.
// NOLINTBEGIN(readability-identifier-naming)

#include <sys/types.h>

#include <cstddef>

struct AAssetManager;
struct AAsset;

enum { AASSET_MODE_RANDOM = 1 };

extern "C" {
AAsset* AAssetManager_open(AAssetManager* manager, const char* name, int mode);
void AAsset_close(AAsset* asset);
off64_t AAsset_getLength64(AAsset* asset);
off64_t AAsset_seek64(AAsset* asset, off64_t offset, int whence);
int AAsset_read(AAsset* asset, void* into, std::size_t size);
const void* AAsset_getBuffer(AAsset* asset);
int AAsset_openFileDescriptor64(AAsset* asset, off64_t* start, off64_t* length);
}

// NOLINTEND(readability-identifier-naming)

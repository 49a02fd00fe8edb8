#pragma once

#include <android/asset_manager.h>

#include <atomic>
#include <cstddef>
#include <map>
#include <string>

/// An APK's assets, behind the stand-ins for the NDK's calls.
struct AAssetManager {
    std::map<std::string, std::string> files;
    bool compressed = false;
    bool mapping_fails = false;
    bool reads_fail = false;
    std::size_t misalignment = 0;  ///< zipalign promises only four bytes.

    std::atomic<int> open_assets = 0;
    std::atomic<int> buffers_given = 0;
    std::atomic<int> reads = 0;
    std::atomic<int> overlapping_calls = 0;
    std::atomic<int> last_descriptor = -1;
};

#pragma once

#include <larder/core/bytes.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>

namespace larder {

class Assets;

/// Any Unity object, read through its type tree.
struct UnityObject {
    std::string class_name{};  ///< Such as "Material".
    std::string name{};

    /// Under Unity's own names. A reference that can be followed also has an "address" to load.
    nlohmann::json fields{};
};

/// A Texture2D as Unity stores it: not decoded, bottom row first, with each smaller mipmap after the last.
struct UnityTexture {
    std::string name{};
    std::int32_t format = 0;  ///< A value of Unity's `TextureFormat`, such as 4 for RGBA32 or 12 for DXT5.
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t mip_count = 1;
    Bytes pixels{};
};

struct UnityAudioClip {
    std::string name{};
    std::int32_t format = 0;  ///< A value of Unity's `AudioCompressionFormat`: 0 is PCM, 1 Vorbis, 2 ADPCM.
    std::int32_t channels = 0;
    std::int32_t frequency = 0;  ///< In hertz.
    float seconds = 0;
    Bytes payload{};  ///< As Unity stores it, which on most platforms is an FMOD sound bank.
};

/// Lets `assets` load Unity objects as `UnityObject`, `UnityTexture`, `UnityAudioClip`, `Prefab` and `Scene`.
/// `Bytes` and `std::string` need no loader. Owner thread.
void add_unity_loaders(Assets& assets);

}  // namespace larder

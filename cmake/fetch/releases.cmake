# The release of each library that is fetched when it is missing. These are the versions in Debian 12, whose source
# packages the tests build in their place.

set(url_zstd https://github.com/facebook/zstd/releases/download/v1.5.4/zstd-1.5.4.tar.gz)
set(sha256_zstd 0f470992aedad543126d06efab344dc5f3e171893810455787d38347343a4424)

set(url_lz4 https://github.com/lz4/lz4/archive/refs/tags/v1.9.4.tar.gz)
set(sha256_lz4 0b0e3aa07c8c063ddf40b082bdf7e37a1562bda40a0ff5272957f3e987e0e54b)

set(url_xxhash https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz)
set(sha256_xxhash 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)

set(url_utf8proc https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.8.0.tar.gz)
set(sha256_utf8proc a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)

set(url_lzma
    https://github.com/tukaani-project/xz/releases/download/v5.4.1/xz-5.4.1.tar.xz
    https://tukaani.org/xz/xz-5.4.1.tar.xz)
set(sha256_lzma 5d9827aa1875b21c288f78864bb26d2650b436ea8d2cad364e4921eb6266a5a5)

set(url_tomlplusplus https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz)
set(sha256_tomlplusplus fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)

set(url_pugixml https://github.com/zeux/pugixml/archive/refs/tags/v1.13.tar.gz)
set(sha256_pugixml 5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1)

set(url_json https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz)
set(sha256_json d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)

set(url_yaml https://github.com/jbeder/yaml-cpp/archive/refs/tags/yaml-cpp-0.7.0.tar.gz)
set(sha256_yaml 43e6a9fcb146ad871515f0d0873947e5d497a1c9c60c58cb102a97b47208b7c3)

set(url_cli11 https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz)
set(sha256_cli11 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)

set(url_fmt https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz)
set(sha256_fmt 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)

set(url_stb https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz)
set(sha256_stb c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)

set(url_gtest https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz)
set(sha256_gtest 81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2)

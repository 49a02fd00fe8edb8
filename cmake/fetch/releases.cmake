# The release of each library that is fetched when it is missing. These are the versions in Debian 13, whose source
# packages the tests build in their place. toml++ and stb are Debian 12's, and fmt is conda-forge's.

set(url_zstd https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz)
set(sha256_zstd eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)

set(url_lz4 https://github.com/lz4/lz4/releases/download/v1.10.0/lz4-1.10.0.tar.gz)
set(sha256_lz4 537512904744b35e232912055ccf8ec66d768639ff3abe5788d90d792ec5f48b)

set(url_xxhash https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz)
set(sha256_xxhash aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)

set(url_sodium https://github.com/jedisct1/libsodium/archive/1.0.18.tar.gz)
set(sha256_sodium d59323c6b712a1519a5daf710b68f5e7fde57040845ffec53850911f10a5d4f4)

set(url_utf8proc https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz)
set(sha256_utf8proc 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)

set(url_lzma
    https://github.com/tukaani-project/xz/releases/download/v5.8.1/xz-5.8.1.tar.xz
    https://tukaani.org/xz/xz-5.8.1.tar.xz)
set(sha256_lzma 0b54f79df85912504de0b14aec7971e3f964491af1812d83447005807513cd9e)

set(url_deflate https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz)
set(sha256_deflate 1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)

set(url_zlib https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz)
set(sha256_zlib 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)

set(url_tomlplusplus https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz)
set(sha256_tomlplusplus fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)

set(url_pugixml https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz)
set(sha256_pugixml 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)

set(url_json https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz)
set(sha256_json 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)

set(url_yaml https://github.com/jbeder/yaml-cpp/archive/refs/tags/0.8.0.tar.gz)
set(sha256_yaml fbe74bbdcee21d656715688706da3c8becfd946d92cd44705cc6098bb23b3a16)

set(url_cli11 https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz)
set(sha256_cli11 73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)

set(url_fmt https://github.com/fmtlib/fmt/archive/12.2.0.tar.gz)
set(sha256_fmt 8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)

set(url_stb https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz)
set(sha256_stb c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503)

set(url_gtest https://github.com/google/googletest/releases/download/v1.16.0/googletest-1.16.0.tar.gz)
set(sha256_gtest 78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)

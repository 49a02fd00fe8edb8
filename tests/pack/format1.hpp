#pragma once

#include "pack/sample.hpp"

// fixtures/format1 is a pack that the first release wrote. Every later one must read it, so it never changes.
namespace larder::test {

inline const std::string format1_folder = PACK_FIXTURES "/format1";

/// What it was built from.
inline Files format1_content() {
    std::string two_chunks;
    while (two_chunks.size() < 270'000) two_chunks += "and again ";
    return {{"larder.toml", R"(allow_missing = ["zstd/level.refs"]
                               [[bundle]]
                               name = "zstd"
                               include = ["zstd/**"]
                               [[bundle]]
                               name = "lz4"
                               include = ["lz4/**"]
                               codec = "lz4"
                               [[bundle]]
                               name = "plain"
                               include = ["plain/**"]
                               codec = "none")"},
            {"lz4/next.refs", "link ../zstd/level.refs\nneed Prose.txt\nneed gone.png\n"},
            {"lz4/prose.txt", prose(700, 2)},
            {"plain/caf\xc3\xa9 menu.txt", prose(61, 3)},
            {"plain/empty", ""},
            {"plain/tiles.bin", noise(40, 4)},
            {"zstd/copy.txt", prose(900)},
            {"zstd/level.refs", "link ../lz4/next.refs\nneed ../plain/tiles.bin\nneed lost.png\n"},
            {"zstd/noise.bin", noise(100)},
            {"zstd/prose.txt", prose(900)},
            {"zstd/two chunks.txt", two_chunks}};
}

}  // namespace larder::test

#pragma once

#include <cstdint>
#include <string>

namespace larder::bench {

/// A build of LZMA bundles in the scratch folder, for as long as this lives. Each bundle has a prefab of 100 nodes, a
/// texture of its own, and a texture that one other bundle has too.
struct GeneratedBuild {
    explicit GeneratedBuild(int bundles);
    GeneratedBuild(const GeneratedBuild&) = delete;
    GeneratedBuild& operator=(const GeneratedBuild&) = delete;
    ~GeneratedBuild();

    std::string path;
    std::uint64_t plain_size = 0;
};

}  // namespace larder::bench

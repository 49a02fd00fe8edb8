#pragma once

#include "content/resolve.hpp"

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

namespace larder::internal {

/// Which shaders include which files: what one file's findings cannot say. Making it reads every shader, and every
/// file that one includes. Its const functions may be called from any thread.
class IncludeGraph {
public:
    IncludeGraph(const FileIndex& index, const std::function<Referrer(std::uint32_t file)>& referrer_of);

    bool is_included(std::uint32_t file) const { return includers_.contains(file); }

    /// Where a quoted include that is not beside its file leads. As in glslang, that is the folder of the nearest
    /// including file that has it, so each chain of includes may give another. Ascending.
    FileNumbers found_through_includers(std::uint32_t file, const std::string& written) const;

private:
    friend class IncludeGraphBuilder;

    std::unordered_map<std::uint32_t, FileNumbers> includers_;
    std::map<std::pair<std::uint32_t, std::string>, FileNumbers> through_includers_;
};

}  // namespace larder::internal

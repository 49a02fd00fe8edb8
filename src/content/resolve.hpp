#pragma once

#include "content/file_index.hpp"
#include "content/findings.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace larder::internal {

struct Resolution {
    std::optional<std::uint32_t> file{};
    /// Empty if the format's own rule found the file. Otherwise a sentence that starts with the reference.
    std::string problem{};
};

/// The file that `reference`, written in the file `from`, stands for. Looks only at the index, never at the disk.
Resolution resolve_in_content(const FileIndex& index, const ContentConfig& config, std::string_view from,
                              const FoundReference& reference);

}  // namespace larder::internal

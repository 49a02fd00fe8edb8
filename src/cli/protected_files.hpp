#pragma once

#include "content/config.hpp"
#include "inspect/input.hpp"

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace larder::internal::cli {

/// The files that a command's output must not replace, in case its arguments were mixed up: those of any pack or
/// Unity build, and all that is known to be content. Any thread.
class ProtectedFiles {
public:
    /// `output` is the file or folder that the command was told to write.
    ProtectedFiles(const inspect::Input& input, const std::string& output);

    /// Fails, saying what the file is, if there is one at `path` and it is protected.
    Result<void> check(const std::string& path) const;

private:
    bool lies_under_a_config(const std::string& real) const;

    std::vector<std::string> folders_;  ///< All that is in these is protected.
    mutable std::mutex mutex_;
    mutable std::map<std::string, std::optional<ContentConfig>> configs_;  ///< By folder.
};

}  // namespace larder::internal::cli

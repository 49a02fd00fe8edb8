#pragma once

#include <larder/builder.hpp>

#include <chrono>
#include <functional>
#include <string>

namespace larder::internal::builder {

/// The points at which a test or the command takes hold of a build.
struct BuildSeams {
    /// The clock that the files' times are compared with.
    std::function<std::chrono::system_clock::time_point()> now = std::chrono::system_clock::now;
    /// Called after each step of publishing, any of which a killed build may have ended on.
    std::function<void()> after_step{};
    /// If set, its files are packed, uncooked, and `content` is the file that it was opened from.
    Source* source = nullptr;
};

Result<BuildReport> build(const std::string& content, const std::string& output, BuildOptions options,
                          const BuildSeams& seams = {});

}  // namespace larder::internal::builder

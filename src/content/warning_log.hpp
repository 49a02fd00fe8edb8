#pragma once

#include <larder/core/guarded.hpp>

#include "core/text.hpp"

#include <cstdio>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

namespace larder::internal {

/// Tells the game of each warning once, one call at a time. Any thread.
class WarningLog {
public:
    /// If `tell` is empty, warnings go to standard error.
    explicit WarningLog(std::function<void(const Error&)> tell) : tell_(std::move(tell)) {}

    void warn(const std::vector<Error>& warnings) {
        for (const Error& warning : warnings) {
            const std::scoped_lock lock{mutex_};
            if (!told_[std::string{warning.address()}].insert(warning.reason()).second) continue;
            if (!tell_) {
                std::fprintf(stderr, "larder: warning: %s\n", printable(warning.message()).c_str());
                continue;
            }
            static_cast<void>(detail::guarded<Result<void>>([&] {
                tell_(warning);
                return Result<void>{};
            }));
        }
    }

    /// Lets a file that was saved again be warned of again.
    void forget(const std::string& address) {
        const std::scoped_lock lock{mutex_};
        told_.erase(address);
    }

private:
    std::function<void(const Error&)> tell_;
    std::mutex mutex_;
    std::map<std::string, std::set<std::string>> told_;  ///< The reasons given for each address.
};

}  // namespace larder::internal

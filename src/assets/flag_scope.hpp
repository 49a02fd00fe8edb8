#pragma once

#include <utility>

namespace larder::internal::assets {

/// Sets a flag for as long as it lives.
class FlagScope {
public:
    explicit FlagScope(bool& flag, bool value = true) noexcept : flag_(flag), before_(std::exchange(flag, value)) {}
    FlagScope(const FlagScope&) = delete;
    FlagScope& operator=(const FlagScope&) = delete;
    ~FlagScope() { flag_ = before_; }

private:
    bool& flag_;
    bool before_;
};

}  // namespace larder::internal::assets

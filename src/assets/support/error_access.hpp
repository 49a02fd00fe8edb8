#pragma once

#include <larder/core/error.hpp>

namespace larder::detail {

/// The library's way into the private parts of `Error`.
struct ErrorAccess {
    static void set_late_reason(Error& error, std::shared_ptr<LateReason> reason) noexcept {
        error.link_->late_reason = std::move(reason);
    }

    static std::shared_ptr<LateReason> late_reason(const Error& error) noexcept {
        return error.link_ ? error.link_->root->late_reason : nullptr;
    }

    /// Frees the head of the chain. False, and does nothing, if it has none or another error shares it.
    static bool free_head(Error& error) noexcept {
        if (error.link_.use_count() != 1) return false;
        error.link_ = std::shared_ptr{error.link_->cause};
        return true;
    }
};

}  // namespace larder::detail

#pragma once

#include <larder/core/error.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>

namespace larder::internal::assets {

class Library;

/// The reason for an address that no mount has. Its "did you mean" means listing every asset, so that is left until
/// somebody reads the error. Before a load's error reaches the game, a worker has done it. Any thread.
class Miss final : public detail::LateReason {
public:
    static Error error(const std::weak_ptr<const Library>& library, std::string_view address);

    /// The miss at the root of `error` if reading that would block, and otherwise null.
    static std::shared_ptr<Miss> unexplained_in(const Error& error) noexcept;

    Miss(const std::weak_ptr<const Library>& library, std::string_view address);

    /// Does a slice of the work. True once `text` is quick.
    bool explain_some();

    std::string text() override;

private:
    std::weak_ptr<const Library> library_;
    std::string address_;
    std::uint64_t changes_ = 0;
    std::mutex mutex_;
    std::atomic<bool> explained_{false};
    std::string text_ = "no such asset";
};

}  // namespace larder::internal::assets

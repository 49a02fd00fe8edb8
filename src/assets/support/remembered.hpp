#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

namespace larder::internal::assets {

/// A value that is made when first asked for, and again after `forget`. Any thread.
template <class Value>
class Remembered {
public:
    /// Never blocks.
    void forget() noexcept { ++wanted_; }

    /// `make` gives a shared pointer, which may be null. Waits for a thread that is already making it.
    template <class Make>
    std::shared_ptr<const Value> get(Make make) {
        const std::uint32_t wanted = wanted_;
        if (null_for_ == wanted) return nullptr;
        const std::lock_guard lock{mutex_};
        if (made_for_ < wanted) {
            value_ = make();
            made_for_ = wanted;
            if (!value_) null_for_ = wanted;
        }
        return value_;
    }

private:
    std::atomic<std::uint32_t> wanted_{1};
    std::atomic<std::uint32_t> null_for_{0};
    std::uint32_t made_for_ = 0;
    std::mutex mutex_;
    std::shared_ptr<const Value> value_;
};

}  // namespace larder::internal::assets

#pragma once

#include <mutex>
#include <optional>
#include <utility>

namespace larder::internal {

/// A value that is made when it is first asked for. Any thread; those that come meanwhile wait.
template <class Value>
class Lazy {
public:
    /// `arguments` go to the value's constructor, on the first call alone.
    template <class... Arguments>
    const Value& get(Arguments&&... arguments) const {
        const std::scoped_lock lock{mutex_};
        if (!value_) value_.emplace(std::forward<Arguments>(arguments)...);
        return *value_;
    }

private:
    mutable std::mutex mutex_;
    mutable std::optional<Value> value_;
};

}  // namespace larder::internal

#pragma once

#include <larder/core/source.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace larder::internal::unity {

/// Keeps bundles open together with all that they depend on. Any thread.
///
/// Each bundle, or each cycle of bundles, has one holding, which owns the holdings of its dependencies. So owners
/// never form a cycle, and a bundle that is held already, for whatever reason, is not visited again.
class Holdings {
public:
    struct Opened {
        Storage bundle{};  ///< Null to go on without it.
        std::vector<std::size_t> dependencies{};
    };
    using Open = std::function<Opened(std::size_t bundle)>;
    using Name = std::function<std::string(std::size_t bundle)>;

    explicit Holdings(std::size_t bundles) : live_(bundles) {}

    /// Calls `open` once for each bundle that `root` leads to and that is not held. If that fails, so does this, with
    /// the names of the bundles on the way there.
    Storage hold(std::size_t root, const Open& open, const Name& name);

private:
    struct Holding;
    class Walk;

    Storage live(std::size_t bundle);

    std::mutex mutex_;  ///< Never held while a bundle opens or closes.
    std::vector<std::weak_ptr<const void>> live_;
};

}  // namespace larder::internal::unity

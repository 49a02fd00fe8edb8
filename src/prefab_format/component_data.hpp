#pragma once

#include "prefab_format/document.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <string>

namespace larder::internal::prefab_format {

using SharedName = std::shared_ptr<const std::string>;

/// Whatever the reader's host keeps for a file that is needed. May be null.
using Held = std::shared_ptr<const void>;

struct ComponentData;
using ComponentPtr = std::shared_ptr<const ComponentData>;

struct ComponentData {
    std::string name{};
    Json value{};
    std::map<std::string, Held, std::less<>> needs{};  ///< By address.
    SharedName file{};                                 ///< The last one to write to it.
    std::uint64_t bytes = 0;                           ///< An estimate.

    /// Fills in `bytes`.
    ComponentPtr seal() &&;

    /// This component with `patch` applied as a JSON merge patch.
    ComponentPtr patched(const ComponentData& patch) const;
};

}  // namespace larder::internal::prefab_format

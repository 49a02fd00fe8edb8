#pragma once

#include <larder/core/type_id.hpp>

#include "unity/build.hpp"

#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace larder::internal::unity {

/// What an address names: an object, a scene, or a path with nothing behind it.
struct Found {
    std::size_t index = 0;
    std::shared_ptr<const Bundle> bundle;
    const Asset* asset = nullptr;  ///< Set if it is a scene, a main object or a sub-asset.
    std::optional<Object> object;

    /// What follows the `#` in its one address.
    std::string name() const;
    bool is_whole_asset() const;
    Payload payload() const;
};

/// The bundle that a user's spelling of a name means.
std::size_t look_up_bundle(const Build& build, std::string_view name);

/// Takes `bundle#asset`, or a key of the catalog. Opens only the bundle that holds it. `type` chooses among assets of
/// one name, and among sub-assets.
Found look_up(Build& build, std::string_view address, TypeId type);

/// The asset of `bundle` that a catalog means. Fails if there is none.
const Asset& asset_in_catalog(const Bundle& bundle, const UnityAddressable& listed);

/// The asset's main object, or the asset itself if it has none.
Found whole_asset(std::size_t index, std::shared_ptr<const Bundle> bundle, const Asset& asset);

}  // namespace larder::internal::unity
